"""Counting change, and passing through chains."""
