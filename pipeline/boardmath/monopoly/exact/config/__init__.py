"""Sweeps: many variants of one board."""
