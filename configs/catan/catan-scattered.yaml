type: catan-generated
title: Generated Catan board with like terrain apart
board: catan-beginner
count: 100
seed: 2
no_adjacent_6_and_8: true
no_adjacent_like_terrain: true
