"""Several tables at once: classes, word lists and the lesson report."""
