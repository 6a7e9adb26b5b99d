"""What to do in a position: the exact frontier prunes moves, and paired games judge them."""
