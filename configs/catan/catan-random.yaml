# The base game's hexes and tokens, shuffled. As the rules ask, no 6 or 8 touches another.
type: catan-generated
title: Generated Catan board
board: catan-beginner
count: 1000
seed: 1
no_adjacent_6_and_8: true
