# The evaluator never saw this board in training.
type: monopoly-study
title: Experts on the made-up village
board: made-up-village
seed: 1
win_chances:
  players: [4]
  positions: 300
  games: 4
  deeds_and_jail: false
