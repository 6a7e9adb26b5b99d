"""The `wheeler_dealer` tables."""
