"""Playing any game: many games at once, play-outs, advice and training. It knows no game."""
