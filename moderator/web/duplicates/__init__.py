"""What the pages show of duplicate-clue cancellation."""
