"""What the commands know of duplicate clues."""
