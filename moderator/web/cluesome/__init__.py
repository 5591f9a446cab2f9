"""What the pages show of Cluesome."""
