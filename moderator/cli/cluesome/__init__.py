"""What the commands know of Cluesome."""
