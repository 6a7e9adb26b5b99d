type: catan-generated
title: Generated Catan board for 5 to 6 players
board: catan-5-6
count: 100
seed: 3
no_adjacent_6_and_8: true
draft: 6
