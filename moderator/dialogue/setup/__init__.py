"""Setting a game up, and starting it."""
