"""Markov chains that users write, and PageRank."""
