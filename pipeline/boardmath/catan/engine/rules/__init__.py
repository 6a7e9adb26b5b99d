"""The rules. Nothing here is random: a move carries the number or the card that came up."""
