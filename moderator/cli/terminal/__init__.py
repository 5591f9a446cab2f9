"""Hosting a game line by line, or through a pipe."""
