"""Tournaments, studies and positions."""
