# Reviews its first games, for the costs of each kind of decision and for puzzles.
type: monopoly-tournament
title: Monopoly's mistakes
board: us-classic
strategies: [expert, growth, trading, no-trade]
games: 1000
seed: 1
review: {games: 24, puzzles: 36}
