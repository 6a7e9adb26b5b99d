"""Valuing trades: the exact frontier prunes them, and paired games judge them."""
