"""Synthetic players, who play Cluesome as people would: by what the moderator says."""
