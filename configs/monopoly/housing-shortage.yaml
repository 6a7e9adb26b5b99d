# These leave every EPT alone, and change what a large portfolio can build.
type: monopoly-sweep
title: The size of the bank
board: us-classic
vary:
  rules.houses: [8, 12, 16, 20, 24, 28, 32, 40, 48, 64]
  rules.hotels: [0, 2, 4, 8, 12, 16, 22]
