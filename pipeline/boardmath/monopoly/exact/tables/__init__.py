"""The tables of exact Monopoly results: their declarations, and the code that fills them."""
