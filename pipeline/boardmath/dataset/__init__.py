"""Declaring, computing, validating and publishing tables."""
