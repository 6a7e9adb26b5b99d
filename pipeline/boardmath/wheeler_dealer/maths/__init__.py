"""Bets, profits and plans."""
