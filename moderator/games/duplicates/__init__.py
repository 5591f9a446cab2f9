"""Duplicate-clue cancellation: clues that two writers share never reach the guesser."""
