"""From sound to text: where speech starts and ends, what was said, and whether it is a command."""
