type: monopoly-board
extends: us-classic
title: Monopoly, German edition
currency: "€"
note: >-
  Names and cards are from rulebook copies and hobbyists' implementations, not from the publisher.
  Prices, rents and taxes are those of the US board.
squares:
  - {name: Los, kind: go}
  - {name: Badstraße, kind: street, group: brown, price: 60, house_cost: 50, rents: [2, 10, 30, 90, 160, 250]}
  - {name: Gemeinschaftsfeld, kind: card, deck: chest}
  - {name: Turmstraße, kind: street, group: brown, price: 60, house_cost: 50, rents: [4, 20, 60, 180, 320, 450]}
  - {name: Einkommensteuer, kind: tax, amount: 200}
  - {name: Südbahnhof, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Chausseestraße, kind: street, group: light blue, price: 100, house_cost: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Ereignisfeld, kind: card, deck: chance}
  - {name: Elisenstraße, kind: street, group: light blue, price: 100, house_cost: 50, rents: [6, 30, 90, 270, 400, 550]}
  - {name: Poststraße, kind: street, group: light blue, price: 120, house_cost: 50, rents: [8, 40, 100, 300, 450, 600]}
  - {name: Gefängnis, kind: jail}
  - {name: Seestraße, kind: street, group: pink, price: 140, house_cost: 100, rents: [10, 50, 150, 450, 625, 750]}
  - {name: Elektrizitätswerk, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: Hafenstraße, kind: street, group: pink, price: 140, house_cost: 100, rents: [10, 50, 150, 450, 625, 750]}
  - {name: Neue Straße, kind: street, group: pink, price: 160, house_cost: 100, rents: [12, 60, 180, 500, 700, 900]}
  - {name: Westbahnhof, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Münchner Straße, kind: street, group: orange, price: 180, house_cost: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: Gemeinschaftsfeld, kind: card, deck: chest}
  - {name: Wiener Straße, kind: street, group: orange, price: 180, house_cost: 100, rents: [14, 70, 200, 550, 750, 950]}
  - {name: Berliner Straße, kind: street, group: orange, price: 200, house_cost: 100, rents: [16, 80, 220, 600, 800, 1000]}
  - {name: Frei Parken, kind: free_parking}
  - {name: Theaterstraße, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 250, 700, 875, 1050]}
  - {name: Ereignisfeld, kind: card, deck: chance}
  - {name: Museumstraße, kind: street, group: red, price: 220, house_cost: 150, rents: [18, 90, 250, 700, 875, 1050]}
  - {name: Opernplatz, kind: street, group: red, price: 240, house_cost: 150, rents: [20, 100, 300, 750, 925, 1100]}
  - {name: Nordbahnhof, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Lessingstraße, kind: street, group: yellow, price: 260, house_cost: 150, rents: [22, 110, 330, 800, 975, 1150]}
  - {name: Schillerstraße, kind: street, group: yellow, price: 260, house_cost: 150, rents: [22, 110, 330, 800, 975, 1150]}
  - {name: Wasserwerk, kind: utility, price: 150, dice_multipliers: [4, 10]}
  - {name: Goethestraße, kind: street, group: yellow, price: 280, house_cost: 150, rents: [24, 120, 360, 850, 1025, 1200]}
  - {name: Gehe ins Gefängnis, kind: go_to_jail}
  - {name: Rathausplatz, kind: street, group: green, price: 300, house_cost: 200, rents: [26, 130, 390, 900, 1100, 1275]}
  - {name: Hauptstraße, kind: street, group: green, price: 300, house_cost: 200, rents: [26, 130, 390, 900, 1100, 1275]}
  - {name: Gemeinschaftsfeld, kind: card, deck: chest}
  - {name: Bahnhofstraße, kind: street, group: green, price: 320, house_cost: 200, rents: [28, 150, 450, 1000, 1200, 1400]}
  - {name: Hauptbahnhof, kind: railroad, price: 200, rents: [25, 50, 100, 200]}
  - {name: Ereignisfeld, kind: card, deck: chance}
  - {name: Parkstraße, kind: street, group: dark blue, price: 350, house_cost: 200, rents: [35, 175, 500, 1100, 1300, 1500]}
  - {name: Zusatzsteuer, kind: tax, amount: 100}
  - {name: Schlossallee, kind: street, group: dark blue, price: 400, house_cost: 200, rents: [50, 200, 600, 1400, 1700, 2000]}
decks:
  chance:
    - {action: advance, to: Los}
    - {action: advance, to: Südbahnhof}
    - {action: advance, to: Seestraße}
    - {action: advance, to: Opernplatz}
    - {action: advance, to: Schlossallee}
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
    - {action: advance, to: Los}
    - {action: go_to_jail}
    - {action: jail_free}
    - {action: collect, amount: 200}
    - {action: collect, amount: 100, copies: 3}
    - {action: collect, amount: 50}
    - {action: collect, amount: 25}
    - {action: collect, amount: 20}
    - {action: collect, amount: 10}
    - {action: collect_from_each_player, amount: 10}
    - {action: pay, amount: 100}
    - {action: pay, amount: 50, copies: 2}
    - {action: repairs, per_house: 40, per_hotel: 115}
