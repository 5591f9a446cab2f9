"""How a game of duplicate clues is written down."""
