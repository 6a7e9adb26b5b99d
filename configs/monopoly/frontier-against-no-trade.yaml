type: monopoly-tournament
title: Frontier against three players who never trade
board: us-classic
strategies: [frontier, no-trade, no-trade, no-trade]
games: 20000
seed: 1
