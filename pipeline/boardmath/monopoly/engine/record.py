"""Everything that the compiled rules know about a game: one record, with no names in it."""

from typing import Annotated, TypeVar

import numpy as np

MAX_PLAYERS = 8
MAX_SQUARES = 1000
MAX_DECKS = 50
MAX_CARDS = 4096
MAX_RENTS = 32_768
MAX_HORIZON = 200
MAX_OFFERS = 32
MAX_OFFER_DEEDS = 16
MAX_REFUSALS = 1024
MAX_DEBTS = 32
MAX_EVENTS = 2**19
MAX_THROW = 800
ROUNDS_AHEAD = 32

# The bank and the Free Parking pot have accounts beside the players'.
BANK, POT = MAX_PLAYERS, MAX_PLAYERS + 1
NOBODY = NOWHERE = -1
NEVER = 2**62
HOTEL = 5
CHECKPOINT = 20
"""The round after which the richest player is noted."""

# Kinds of square, of card, of thing to do with a deed, and of jail policy.
STREET, RAILROAD, UTILITY, TAX, DRAW, GO_TO_JAIL, FREE_PARKING, REST = range(8)
ADVANCE, GO_BACK, NEAREST, STEP, JAIL, JAIL_FREE, COLLECT, PAY, PAY_EACH, COLLECT_EACH = range(10)
REPAIRS, REDRAW, MISS_TURN, ROLL_AGAIN = range(10, 14)
DONE, BUILD, SELL, MORTGAGE, LIFT = range(5)
BY_THREAT, LEAVE, STAY = range(3)

Stream = Annotated[np.uint64, np.uint64]
Index = Annotated[int, np.uint32]
"""Unsigned, which spares numba's test for a negative index."""
Int8 = Annotated[int, np.int8]
Int32 = Annotated[int, np.int32]
Single = Annotated[float, np.float32]
Item = TypeVar("Item")
ByPlayer = Annotated[list[Item], MAX_PLAYERS]
ByHolder = Annotated[list[Item], BANK + 1]  # the players, and then the bank
BySquare = Annotated[list[Item], MAX_SQUARES]
InOffer = Annotated[list[Item], MAX_OFFER_DEEDS]
Indexes = BySquare[Index]


class Square:
    kind: int
    owner: int
    rent: int
    """What a rival pays now: 0 if mortgaged. For a utility, per pip of the dice. A plain tax is here too."""
    eventful: bool
    """Whether landing here can mean anything more than paying `rent`."""
    mortgaged: bool
    houses: int
    ept: float
    """Expected rent per turn of one opponent, as it is built now, were it not mortgaged."""
    group: Index
    place: Index
    """In `Game.deeds`."""
    price: int
    """Of a deed, or the amount of a tax."""
    per_mortgage_dollar: float
    """1 / the mortgage value."""
    house_cost: int
    scale: Index
    """Where its levels start in `Game.rents` and `Game.epts`."""
    interest_paid_on: int
    """The turn in which it last changed hands while mortgaged."""
    percent: int
    """The share of their worth that a player may pay instead of this tax, or -1."""
    deck: int
    next_railroad: int
    next_utility: int


class Group:
    """A color group, the railroads or the utilities."""

    kind: int
    first: Index
    """Where its positions start in `Game.deeds`."""
    count: int
    rank: int
    """A color group's place in `Game.ranked`."""
    held: ByHolder[int]
    """Deeds that each player and the bank hold."""
    houses: int
    """Standing on the whole group. A hotel counts as five."""
    level: Index
    """The houses on its least built street."""
    mortgages: int
    negotiable: int
    """Deeds held by players who hear offers."""
    price: int
    mean_price: float
    house_cost: int
    """0 if it differs between the streets."""
    level_cost: int
    """One more house on every street."""
    best_level: int
    """The level that earns most per dollar of building."""
    built_ept: Annotated[list[float], HOTEL + 1]
    """Of the full group, by houses on each street."""
    outlook: Annotated[list[float], HOTEL + 1]
    """The most EPT per dollar that building on from each level can gain."""
    scale: Index
    """Where its EPT with 0, 1, 2... deeds held and no houses starts in `Game.epts`."""


