# A made-up game with every deed sold. The offer is even by list price, and hands Hat the yellows.
type: monopoly-position
title: Ventnor for Water Works
board: us-classic
players:
  - name: Dog
    cash: 700
    owns: {Oriental: 2, Vermont: 2, Connecticut: 2, Ventnor: 0, New York: 0, Electric Company: 0, Reading: 0}
  - name: Hat
    cash: 1300
    owns: {Atlantic: 0, Marvin Gardens: 0, Water Works: 0, Pacific: 0, Park Place: 0, Short Line: 0, Baltic: 0}
  - name: Car
    cash: 450
    owns: {St. Charles: 1, States: 1, Virginia: 1, St. James: 0, Illinois: 0, North Carolina: 0, B&O: 0}
  - name: Boot
    cash: 1050
    owns:
      {Kentucky: 0, Indiana: 0, Tennessee: 0, Boardwalk: 0, Pennsylvania Avenue: 0,
       Pennsylvania Railroad: 0, Mediterranean: 0}
trades:
  - name: Ventnor for Water Works
    transfers:
      - {from: Dog, to: Hat, property: Ventnor}
      - {from: Hat, to: Dog, property: Water Works}
      - {from: Hat, to: Dog, cash: 110}
games: 10000
