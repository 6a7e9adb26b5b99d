type: monopoly-trade-study
title: NPV-fair trades in mid-game positions
board: us-classic
positions: 200
players: [3, 4]
precision: 0.02
