type: monopoly-tournament
title: Frontier against three growth players, on a board of 52 squares
board: made-up-metropolis
strategies: [frontier, growth, growth, growth]
games: 5000
seed: 1
