"""How the moderator hosts duplicate-clue cancellation."""
