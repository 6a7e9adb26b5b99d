# Reviews its first games, for the costs of each kind of decision and for puzzles.
type: catan-tournament
title: Catan's mistakes
board: catan-random
strategies: [expert, greedy, greedy, greedy]
games: 200
seed: 1
review: {games: 12, puzzles: 36}
