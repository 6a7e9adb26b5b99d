"""Finding trades, and chains of them."""
