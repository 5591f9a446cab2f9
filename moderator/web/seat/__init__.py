"""A player's own page, on a phone or on the laptop."""
