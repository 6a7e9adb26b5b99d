type: coins
title: Swiss coins
unit: centime
coins: [5, 10, 20, 50, 100, 200, 500]
up_to: 1000
also: [1000000, 1000000000000000000]
