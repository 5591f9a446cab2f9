"""A teacher's own word lists."""
