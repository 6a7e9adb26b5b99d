"""Monopoly: its boards, exact odds, whole games, advice, studies and design."""
