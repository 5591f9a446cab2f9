"""Targets for duplicate-clue cancellation: decks, word lists and printed sets."""
