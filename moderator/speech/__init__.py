"""Sound and text only, no game: devices, recognisers, voices and the model store."""
