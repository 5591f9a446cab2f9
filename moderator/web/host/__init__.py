"""The host's page and its forms."""
