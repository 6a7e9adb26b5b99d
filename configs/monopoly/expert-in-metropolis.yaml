# The evaluator never saw this board in training.
type: monopoly-study
title: Experts on the made-up metropolis
board: made-up-metropolis
seed: 1
win_chances:
  players: [4]
  positions: 200
  games: 2
  deeds_and_jail: false
