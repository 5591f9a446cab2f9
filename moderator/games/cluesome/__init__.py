"""Cluesome: clue a card so that some people get it, but under half."""
