# How the classic game plays out: its length, the seats, the house rules and the brown trap.
type: monopoly-study
title: Simulated games on the classic board
board: us-classic
max_rounds: 500
seed: 1
table_sizes:
  strategies: [no-trade, growth]
  players: [2, 3, 4, 5, 6, 7, 8]
  games: 10000
house_rules:
  strategies: [growth, npv, trading, no-trade]
  games: 15000
# The cash and the number of opponents are those of the example in "Efficient Frontier Trade Theory".
# The opponents' groups are the ones that face the light blues in its split-orange scenario.
group_trap:
  group: brown
  beside: light blue
  rivals: [pink, dark blue]
  cash: 800
  games: 30000