class BuildStep:
    """One more building on a street."""

    position: Index
    level: int
    """What stands there before."""
    cost: int
    gain: float
    """In EPT."""


class PlainCard:
    """A card that only moves the token or deals with the bank, as numbers that need no branches to obey."""

    applies: bool
    moves: bool
    goes_forward: bool
    income: int
    offset: int
    from_here: int
    from_railroad: int
    """It leads to `offset` + `from_here` × the token's position + `from_railroad` × the next railroad's."""


class Arrival:
    """Where a throw ends, by the sum of the throw and the position that it starts from."""

    position: Index
    laps: Index
    salary: int


class Card:
    action: int
    target: int
    """A position, a number of steps, a kind of square or a deck."""
    amount: int
    per_hotel: int
    rent_multiplier: int
    dice_multiplier: int
    """-1 if the card has none."""
    plain: PlainCard


class Deck:
    first: int
    """Where its cards start in `Game.cards`, and its ring of places in `Game.piles`."""
    count: int
    top: int
    left: int
    """Cards in the pile: all but the jail cards that players hold."""
    unseen: int
    """Those on top that haven't been drawn since the shuffle."""
    jail_card: int
    held: ByPlayer[int]


class Rules:
    doubles_to_jail: int
    jail_turns: int
    jail_fine: int
    salary: int
    houses: int
    hotels: int
    utility_fresh_roll: bool
    free_parking_jackpot: bool
    double_salary_on_go: bool
    auctions: bool
    rent_in_jail: bool
    speed_die: bool
    junior: bool
    replace_cards: bool
    """Draw as the exact model does: at random, with replacement."""


class Style:
    """A strategy's parameters. `Strategy` in the configs explains them."""

    reserve: int
    reserve_by_threat: bool
    threat_cover: float
    mortgage_to_build: bool
    jail: int
    patience: int
    premium: float
    seller_share: float
    margin: float
    least_gain: float
    holdout: float
    keenness: float
    horizon: int
    annuity: Annotated[list[float], MAX_HORIZON + 1]
    """What 1 a round for so many rounds is worth now."""


class Player:
    cash: int
    at: int
    dice: Stream
    dice_key: Stream
    in_jail: bool
    bankrupt: bool
    misses_turn: bool
    rolls_again: bool
    """A card has just said so."""
    laps: int
    idle_below: int
    """The strategy has said that it won't build or lift anything with less cash than this."""
    quiet_until: int
    """The strategy has said that it won't propose a trade before this round."""
    jail_tries: int
    jail_choice: int
    """LEAVE or STAY if the next choice has been made for the player, and otherwise BY_THREAT."""
    jail_cards: int
    seat: int
    groups: int
    """Full color groups."""
    mortgages: int
    debt: int
    """What the bank has lent on mortgages."""
    collateral: int
    """What selling every building and mortgaging every other deed would raise."""
    ept: float
    """Of the deeds that aren't mortgaged."""
    bankrupt_in: int
    first_group: int
    strategy: int
    hears_offers: bool
    makes_offers: bool
    first_throws: Annotated[list[int], ROUNDS_AHEAD]
    """For ordinary turns in this block of rounds: twice the total, plus 1 for doubles."""
    style: Style


class Estate:
    """A player's property, listed so that nothing need search the board for it. Get it from `estate_of`."""

    is_current: bool
    version: int
    """Rises whenever the player gets or loses a deed."""
    loose_count: int
    loose: Indexes
    """The positions of the deeds outside full color groups, in the order of `Game.deeds`."""
    groups: Indexes
    """The full color groups, in board order. `Player.groups` counts them."""


class Offer:
    """A trade among any of the players: each deed goes to its taker, and cash and jail cards change hands."""

    count: int
    deeds: InOffer[int]
    takers: InOffer[int]
    cash: ByHolder[int]
    jail_cards: ByPlayer[int]
    """The change in how many each player holds."""
    slack: ByHolder[int]
    """Room for haggling: the proposer opens with `cash - slack`, and goes up to `cash` only if need be."""


