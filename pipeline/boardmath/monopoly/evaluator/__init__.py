"""The evaluator: every player's chance of winning, from a small network that was trained by self-play."""
