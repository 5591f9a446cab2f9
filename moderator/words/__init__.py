"""How words sound and how people say them. Nothing here scores."""
