"""Exact odds, earnings and building plans."""
