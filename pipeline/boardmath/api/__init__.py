"""The public API. It asks the list of games, and names none."""
