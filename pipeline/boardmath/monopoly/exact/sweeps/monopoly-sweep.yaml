# A sweep makes one board for each combination of the values below: here 2 × 2 × 2 × 2 = 16.
type: monopoly-sweep
title: My sweep
board: us-classic  # a config in this folder, or a built-in one
vary:
  dice: [[6, 6], [8, 8]]
  rules.jail_turns: [1, 3]
  groups.orange.rent_percent: [80, 100]  # scales all of the group's rents
  decks.chance.go_to_jail.copies: [1, 3]  # a card goes by its action, or by its place in the list from 0
  # squares.Boardwalk.price: [400, 500]  # a square goes by its name or its position
  # squares.39.rents.5: [2000, 2500]  # one rent: 0 is bare and 5 is a hotel
  # groups.green.house_cost: [150, 200]

# Which portfolios get frontiers: singles-and-all, every, none, or a list such as [[brown, light blue]].
portfolios: singles-and-all
# games: 2000  # to play on each variant too, for its length and how even its groups are
