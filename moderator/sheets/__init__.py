"""Score sheets: a game's public record as JSON, written from a view and scored by the rules."""
