"""The commands, and the line-by-line terminal."""
