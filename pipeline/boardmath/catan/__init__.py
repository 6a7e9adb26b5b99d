"""Catan: its boards, exact odds, whole games, advice and studies."""
