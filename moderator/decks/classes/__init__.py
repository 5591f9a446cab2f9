"""Class lists, and their groups."""
