type: coins
title: Euro coins and notes
unit: cent
coins: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000]
up_to: 1000
also: [50000, 1000000, 1000000000000000000]
