"""What to do in a position."""
