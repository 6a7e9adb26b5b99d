"""Simulated games in words."""
