"""The `puzzles` tables."""
