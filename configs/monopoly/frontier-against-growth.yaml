type: monopoly-tournament
title: Frontier against three growth players
board: us-classic
strategies: [frontier, growth, growth, growth]
games: 20000
seed: 1
