"""Coins, chains, linked pages and cups."""
