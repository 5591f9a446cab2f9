"""Spelling aloud, and help with spelling."""
