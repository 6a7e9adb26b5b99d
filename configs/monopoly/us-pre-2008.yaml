type: monopoly-board
extends: us-classic
title: Monopoly, US edition (before 2008)
note: >-
  Cards and taxes are from rulebook copies and hobbyists' implementations, not from the publisher.
  Everything else is as on the 2008 board.
squares:
  - {name: Go, kind: go}
  - {name: Mediterranean Avenue, kind: street, group: brown, price: 60, house_cost: 50, rents: [2, 10, 30, 90, 160, 250]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Baltic Avenue, kind: street, group: brown, price: 60, house_cost: 50, rents: [4, 20, 60, 180, 320, 450]}
  - {name: Income Tax, kind: tax, amount: 200, or_percent: 10}
  - {name: Reading Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Oriental Avenue, kind: street, group: light blue, price: 100, house_cost: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Vermont Avenue, kind: street, group: light blue, price: 100, house_cost: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Connecticut Avenue, kind: street, group: light blue, price: 120, house_cost: 50, rents: [8, 40, 100, 300, 450, 600]}
  - {name: Jail, kind: jail}
  - {name: St. Charles Place, kind: street, group: pink, price: 140, house_cost: 100, rents: [10, 50, 150, 450, 625, 750]}
  - {name: Electric Company, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: States Avenue, kind: street, group: pink, price: 140, house_cost: 100, rents: [10, 50, 150, 450, 625, 750]}
  - {name: Virginia Avenue, kind: street, group: pink, price: 160, house_cost: 100, rents: [12, 60, 180, 500, 700, 900]}
  - {name: Pennsylvania Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: St. James Place, kind: street, group: orange, price: 180, house_cost: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Tennessee Avenue, kind: street, group: orange, price: 180, house_cost: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: New York Avenue, kind: street, group: orange, price: 200, house_cost: 100, rents: [16, 80, 220, 600, 800, 1000]}
  - {name: Free Parking, kind: free_parking}
  - {name: Kentucky Avenue, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 250, 700, 875, 1050]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Indiana Avenue, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 250, 700, 875, 1050]}
  - {name: Illinois Avenue, kind: street, group: red, price: 240, house_cost: 150, rents: [20, 100, 300, 750, 925, 1100]}
  - {name: B&O Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Atlantic Avenue, kind: street, group: yellow, price: 260, house_cost: 150, rents: [22, 110, 330, 800, 975, 1150]}
  - {name: Ventnor Avenue, kind: street, group: yellow, price: 260, house_cost: 150, rents: [22, 110, 330, 800, 975, 1150]}
  - {name: Water Works, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: Marvin Gardens, kind: street, group: yellow, price: 280, house_cost: 150, rents: [24, 120, 360, 850, 1025, 1200]}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: Pacific Avenue, kind: street, group: green, price: 300, house_cost: 200, rents: [26, 130, 390, 900, 1100, 1275]}
  - {name: North Carolina Avenue, kind: street, group: green, price: 300, house_cost: 200, rents: [26, 130, 390, 900, 1100, 1275]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Pennsylvania Avenue, kind: street, group: green, price: 320, house_cost: 200, rents: [28, 150, 450, 1000, 1200, 1400]}
  - {name: Short Line, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Park Place, kind: street, group: dark blue, price: 350, house_cost: 200, rents: [35, 175, 500, 1100, 1300, 1500]}
  - {name: Luxury Tax, kind: tax, amount: 75}
  - {name: Boardwalk, kind: street, group: dark blue, price: 400, house_cost: 200, rents: [50, 200, 600, 1400, 1700, 2000]}
decks:
  chance:
    - {action: advance, to: Go}
    - {action: advance, to: Reading Railroad}
    - {action: advance, to: St. Charles Place}
    - {action: advance, to: Illinois Avenue}
    - {action: advance, to: Boardwalk}
    - {action: advance_to_nearest, kind: railroad, rent_multiplier: 2, copies: 2}
    - {action: advance_to_nearest, kind: utility, dice_multiplier: 10}
    - {action: move, steps: -3}
    - {action: go_to_jail}
    - {action: jail_free}
    - {action: collect, amount: 50}
    - {action: collect, amount: 150}
    - {action: pay, amount: 15}
    - {action: pay_each_player, amount: 50}
    - {action: repairs, per_house: 25, per_hotel: 100}
  chest:
    - {action: advance, to: Go}
    - {action: go_to_jail}
    - {action: jail_free}
    - {action: collect, amount: 200}
    - {action: collect, amount: 100, copies: 3}
    - {action: collect, amount: 45}
    - {action: collect, amount: 25}
    - {action: collect, amount: 20}
    - {action: collect, amount: 10}
    - {action: collect_from_each_player, amount: 50}
    - {action: pay, amount: 100}
    - {action: pay, amount: 50}
    - {action: pay, amount: 150}
    - {action: repairs, per_house: 40, per_hotel: 115}
