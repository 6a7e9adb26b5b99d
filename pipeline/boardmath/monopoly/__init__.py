"""Monopoly: boards, movement, income and building."""
