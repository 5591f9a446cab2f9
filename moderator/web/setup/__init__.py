"""Before a game: the start page, the welcome, the sound check and the models."""
