"""The model store: what can be fetched, what is installed, and how one becomes the other."""
