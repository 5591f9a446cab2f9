"""How the moderator hosts Cluesome."""
