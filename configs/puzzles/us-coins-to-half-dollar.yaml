type: coins
title: US coins, up to the half dollar
unit: cent
coins: [1, 5, 10, 25, 50]
up_to: 1000
