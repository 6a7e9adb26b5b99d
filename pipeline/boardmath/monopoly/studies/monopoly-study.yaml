# Sets of simulated games on one board. Each part is optional.
type: monopoly-study
title: My study

board: us-classic  # or a board of your own, in the same folder
max_rounds: 500
seed: 1

table_sizes:  # game length and seat advantage, with everyone playing alike
  strategies: [growth]
  players: [2, 4, 6]
  games: 2000

house_rules:  # each rule against the board as it is
  strategies: [growth, npv, trading, no-trade]
  rules: [free_parking_jackpot, no_auctions]  # or double_salary_on_go, unlimited_houses, no_rent_in_jail, speed_die
  games: 2000

group_trap:  # is a player who has one group worse off with a second?
  group: brown
  beside: light blue
  rivals: [orange, red]  # one group for each opponent
  cash: 800
  games: 2000

league:  # each strategy alone against a table of each other one, with ratings
  strategies: [expert, growth, no-trade]
  games: 200

win_chances:  # how true the evaluator is here, what each deed is worth, and when to stay in jail
  players: [4]
  positions: 200
