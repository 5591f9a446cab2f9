"""One live game, and the games that are saved."""
