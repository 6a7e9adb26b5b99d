"""Whole games of Monopoly, simulated."""
