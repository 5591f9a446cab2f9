"""Serving: the routes, the guard, and keeping open pages up to date."""
