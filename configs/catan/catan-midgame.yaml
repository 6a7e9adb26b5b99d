# A made-up position on the beginners' island, with every option of the robber in use.
type: catan-board
extends: catan-beginner
title: Catan, a made-up game in progress
buildings:
  - {player: red, kind: city, hex: [2, 2], corner: N}
  - {player: red, kind: city, hex: [4, 1], corner: N}
  - {player: red, kind: settlement, hex: [1, 2], corner: N}
  - {player: white, kind: settlement, hex: [3, 2], corner: N}
  - {player: white, kind: city, hex: [4, 4], corner: N}
  - {player: orange, kind: settlement, hex: [1, 3], corner: S}
  - {player: orange, kind: settlement, hex: [5, 2], corner: N}
  - {player: blue, kind: settlement, hex: [5, 1], corner: N}
  - {player: blue, kind: settlement, hex: [5, 3], corner: N}
  - {player: blue, kind: settlement, hex: [4, 3], corner: N}
roads:
  - {player: red, hex: [1, 2], side: W}
  - {player: red, hex: [1, 2], side: NW}
  - {player: red, hex: [4, 1], side: NE}
  - {player: white, hex: [3, 2], side: NW}
  - {player: white, hex: [3, 5], side: W}
  - {player: orange, hex: [2, 3], side: NE}
  - {player: orange, hex: [5, 2], side: NE}
  - {player: blue, hex: [5, 1], side: NE}
  - {player: blue, hex: [4, 3], side: E}
  - {player: blue, hex: [4, 3], side: NE}
players:
  red: {hand: 4, points: 7}  # with the largest army
  white: {hand: 8}
  orange: {hand: 3}
  blue: {hand: 0}
robber:
  hex: [4, 1]
  threat: {red: 2}
  self_weight: players_without_income
  scarcity: unoccupied_tiles
  knight_chance: 0.1
  friendly: true
