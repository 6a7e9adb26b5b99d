"""Whole games of Catan, compiled."""
