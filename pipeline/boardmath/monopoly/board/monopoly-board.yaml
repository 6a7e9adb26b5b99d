# A small Monopoly board that shows every kind of square. The config's name is the file's stem.
#
# To change a whole board instead, delete `squares` and `decks` and add:  extends: us-classic
# To keep the squares in a spreadsheet, write:                            squares: my-board.xlsx
type: monopoly-board
title: My board
currency: "$"
dice: [6, 6]  # faces on each die

rules:  # these are the defaults
  doubles_to_jail: 3  # doubles in a row that send a player to jail; 0 switches the rule off
  jail_turns: 3  # rolls that a prisoner may try before having to pay and move
  jail_fine: 50
  salary: 200
  starting_cash: 1500
  houses: 32  # in the bank
  hotels: 12

squares:  # in order of play; the first is position 0
  # A street's rents: bare, with 1 to 4 houses, with a hotel. A bare street in a full group pays double.
  # A railroad's rents and a utility's dice_multipliers: by how many of that kind the owner holds.
  # Write money with digits only: 1200.
  - {name: Go, kind: go}
  - {name: Mill Lane, kind: street, group: brown, price: 60, house_cost: 50, rents: [4, 20, 60, 180, 320, 450]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Well Lane, kind: street, group: brown, price: 80, house_cost: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Jail, kind: jail}
  - {name: North Station, kind: railroad, price: 200, rents: [25, 50]}
  - {name: Market Street, kind: street, group: orange, price: 180, house_cost: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: Bridge Street, kind: street, group: orange, price: 200, house_cost: 100, rents: [16, 80, 220, 600, 800, 1000]}
  - {name: Free Parking, kind: free_parking}
  - {name: Water Works, kind: utility, price: 150, dice_multipliers: [4]}
  - {name: Road Tax, kind: tax, amount: 100}
  - {name: South Station, kind: railroad, price: 200, rents: [25, 50]}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: Park Road, kind: street, group: blue, price: 350, house_cost: 200, rents: [35, 175, 500, 1100, 1300, 1500]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Castle Hill, kind: street, group: blue, price: 400, house_cost: 200, rents: [50, 200, 600, 1400, 1700, 2000]}

decks:  # any number, under the names that the card squares use
  chance:
    - {action: advance, to: Go}  # a square's name or position
    - {action: advance, to: Castle Hill}
    - {action: advance_to_nearest, kind: railroad, rent_multiplier: 2}
    - {action: move, steps: -3}
    - {action: go_to_jail}
    - {action: jail_free}
    - {action: collect, amount: 50, copies: 3}
    - {action: pay, amount: 50, copies: 2}
    - {action: repairs, per_house: 25, per_hotel: 100}
