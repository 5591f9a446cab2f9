"""Whisper, and the whole runtime that makes it fast."""
