"""The tables of positions, trades and studies."""