class Refusals:
    """Exchanges that have been turned down at any price, each as the sum of its `transfer_key`s.

    A key below 0 has a group in place of a deed, and stands for any exchange in which its taker gets some.
    """

    count: int
    keys: Annotated[list[int], MAX_REFUSALS]


class Debt:
    debtor: int
    creditor: int
    amount: int
    reason: int


class Debts:
    count: int
    each: Annotated[list[Debt], MAX_DEBTS]


class Start:
    """The position that every game begins from."""

    owners: BySquare[int]
    houses: BySquare[int]
    mortgaged: BySquare[int]
    cash: ByPlayer[int]
    at: ByPlayer[int]
    jail_tries: ByPlayer[int]
    """-1 for a free player."""
    bankrupt: ByPlayer[int]
    misses_turn: ByPlayer[int]
    has_passed_go: ByPlayer[int]
    jail_cards: Annotated[list[int], MAX_PLAYERS * MAX_DECKS]
    """Held from each deck by each player."""
    pot: int
    to_move: int
    """With NOBODY, each player in turn over the games."""
    shuffle_seats: bool


class Event:
    kind: Int8
    player: Int8
    subject: Int32
    amount: int


class Game:
    rules: Rules
    square_count: int
    player_count: int
    deed_count: int
    group_count: int
    color_count: int
    """The color groups come first among the groups, in board order."""
    deck_count: int
    dice_count: int
    faces: Annotated[list[int], 8]
    jail: int
    wage: float
    """Salary per throw, on average."""
    mean_price: float
    """Of a deed."""
    max_rounds: int
    logging: bool
    has_turn_cards: bool
    has_ordinary_turns: bool
    auditing: bool
    weighs_luck: bool
    is_question: bool
    """Whether this is one question from another engine, which will hold any auction for a scarce house."""
    is_followed: bool
    """Whether people are playing it. They hold their own auctions, and raise their own cash."""
    is_stepped: bool
    """Whether the steward is running it. The strategies then only suggest."""

    rounds: int
    """The round being played, from 1."""
    turns: int
    is_under_way: bool
    """Whether a game has been set out, and has more rounds to play."""
    mover: int
    """Between two turns, the player who has just moved."""
    stirred: bool
    """Whether anyone may have reached their `idle_below`. If not, nobody need be asked to build."""
    alive: int
    order: ByPlayer[int]
    houses: int
    """In the bank."""
    hotels: int
    receivers: int
    """A bit for each player who got a deed from another in this turn."""
    last_deal: int
    """The round in which a deed last changed hands."""
    changes: int
    """Rises whenever a deed, a building or the number of players changes."""
    trades: int
    careless: int
    """A bit for each player who has offered or accepted a trade that the evaluator says is bad for them."""
    first_builder: int
    """The first player to complete a color group."""
    leader: int
    shuffler: Stream
    offer_count: int
    event_count: int

    players: Annotated[list[Player], MAX_PLAYERS + 2]
    squares: BySquare[Square]
    arrivals: Annotated[list[Arrival], MAX_SQUARES + MAX_THROW]
    groups: BySquare[Group]
    deeds: Indexes
    """The positions of the deeds, group by group."""
    ranked: Indexes
    """The color groups, from the best return on building down, and then the other groups."""
    build_steps: Annotated[list[BuildStep], HOTEL * MAX_SQUARES]
    """For each group and each level, its streets from the best next house down."""
    rents: Annotated[list[int], MAX_RENTS]
    epts: Annotated[list[float], MAX_RENTS]
    throw_odds: Annotated[list[float], MAX_THROW + 1]
    doubles_odds: Annotated[list[float], MAX_THROW + 1]
    """The part of those that is from doubles."""
    longest_throw: int
    decks: Annotated[list[Deck], MAX_DECKS]
    cards: Annotated[list[Card], MAX_CARDS]
    piles: Annotated[list[int], MAX_CARDS]
    estates: ByHolder[Estate]
    start: Start

    offers: Annotated[list[Offer], MAX_OFFERS]
    refused: Refusals
    refused_until: int
    """The last round in which nobody makes those trades."""
    wishes: ByPlayer[int]
    unpaid: Debts
    """In a game that is followed, what players owe beyond their cash."""
    events: Annotated[list[Event], MAX_EVENTS]
