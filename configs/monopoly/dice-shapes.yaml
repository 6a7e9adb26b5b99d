# Prisoners leave from one square, so the dice decide which groups they feed.
type: monopoly-sweep
title: One, two or three dice, with and without Go To Jail
board: us-classic
vary:
  dice: [[4], [6], [8], [10], [12], [20], [2, 6], [3, 3], [4, 6], [4, 8], [5, 5], [6, 6], [6, 10], [8, 10],
    [10, 10], [12, 12], [2, 2, 2], [3, 3, 3], [4, 4, 4], [4, 6, 8], [6, 6, 6]]
  rules.jail_turns: [1, 3, 5]
  squares.30.kind: [go_to_jail, free_parking]
  decks.chance.go_to_jail.copies: [0, 1]
