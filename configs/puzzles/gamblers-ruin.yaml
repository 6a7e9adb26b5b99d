type: markov-chain
title: Betting $1 on red until broke or holding $5
start: $2
transitions:  # red wins on 18 of a roulette wheel's 37 pockets
  $0: {$0: 1}
  $1: {$0: 19/37, $2: 18/37}
  $2: {$1: 19/37, $3: 18/37}
  $3: {$2: 19/37, $4: 18/37}
  $4: {$3: 19/37, $5: 18/37}
  $5: {$5: 1}
