# The Commodity Futures Exchange of an edition of Wheeler-Dealer. Copy the lines from its card.
type: exchange
title: My town's exchange
currency: "$"
dice: [6, 6]
turns: 50  # in a whole game, shared among the players
commodities:
  # total_return includes the investment. A losing roll forfeits the investment.
  - {name: Corn, investment: 20000, total_return: 30000, wins_on: [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]}
  - {name: Silver, investment: 50000, total_return: 120000, wins_on: [5, 6, 7, 8, 9]}
  # An early edition lets the player choose the stake.
  - {name: Vanilla, max_stake: 20000, payoff_multiple: 15, wins_on: [2, 11, 12]}
targets: [250000, 500000]  # sums of cash to plan for
