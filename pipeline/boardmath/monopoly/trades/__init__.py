"""What a Monopoly trade is worth."""
