"""Devices, sources, playback and echo. Sound only, and no words."""
