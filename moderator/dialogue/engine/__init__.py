"""The conversation, for any game: steps, side questions, captions and time."""
