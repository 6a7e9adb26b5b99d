type: coins
title: US coins
unit: cent
coins: [1, 5, 10, 25, 50, 100]
up_to: 1000
also: [1000000, 1000000000000000000]
