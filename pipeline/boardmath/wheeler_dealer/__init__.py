"""Wheeler-Dealer: the odds on its commodity exchange."""
