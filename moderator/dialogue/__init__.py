"""The conversation: what to say, whom to listen to, and what a command does."""
