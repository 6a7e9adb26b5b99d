# Its groups are even among `growth` players, and not among the others.
type: monopoly-board
extends: us-classic
rules: {salary: 210, starting_cash: 1100}
squares:
  - {name: Go, kind: go}
  - {name: Mediterranean Avenue, kind: street, group: brown, price: 65, house_cost: 50, rents: [2, 9, 27, 80, 140, 230]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Baltic Avenue, kind: street, group: brown, price: 65, house_cost: 50, rents: [4, 18, 55, 160, 290, 410]}
  - {name: Income Tax, kind: tax, amount: 200}
  - {name: Reading Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Oriental Avenue, kind: street, group: light blue, price: 120, house_cost: 50, rents: [5, 25, 75, 230, 340, 470]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Vermont Avenue, kind: street, group: light blue, price: 120, house_cost: 50, rents: [5, 25, 75, 230, 340, 470]}
  - {name: Connecticut Avenue, kind: street, group: light blue, price: 140, house_cost: 50, rents: [7, 35, 85, 250, 380, 510]}
  - {name: Jail, kind: jail}
  - {name: St. Charles Place, kind: street, group: pink, price: 140, house_cost: 100, rents: [13, 65, 190, 570, 800, 950]}
  - {name: Electric Company, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: States Avenue, kind: street, group: pink, price: 140, house_cost: 100, rents: [13, 65, 190, 570, 800, 950]}
  - {name: Virginia Avenue, kind: street, group: pink, price: 170, house_cost: 100, rents: [15, 75, 230, 625, 900, 1150]}
  - {name: Pennsylvania Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: St. James Place, kind: street, group: orange, price: 170, house_cost: 120, rents: [17, 85, 250, 675, 925, 1175]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Tennessee Avenue, kind: street, group: orange, price: 170, house_cost: 120, rents: [17, 85, 250, 675, 925, 1175]}
  - {name: New York Avenue, kind: street, group: orange, price: 190, house_cost: 120, rents: [20, 100, 270, 725, 975, 1225]}
  - {name: Free Parking, kind: free_parking}
  - {name: Kentucky Avenue, kind: street, group: red, price: 190, house_cost: 130, rents: [21, 110, 300, 825, 1050, 1250]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Indiana Avenue, kind: street, group: red, price: 190, house_cost: 130, rents: [21, 110, 300, 825, 1050, 1250]}
  - {name: Illinois Avenue, kind: street, group: red, price: 210, house_cost: 130, rents: [24, 120, 360, 900, 1100, 1300]}
  - {name: B&O Railroad, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Atlantic Avenue, kind: street, group: yellow, price: 210, house_cost: 150, rents: [29, 140, 430, 1050, 1275, 1500]}
  - {name: Ventnor Avenue, kind: street, group: yellow, price: 210, house_cost: 150, rents: [29, 140, 430, 1050, 1275, 1500]}
  - {name: Water Works, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: Marvin Gardens, kind: street, group: yellow, price: 230, house_cost: 150, rents: [30, 160, 470, 1125, 1350, 1600]}
  - {name: Go To Jail, kind: go_to_jail}
  - {name: Pacific Avenue, kind: street, group: green, price: 230, house_cost: 160, rents: [35, 170, 500, 1150, 1400, 1650]}
  - {name: North Carolina Avenue, kind: street, group: green, price: 230, house_cost: 160, rents: [35, 170, 500, 1150, 1400, 1650]}
  - {name: Community Chest, kind: card, deck: chest}
  - {name: Pennsylvania Avenue, kind: street, group: green, price: 250, house_cost: 160, rents: [35, 190, 570, 1275, 1550, 1800]}
  - {name: Short Line, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Chance, kind: card, deck: chance}
  - {name: Park Place, kind: street, group: dark blue, price: 280, house_cost: 200, rents: [45, 220, 625, 1350, 1600, 1850]}
  - {name: Luxury Tax, kind: tax, amount: 100}
  - {name: Boardwalk, kind: street, group: dark blue, price: 320, house_cost: 200, rents: [60, 250, 750, 1750, 2100, 2450]}
