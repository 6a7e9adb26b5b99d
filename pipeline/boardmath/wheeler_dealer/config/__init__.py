"""The commodity exchange as a config."""
