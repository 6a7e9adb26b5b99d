"""Making change: the ways to pay an amount, and the fewest coins."""
