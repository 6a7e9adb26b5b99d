# Cups and pours, followed in exact fractions. A cup is stirred after each pour.
type: mixing
title: My cups
unit: tablespoon
cups:
  coffee: 12  # a liquid named after its cup
  jug: {milk: 6, sugar: 1/2}  # or several liquids
pours:
  - {from: jug, to: coffee, amount: 2}
  - {from: coffee, to: jug, share: 1/4}  # a part of what the cup holds
rounds: 1  # how many times to go through the pours
