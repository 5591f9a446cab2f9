"""How a game of Cluesome is written down."""
