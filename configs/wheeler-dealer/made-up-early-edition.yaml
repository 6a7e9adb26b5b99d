# No card from an early edition was at hand. These commodities are invented, to show the form of one:
# a maximum stake and a payoff multiple between 1.2 and 30.
type: exchange
title: An early edition (made up)
currency: "$"
compulsory: false
stake_step: 10000
commodities:
  - {name: Oats, max_stake: 100000, payoff_multiple: 1.2, wins_on: [3, 4, 5, 6, 7, 8, 9, 10, 11]}
  - {name: Timber, max_stake: 100000, payoff_multiple: 1.5, wins_on: [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]}
  - {name: Cocoa, max_stake: 50000, payoff_multiple: 2.5, wins_on: [5, 6, 7, 8]}
  - {name: Silver, max_stake: 50000, payoff_multiple: 5, wins_on: [4, 7, 11]}
  - {name: Saffron, max_stake: 30000, payoff_multiple: 12, wins_on: [2, 3, 11]}
  - {name: Truffles, max_stake: 20000, payoff_multiple: 30, wins_on: [2, 12]}
