# A Catan board. The island is the beginners'; the pieces are made up.
type: catan-board
title: My Catan game

# Pointy-top hexes in centred rows. Other names work too (wood, sheep, wheat, hills, mountains...),
# and `sea` leaves a gap. To lay the lettered tokens, leave the numbers out and add `spiral: base`.
rows:
  - [ore 10, wool 2, lumber 9]
  - [grain 12, brick 6, wool 4, brick 10]
  - [grain 9, lumber 11, desert, lumber 3, ore 8]
  - [lumber 8, ore 3, grain 4, wool 5]
  - [brick 5, grain 6, wool 11]

# A hex is [row, column], counting from 1. For a generated opening, replace these two lists with `draft: 4`.
buildings:  # corners: N, NE, SE, S, SW, NW
  - {player: red, kind: city, hex: [2, 2], corner: N}
  - {player: red, kind: settlement, hex: [4, 1], corner: N}
  - {player: blue, kind: settlement, hex: [5, 1], corner: N}
  - {player: blue, kind: settlement, hex: [4, 4], corner: N}
roads:  # sides: NE, E, SE, SW, W, NW
  - {player: red, hex: [2, 2], side: NE}
  - {player: blue, hex: [5, 1], side: NE}

# Everything below is optional.
players:
  red: {hand: {ore: 3, grain: 2}, development_cards: {knight: 1}, points: 3}  # points are those on show
  blue: {hand: 2, development_cards: 1, knights: 0}  # cards can be a count; knights are those played
to_move: red  # for boardmath advise
turn: {rolled: true}
harbors: usual  # the beginners' nine; or list yours, as in [{hex: [1, 1], side: NW, resource: any}]
points_to_win: 10
hand_limit: 7  # a 7 takes half of a larger hand
robber:
  hex: [3, 3]  # where it stands now; it must leave
  threat: {red: 2}  # how much it matters to block each player; 1 where not listed
  self_weight: 1  # a number, or players_without_income
  scarcity: tiles  # tiles, unoccupied_tiles or none
  knight_chance: 0  # the chance, before each roll, that a knight moves it
  friendly: false  # true spares rivals with under 3 points
expansion:
  max_cost: 100  # the dearest plan to consider, in resource cards
