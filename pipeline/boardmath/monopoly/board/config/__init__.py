"""The board as a config."""
