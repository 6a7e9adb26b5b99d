# Cards are counted from 0 in the board's list. Chance card 1 leads to Illinois Avenue, and 4 to Boardwalk.
type: monopoly-sweep
title: How many of each card that moves a token
board: us-classic
vary:
  decks.chance.go_to_jail.copies: [0, 1, 2, 4]
  decks.chest.go_to_jail.copies: [0, 1, 2]
  decks.chance.1.copies: [0, 1, 3]
  decks.chance.4.copies: [0, 1, 3]
  decks.chance.move.steps: [-6, -3, 2, 3]
