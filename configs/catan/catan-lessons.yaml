# Reviews some of its games, for the costs of each kind of decision and for puzzles.
type: catan-tournament
title: Catan's mistakes
board: catan-random
strategies:
  - {strategy: expert, name: red}
  - {strategy: greedy, name: blue}
  - {strategy: greedy, name: white}
  - {strategy: greedy, name: orange}
games: 280
seed: 1
review: {games: 12, puzzles: 36}
