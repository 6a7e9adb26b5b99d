type: monopoly-board
title: Harbor Village, a made-up board of 24 squares
made_up: true
note: Invented for this project, to show a small board with one die and so no doubles.
currency: "$"
dice: [6]
rules: {salary: 150, starting_cash: 1000, jail_turns: 2, houses: 20, hotels: 7}
squares:
  - {name: Go, kind: go}
  - {name: Net Loft, kind: street, group: brown, price: 60, house_cost: 50, rents: [5, 25, 75, 195, 310, 430]}
  - {name: Tide Table, kind: card, deck: tide}
  - {name: Rope Walk, kind: street, group: brown, price: 80, house_cost: 50, rents: [7, 35, 105, 250, 375, 510]}
  - {name: North Ferry, kind: railroad, price: 200, rents: [40, 120]}
  - {name: Gull Lane, kind: street, group: light blue, price: 100, house_cost: 50, rents: [8, 40, 120, 300, 440, 590]}
  - {name: Jail, kind: jail}
  - {name: Tern Lane, kind: street, group: light blue, price: 120, house_cost: 50, rents: [10, 50, 150, 350, 505, 670]}
  - {name: Lighthouse, kind: utility, price: 150, dice_multipliers: [7]}
  - {name: Chandler Street, kind: street, group: orange, price: 160, house_cost: 100, rents: [13, 65, 195, 455, 640, 830]}
  - {name: Cooper Street, kind: street, group: orange, price: 160, house_cost: 100, rents: [13, 65, 195, 455, 640, 830]}
  - {name: Market Cross, kind: street, group: orange, price: 180, house_cost: 100, rents: [15, 75, 225, 510, 705, 910]}
  - {name: Village Green, kind: free_parking}
  - {name: Chapel Hill, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 270, 610, 835, 1070]}
  - {name: Tide Table, kind: card, deck: tide}
  - {name: Beacon Hill, kind: street, group: red, price: 240, house_cost: 150, rents: [20, 100, 300, 665, 900, 1150]}
  - {name: South Ferry, kind: railroad, price: 200, rents: [40, 120]}
  - {name: Harbor Dues, kind: tax, amount: 100}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: Orchard Way, kind: street, group: green, price: 280, house_cost: 200, rents: [23, 115, 345, 770, 1035, 1310]}
  - {name: Manor Way, kind: street, group: green, price: 300, house_cost: 200, rents: [25, 125, 375, 820, 1100, 1390]}
  - {name: Tide Table, kind: card, deck: tide}
  - {name: Cliff Terrace, kind: street, group: dark blue, price: 350, house_cost: 200, rents: [29, 145, 435, 950, 1265, 1590]}
  - {name: Admiral's Row, kind: street, group: dark blue, price: 400, house_cost: 200, rents: [33, 165, 495, 1080, 1430, 1790]}
decks:
  tide:
    - {action: advance, to: Go}
    - {action: advance, to: Admiral's Row}
    - {action: advance_to_nearest, kind: railroad, rent_multiplier: 2}
    - {action: move, steps: -3}
    - {action: go_to_jail}
    - {action: collect, amount: 50, copies: 4}
    - {action: pay, amount: 50, copies: 2}
    - {action: repairs, per_house: 25, per_hotel: 100}
