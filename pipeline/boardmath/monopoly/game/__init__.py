"""Released import paths. The code is in `boardmath.monopoly.play`."""
