"""Decks of targets, dealt on screens or printed as sets."""
