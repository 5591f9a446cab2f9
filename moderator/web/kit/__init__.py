"""The paper kit: its page, and the form that makes it."""
