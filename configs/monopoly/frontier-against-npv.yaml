type: monopoly-tournament
title: Frontier against three NPV players
board: us-classic
strategies: [frontier, npv, npv, npv]
games: 10000
seed: 1
