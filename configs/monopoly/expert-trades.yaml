# Positions drawn as in mid-game-trades, and played on by experts.
type: monopoly-trade-study
title: NPV-fair trades among experts
board: us-classic
positions: 40
players: [3, 4]
strategy: expert
precision: 0.03
