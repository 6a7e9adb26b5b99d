type: coins
title: US coins, up to the quarter
unit: cent
coins: [1, 5, 10, 25]
up_to: 1000
