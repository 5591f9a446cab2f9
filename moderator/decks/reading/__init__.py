"""A file or a paste, as a grid in which every cell is used or left out for a reason."""
