"""A file or a paste, as a table of cells."""
