type: monopoly-tournament
title: Frontier against three trading players
board: us-classic
strategies: [frontier, trading, trading, trading]
games: 10000
seed: 1
