type: coins
title: Euro coins
unit: cent
coins: [1, 2, 5, 10, 20, 50, 100, 200]
up_to: 1000
also: [1000000, 1000000000000000000]
