type: coins
title: Japanese coins and notes
unit: yen
coins: [1, 5, 10, 50, 100, 500, 1000, 2000, 5000, 10000]
up_to: 1000
also: [1000000, 1000000000000000000]
