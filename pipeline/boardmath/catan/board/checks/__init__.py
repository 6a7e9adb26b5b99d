"""What can be wrong with a board."""
