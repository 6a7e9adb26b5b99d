"""Change, Markov chains and mixing."""
