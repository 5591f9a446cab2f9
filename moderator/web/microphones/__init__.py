"""Phones and tablets as microphones. Their sound is heard on the laptop, and never kept."""
