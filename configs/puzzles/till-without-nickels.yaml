type: coins
title: A US till that has run out of nickels
unit: cent
coins: [1, 5, 10, 25]
supplies: {1: 20, 5: 0, 10: 12, 25: 8}
up_to: 340  # all that it holds
