# Whole games of Catan from an empty island, with seats shuffled. Play them with: boardmath simulate FILE
type: catan-tournament
title: My Catan tournament

board: catan-random  # a generated set, or one board, whose pieces are cleared away
strategies:  # random, greedy or expert, for each of 2 to 6 players
  - expert
  - {strategy: expert, trades: false}
  - greedy
  - random
games: 200
seed: 1
