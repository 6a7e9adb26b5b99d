# The classic game among experts: how they rate, how true their win chances are, and what those say.
type: monopoly-study
title: Experts on the classic board
board: us-classic
seed: 1
table_sizes:
  strategies: [expert]
  players: [4]
  games: 2000
league:
  strategies: [expert, frontier, growth, npv, trading, no-trade]
  games: 400
win_chances:
  players: [2, 3, 4, 6]
  positions: 400
  tested: 130
  games: 4
group_trap:  # as in classic-games
  group: brown
  beside: light blue
  rivals: [pink, dark blue]
  cash: 800
  games: 600
  strategy: expert
