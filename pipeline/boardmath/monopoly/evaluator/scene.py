"""A copy of what is on the table, in which things can be supposed without touching the game."""

from typing import Annotated

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import (
    BANK,
    HOTEL,
    NOBODY,
    POT,
    ByHolder,
    ByPlayer,
    BySquare,
    Card,
    Game,
    Index,
    Offer,
    Single,
)
from boardmath.monopoly.engine.rules.buildings import repairs
from boardmath.monopoly.engine.rules.deeds import interest, seated_after
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.evaluator.weights import INPUTS, Inputs, Narrow, Prospects, Wide

MAX_STRETCHES = 48
Chances = ByPlayer[float]


class Stretch:
    """A straight part of a player's frontier."""

    cost: float
    slope: float


class Swap:
    """The best two groups that are split with one rival, and what each would earn when built."""

    best: float
    second: float
    best_group: Index
    second_group: Index


class Holdings:
    """What follows from a player's deeds and buildings, whatever their cash."""

    ept: float
    built_ept: float
    loans: float
    """What mortgaging the deeds outside full groups would raise."""
    resale: float
    """Of the buildings."""
    collateral: float
    """What mortgaging the full groups would raise."""
    headroom: float
    """The EPT that hotels everywhere would add."""
    near_yield: float
    stretch_count: int
    stretches: Annotated[list[Stretch], MAX_STRETCHES]
    swaps: ByPlayer[Swap]
    partner: int
    """The rival in the best swap, or NOBODY."""


class Sums:
    """In money, where `Holdings` or `Deeds` has the same name."""

    prospects: Prospects
    ept: Single
    loose_ept: Single
    loans: Single
    resale: Single
    collateral: Single
    debt: Single
    houses: Single
    spare: Single
    """A vector whose size is a power of 2 is much quicker."""


class Peaks:
    top_rent: Single
    best_yield: Single
    best_full: Single
    best_near: Single
    near_yield: Single
    railroads: Single
    utilities: Single
    spare: Annotated[list[Single], 9]


class Stake:
    """A player's in one group, or in all of them."""

    sums: Sums
    peaks: Peaks


class Seat:
    cash: float
    state: Index
    """The token's position or, for a prisoner, the number of squares plus the throws missed."""
    is_in: bool
    jail_cards: int
    total: Stake
    holdings: Holdings
    loanable: float
    deals_in: int
    """How many players have a turn to trade before this one."""
    reach: float
    inputs: Inputs
    softened: Annotated[list[Single], INPUTS]
    traits: Wide


class Plot:
    owner: Index
    houses: int
    mortgaged: bool
    surveyed_as: int


class FullGroup:
    index: Index
    owner: Index
    houses: int
    ept: float
    lifting_cost: float
    lifting_gain: float
    headroom: float


class Stakes:
    of: ByPlayer[Stake]
    full: FullGroup
    """Its owner is the bank unless a player has the whole color group."""
    unsold: float
    first: int
    second: int
    """The two players who have split it between them. If no two have, the second is NOBODY."""
    holders: int
    """A bit for each player who has a stake, if only a hope."""
    spare: Annotated[list[float], 5]


class Scene:
    stakes: BySquare[Stakes]
    """By group. First, so that its rows start on cache lines."""
    moment: int
    """One more than `Game.changes` while the deeds are as in the game, and 0 once others are supposed."""
    is_surveyed: bool
    surveyed_players: int
    surveyed_houses: int
    surveyed_hotels: int
    mover: int
    """The player who throws next, or the first after them who is still in."""
    dealer: int
    """The player whose turn is under way, and who may still trade in it. Between turns, NOBODY."""
    houses: int
    hotels: int
    unsold: float
    chances: Chances
    held: ByHolder[int]
    all_traits: Wide
    others: Narrow
    verdict: Narrow
    seats: ByHolder[Seat]
    plots: BySquare[Plot]
    full_count: int
    full: BySquare[FullGroup]
    """From the best return on building down."""


scene_of = scratch(Scene)


@outlined
def look(game: Game) -> Scene:
    """The table as it stands, once the mover has thrown."""
    scene = scene_of(game)
    scene.mover, scene.dealer = seated_after(game, game.mover, 1), NOBODY
    for me in range(game.player_count):
        seat, player = scene.seats[me], game.players[me]
        seat.cash, seat.is_in, seat.jail_cards = player.cash, not player.bankrupt, player.jail_cards
        seat.state = game.square_count + player.jail_tries if player.in_jail else player.at
    if scene.moment != game.changes + 1:
        scene.moment, scene.is_surveyed = game.changes + 1, False
        scene.houses, scene.hotels = game.houses, game.hotels
        for index in range(game.deed_count):
            square, plot = game.squares[game.deeds[index]], scene.plots[game.deeds[index]]
            plot.owner, plot.houses, plot.mortgaged = square.owner, square.houses, square.mortgaged
    return scene


