"""The tables of simulated games."""
