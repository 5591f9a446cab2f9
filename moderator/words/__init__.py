"""How words sound and are said. All of it proposes, and none of it scores."""
