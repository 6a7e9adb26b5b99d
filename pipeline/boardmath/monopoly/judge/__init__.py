"""Monopoly's side of the judge: its candidates, and the matters that it settles. All of it is compiled."""
