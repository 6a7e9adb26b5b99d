"""Advice in words and as JSON."""
