type: monopoly-tournament
title: Five strategies at one table
board: us-classic
strategies: [frontier, growth, npv, trading, no-trade]
games: 10000
seed: 1
