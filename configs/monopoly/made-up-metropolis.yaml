type: monopoly-board
title: Metropolis, a made-up board of 52 squares
made_up: true
note: Invented for this project, to show a large board with groups of four and eight-sided dice.
currency: "$"
dice: [8, 8]
rules: {salary: 250, starting_cash: 2000, houses: 40, hotels: 14}
squares:
  - {name: Go, kind: go}
  - {name: Tannery Row, kind: street, group: brown, price: 60, house_cost: 50, rents: [5, 25, 75, 195, 310, 430]}
  - {name: City Hall, kind: card, deck: council}
  - {name: Kiln Street, kind: street, group: brown, price: 60, house_cost: 50, rents: [5, 25, 75, 195, 310, 430]}
  - {name: Foundry Street, kind: street, group: brown, price: 80, house_cost: 50, rents: [7, 35, 105, 250, 375, 510]}
  - {name: City Tax, kind: tax, amount: 200}
  - {name: East Station, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Canal Walk, kind: street, group: light blue, price: 100, house_cost: 50, rents: [8, 40, 120, 300, 440, 590]}
  - {name: Headline, kind: card, deck: news}
  - {name: Lock Street, kind: street, group: light blue, price: 100, house_cost: 50, rents: [8, 40, 120, 300, 440, 590]}
  - {name: Gas Works, kind: utility, price: 150, dice_multipliers: [3, 8, 15]}
  - {name: Wharf Road, kind: street, group: light blue, price: 120, house_cost: 50, rents: [10, 50, 150, 350, 505, 670]}
  - {name: Basin Road, kind: street, group: light blue, price: 120, house_cost: 50, rents: [10, 50, 150, 350, 505, 670]}
  - {name: Jail, kind: jail}
  - {name: Poet's Corner, kind: street, group: pink, price: 140, house_cost: 100, rents: [12, 60, 180, 405, 570, 750]}
  - {name: Printer's Alley, kind: street, group: pink, price: 140, house_cost: 100, rents: [12, 60, 180, 405, 570, 750]}
  - {name: Power Station, kind: utility, price: 150, dice_multipliers: [3, 8, 15]}
  - {name: Gallery Lane, kind: street, group: pink, price: 160, house_cost: 100, rents: [13, 65, 195, 455, 640, 830]}
  - {name: Theater Square, kind: street, group: pink, price: 160, house_cost: 100, rents: [13, 65, 195, 455, 640, 830]}
  - {name: South Station, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Spice Market, kind: street, group: orange, price: 180, house_cost: 100, rents: [15, 75, 225, 510, 705, 910]}
  - {name: City Hall, kind: card, deck: council}
  - {name: Flower Market, kind: street, group: orange, price: 180, house_cost: 100, rents: [15, 75, 225, 510, 705, 910]}
  - {name: Corn Exchange, kind: street, group: orange, price: 200, house_cost: 100, rents: [17, 85, 255, 560, 770, 990]}
  - {name: Parking Fine, kind: tax, amount: 50}
  - {name: Guild Street, kind: street, group: orange, price: 200, house_cost: 100, rents: [17, 85, 255, 560, 770, 990]}
  - {name: Free Parking, kind: free_parking}
  - {name: College Road, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 270, 610, 835, 1070]}
  - {name: Headline, kind: card, deck: news}
  - {name: Library Place, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 270, 610, 835, 1070]}
  - {name: Observatory Hill, kind: street, group: red, price: 240, house_cost: 150, rents: [20, 100, 300, 665, 900, 1150]}
  - {name: Museum Mile, kind: street, group: red, price: 240, house_cost: 150, rents: [20, 100, 300, 665, 900, 1150]}
  - {name: West Station, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Linden Avenue, kind: street, group: yellow, price: 260, house_cost: 150, rents: [22, 110, 330, 715, 970, 1230]}
  - {name: Maple Avenue, kind: street, group: yellow, price: 260, house_cost: 150, rents: [22, 110, 330, 715, 970, 1230]}
  - {name: Reservoir, kind: utility, price: 150, dice_multipliers: [3, 8, 15]}
  - {name: Cedar Avenue, kind: street, group: yellow, price: 280, house_cost: 150, rents: [23, 115, 345, 770, 1035, 1310]}
  - {name: City Hall, kind: card, deck: council}
  - {name: Botanic Gardens, kind: street, group: yellow, price: 280, house_cost: 150, rents: [23, 115, 345, 770, 1035, 1310]}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: Bankers' Row, kind: street, group: green, price: 300, house_cost: 200, rents: [25, 125, 375, 820, 1100, 1390]}
  - {name: Mint Street, kind: street, group: green, price: 300, house_cost: 200, rents: [25, 125, 375, 820, 1100, 1390]}
  - {name: City Hall, kind: card, deck: council}
  - {name: Embassy Drive, kind: street, group: green, price: 320, house_cost: 200, rents: [27, 135, 405, 870, 1165, 1470]}
  - {name: Senate Square, kind: street, group: green, price: 320, house_cost: 200, rents: [27, 135, 405, 870, 1165, 1470]}
  - {name: North Station, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Headline, kind: card, deck: news}
  - {name: Crown Crescent, kind: street, group: dark blue, price: 350, house_cost: 200, rents: [29, 145, 435, 950, 1265, 1590]}
  - {name: Marina Parade, kind: street, group: dark blue, price: 350, house_cost: 200, rents: [29, 145, 435, 950, 1265, 1590]}
  - {name: Wealth Tax, kind: tax, amount: 100}
  - {name: Rooftop Garden, kind: free_parking}
  - {name: Skyline Plaza, kind: street, group: dark blue, price: 400, house_cost: 200, rents: [33, 165, 495, 1080, 1430, 1790]}
decks:
  news:
    - {action: advance, to: Go}
    - {action: advance, to: Poet's Corner}
    - {action: advance, to: Museum Mile}
    - {action: advance, to: Skyline Plaza}
    - {action: advance_to_nearest, kind: railroad, rent_multiplier: 2, copies: 2}
    - {action: advance_to_nearest, kind: utility, dice_multiplier: 10}
    - {action: move, steps: -4}
    - {action: go_to_jail}
    - {action: jail_free}
    - {action: collect, amount: 100, copies: 3}
    - {action: pay, amount: 50, copies: 2}
    - {action: repairs, per_house: 25, per_hotel: 100}
  council:
    - {action: advance, to: Go}
    - {action: go_back, to: Tannery Row}
    - {action: go_to_jail}
    - {action: jail_free}
    - {action: pay_or_draw, amount: 100, deck: news, choice: draw}
    - {action: collect, amount: 50, copies: 6}
    - {action: collect_from_each_player, amount: 20}
    - {action: pay, amount: 75, copies: 4}
