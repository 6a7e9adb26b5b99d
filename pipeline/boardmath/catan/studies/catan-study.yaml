# What wins among experts at Catan. See it with: boardmath analyze FILE
type: catan-study
title: My Catan study

board: catan-random  # a generated set
players: 4
boards: 8  # how many of the set's boards to play on
games: 10  # on each. Four times as many in all halves every interval
positions: 20  # moves of the robber to judge
seed: 1
