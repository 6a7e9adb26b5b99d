"""Catan boards, and sets of shuffled ones."""
