# Mid-game positions drawn from simulated games, each with an NPV-fair trade that is then played out.
type: monopoly-trade-study
title: My trade study

board: us-classic  # or a board of your own, in the same folder
positions: 20  # half to fit the N-body rule, and half to test it
players: [4]  # table sizes, taken in turn
first_round: 15  # each position is drawn after a random round in this range
last_round: 40
full_groups: 1  # the fewest color groups already in one hand; with none, games seldom end
drawn_with: no-trade  # how everyone plays up to the position
strategy: no-trade  # how everyone plays on from it
precision: 0.05  # each trade is judged to ± this; half the figure takes four times the games
max_rounds: 500  # a game that lasts this long goes to the highest net worth
seed: 1
