# A seeded set of shuffled Catan boards, each scored for balance.
type: catan-generated
title: My Catan boards

board: catan-beginner  # whose shape, hexes and tokens to shuffle: catan-5-6, or a board of your own
count: 200  # raising it adds boards and changes none
seed: 0
no_adjacent_6_and_8: true
no_adjacent_like_terrain: false
no_adjacent_like_numbers: false
draft: 4  # players to place by snake draft: red, blue, white, orange, green, brown; 0 for none

robber:  # optional, as for a single board
  scarcity: tiles
  knight_chance: 0

# expansion: {max_cost: 20}  # adds every player's expansion frontier, which is much slower
