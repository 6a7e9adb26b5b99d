"""What wins among experts."""
