# Whole games from the start, with seats shuffled every game. Play it with `boardmath simulate`.
type: monopoly-tournament
title: My tournament

board: us-classic  # or a board of your own, in the same folder
strategies:  # one for each of 2 to 8 players: a name, or a mapping with parameters
  - growth
  - trading
  - no-trade
  - {strategy: growth, name: careful growth, reserve: threat, seller_share: 0.5}
games: 5000
max_rounds: 500  # a game that lasts this long goes to the highest net worth
seed: 1
