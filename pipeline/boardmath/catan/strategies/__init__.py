"""How players choose their moves."""
