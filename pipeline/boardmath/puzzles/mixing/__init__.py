"""Pouring liquids between cups."""
