"""An open table, and what all of its pages share: the room's view."""
