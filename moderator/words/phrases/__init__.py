"""Matching what was said against wordings."""
