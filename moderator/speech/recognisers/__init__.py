"""Each recogniser turns sound and a request into hypotheses."""
