"""The study of mid-game trades, as a config."""
