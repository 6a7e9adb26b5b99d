# Reviews some of its games, for the costs of each kind of decision and for puzzles.
type: monopoly-tournament
title: Monopoly's mistakes
board: us-classic
strategies:
  - {strategy: expert, name: Dog}
  - {strategy: growth, name: Hat}
  - {strategy: trading, name: Car}
  - {strategy: no-trade, name: Boot}
games: 1000
seed: 1
review: {games: 14, puzzles: 36}
