"""What a position and its trades are worth."""
