"""What a Monopoly board is."""
