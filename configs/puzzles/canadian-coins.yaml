type: coins
title: Canadian coins, without the penny
unit: cent
coins: [5, 10, 25, 50, 100, 200]
up_to: 1000
also: [1000000, 1000000000000000000]
