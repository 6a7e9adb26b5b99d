# A game in progress. Play it out with `boardmath simulate`, or ask `boardmath advise`.
type: monopoly-position
title: My game

board: us-classic  # or a board of your own, in the same folder
players:  # in the order of play; deeds that nobody owns are still for sale
  - name: Dog
    cash: 600
    # Houses, or `hotel`. A deed's name can be in any case, and shortened.
    owns: {Oriental: 2, Vermont: 2, Connecticut: 3, New York: 0, Reading: 0}
    mortgaged: [Reading]
    at: Free Parking  # a name or a position; by default 0
  - name: Hat
    cash: 900
    owns: {St. James: 0, Tennessee: 0, Illinois: 0}
    in_jail: true
    jail_cards: 1
  - name: Car
    cash: 1100
    owns: {Kentucky: 0, Indiana: 0, Boardwalk: 0}
    # strategy: no-trade  # this player's own; by default the one below
to_move: Dog  # by default, each player in turn over the simulated games

trades:  # optional; each is judged on its own, against not trading
  - name: Dog sells New York
    transfers:
      - {from: Dog, to: Hat, property: New York}
      - {from: Hat, to: Dog, cash: 450}  # or `jail_cards: 1`

strategy: expert  # how everyone plays on; or no-trade, trading, npv, growth, frontier
games: 20000
max_rounds: 500  # a game that lasts this long goes to the highest net worth
seed: 1
guess_probability: 0.5  # that a seller who has seen you buy toward a group guesses which
