"""Movement, income and building."""
