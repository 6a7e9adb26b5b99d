"""Reviewing a game: everyone's chances as it went on, what each decision cost, and each player's luck."""
