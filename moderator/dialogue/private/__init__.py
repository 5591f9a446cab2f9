"""What a seat does in private. None of it reaches the conversation."""
