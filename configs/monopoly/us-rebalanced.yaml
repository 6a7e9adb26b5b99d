type: monopoly-board
extends: us-classic
title: Monopoly, rebalanced
made_up: true
note: >-
  What the command "boardmath balance us-classic" makes of the classic board, with its default goals. The
  layout, the cards, the railroads and the utilities are the classic ones.
balance: {games: 12000}  # enough to tell its spread from the classic board's
rules: {salary: 110, starting_cash: 2600}
squares:
  - {name: Go, kind: go}
  - {name: Mediterranean Avenue, kind: street, group: brown, price: 30, house_cost: 40, rents: [2, 12, 35, 110, 200, 310]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Baltic Avenue, kind: street, group: brown, price: 30, house_cost: 40, rents: [5, 25, 75, 220, 400, 560]}
  - {name: Income Tax, kind: tax, amount: 200}
  - {name: Reading Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Oriental Avenue, kind: street, group: light blue, price: 150, house_cost: 50, rents: [6, 30, 95, 280, 410, 570]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Vermont Avenue, kind: street, group: light blue, price: 150, house_cost: 50, rents: [6, 30, 95, 280, 410, 570]}
  - {name: Connecticut Avenue, kind: street, group: light blue, price: 180, house_cost: 50, rents: [8, 40, 100, 310, 470, 625]}
  - {name: Jail, kind: jail}
  - {name: St. Charles Place, kind: street, group: pink, price: 190, house_cost: 80, rents: [8, 40, 130, 380, 530, 625]}
  - {name: Electric Company, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: States Avenue, kind: street, group: pink, price: 190, house_cost: 80, rents: [8, 40, 130, 380, 530, 625]}
  - {name: Virginia Avenue, kind: street, group: pink, price: 220, house_cost: 80, rents: [10, 50, 150, 420, 590, 750]}
  - {name: Pennsylvania Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: St. James Place, kind: street, group: orange, price: 220, house_cost: 100, rents: [11, 55, 160, 450, 600, 775]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Tennessee Avenue, kind: street, group: orange, price: 220, house_cost: 100, rents: [11, 55, 160, 450, 600, 775]}
  - {name: New York Avenue, kind: street, group: orange, price: 250, house_cost: 100, rents: [13, 65, 180, 490, 650, 800]}
  - {name: Free Parking, kind: free_parking}
  - {name: Kentucky Avenue, kind: street, group: red, price: 250, house_cost: 110, rents: [14, 70, 200, 550, 675, 825]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Indiana Avenue, kind: street, group: red, price: 250, house_cost: 110, rents: [14, 70, 200, 550, 675, 825]}
  - {name: Illinois Avenue, kind: street, group: red, price: 270, house_cost: 110, rents: [16, 80, 240, 590, 725, 875]}
  - {name: B&O Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Atlantic Avenue, kind: street, group: yellow, price: 280, house_cost: 110, rents: [18, 90, 270, 650, 800, 950]}
  - {name: Ventnor Avenue, kind: street, group: yellow, price: 280, house_cost: 110, rents: [18, 90, 270, 650, 800, 950]}
  - {name: Water Works, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: Marvin Gardens, kind: street, group: yellow, price: 300, house_cost: 110, rents: [20, 100, 300, 700, 850, 1000]}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: Pacific Avenue, kind: street, group: green, price: 300, house_cost: 110, rents: [21, 100, 310, 725, 875, 1025]}
  - {name: North Carolina Avenue, kind: street, group: green, price: 300, house_cost: 110, rents: [21, 100, 310, 725, 875, 1025]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Pennsylvania Avenue, kind: street, group: green, price: 320, house_cost: 110, rents: [22, 120, 360, 800, 950, 1125]}
  - {name: Short Line, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Park Place, kind: street, group: dark blue, price: 430, house_cost: 160, rents: [28, 140, 400, 875, 1025, 1175]}
  - {name: Luxury Tax, kind: tax, amount: 100}
  - {name: Boardwalk, kind: street, group: dark blue, price: 500, house_cost: 160, rents: [40, 160, 470, 1100, 1350, 1600]}
