"""The learned evaluator: each player's chance of winning, with no game played."""
