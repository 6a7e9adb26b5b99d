"""Whole games of Monopoly, played by compiled code."""
