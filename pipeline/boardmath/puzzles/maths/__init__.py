"""Counting change, passing through chains, ranking pages and pouring."""
