type: coins
title: British coins before 1971
unit: halfpenny
# Halfpenny, penny, threepence, sixpence, shilling, florin, half crown and crown. A pound is 480.
coins: [1, 2, 6, 12, 24, 48, 60, 120]
up_to: 960
also: [480, 1000000000000000000]