@jitable
def look_mid_turn(game: Game) -> Scene:
    scene = look(game)
    scene.dealer = game.mover
    return scene


@jitable
def altered(scene: Scene, position: int) -> Plot:
    scene.moment, scene.is_surveyed = 0, False
    return scene.plots[position]


@jitable
def suppose_bought(scene: Scene, buyer: int, position: int, price: float) -> None:
    altered(scene, position).owner = buyer
    scene.seats[buyer].cash -= price


@jitable
def suppose_houses(scene: Scene, position: int, change: int) -> None:
    """With nothing paid or refunded."""
    plot = altered(scene, position)
    scene.houses += plot.houses % HOTEL - (plot.houses + change) % HOTEL
    scene.hotels += plot.houses // HOTEL - (plot.houses + change) // HOTEL
    plot.houses += change


@outlined
def suppose_traded(game: Game, scene: Scene, offer: Offer) -> None:
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        suppose_bought(scene, offer.takers[index], offer.deeds[index], square.mortgaged * interest(square))
    for me in range(game.player_count):
        scene.seats[me].cash += offer.cash[me]
        scene.seats[me].jail_cards += offer.jail_cards[me]


@outlined
def suppose_paid(game: Game, scene: Scene, me: int, creditor: int, amount: int) -> None:
    """Cash can go below 0, for what is still to be raised. If it can't be, the creditor takes everything."""
    seat, heir = scene.seats[me], scene.seats[creditor]
    if amount <= seat.cash + game.players[me].collateral:
        seat.cash, heir.cash = seat.cash - amount, heir.cash + amount
        return
    seat.is_in, heir.cash = False, heir.cash + seat.cash
    for index in range(game.deed_count):
        position = game.deeds[index]
        if scene.plots[position].owner == me:
            plot = altered(scene, position)
            heir.cash += plot.houses * (game.squares[position].house_cost // 2)
            suppose_houses(scene, position, -plot.houses)
            plot.owner, plot.mortgaged = creditor, plot.mortgaged and creditor != BANK


@outlined
def after_throw(game: Game, me: int, total: int, fine: int) -> Scene:
    """The player moves by so much, having paid any fine. Nobody has yet decided anything about it."""
    scene = look_mid_turn(game)
    scene.seats[me].cash -= fine
    _arrive(game, scene, me, game.players[me].at + total, total, 1)
    return scene


@jitable
def in_jail(game: Game, me: int, misses: int) -> Scene:
    scene = look_mid_turn(game)
    scene.seats[me].state = game.square_count + misses
    return scene


@outlined
def after_card(game: Game, me: int, card: Card) -> Scene:
    scene, at = look_mid_turn(game), game.players[me].at
    if card.action == record.JAIL:
        scene.seats[me].state = game.square_count
    elif card.action == record.JAIL_FREE:
        scene.seats[me].jail_cards += 1
    elif card.action <= record.STEP:
        target = card.target + (at if card.action == record.STEP else 0)
        if card.action == record.NEAREST:
            here = game.squares[at]
            target = here.next_railroad if card.target == record.RAILROAD else here.next_utility
        if target < 0:
            target %= game.square_count
        elif target <= at and (card.action == record.ADVANCE or card.action == record.NEAREST):
            target += game.square_count
        _arrive(game, scene, me, target, game.longest_throw // 2 + 1, card.rent_multiplier)
    elif card.action == record.REPAIRS:
        suppose_paid(game, scene, me, BANK, repairs(game, me, card))
    elif card.action < record.REDRAW:
        each = game.alive - 1 if card.action >= record.PAY_EACH else 1
        collects = card.action == record.COLLECT or card.action == record.COLLECT_EACH
        suppose_paid(game, scene, me, BANK, each * (-card.amount if collects else card.amount))
    return scene


@outlined
def _arrive(game: Game, scene: Scene, me: int, position: int, pips: int, multiplier: int) -> None:
    """A position past the last square is a lap on. A deed that is for sale is bought, if it can be."""
    seat = scene.seats[me]
    while position >= game.square_count:
        position, seat.cash = position - game.square_count, seat.cash + game.rules.salary
    seat.state, square = position, game.squares[position]
    if square.kind <= record.UTILITY and square.owner == BANK:
        if square.price <= seat.cash + game.players[me].collateral // 2:
            suppose_bought(scene, me, position, square.price)
    elif square.kind <= record.UTILITY and square.owner != me:
        if game.rules.rent_in_jail or not game.players[square.owner].in_jail:
            rent = square.rent * multiplier * (pips if square.kind == record.UTILITY else 1)
            suppose_paid(game, scene, me, square.owner, rent)
    elif square.kind == record.TAX:
        suppose_paid(game, scene, me, BANK, square.price)
    elif square.kind == record.GO_TO_JAIL:
        seat.state = game.square_count
    elif square.kind == record.FREE_PARKING:
        seat.cash += game.players[POT].cash
