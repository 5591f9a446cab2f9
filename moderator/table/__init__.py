"""One live game, its move log and its score sheet."""
