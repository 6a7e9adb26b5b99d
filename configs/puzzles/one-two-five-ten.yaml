type: coins
title: Coins of 1, 2, 5 and 10
coins: [1, 2, 5, 10]
up_to: 1000
