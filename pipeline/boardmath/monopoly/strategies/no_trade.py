"""`no-trade` buys and builds. Its decisions are also those of any strategy that doesn't define its own.

A decision may read anything but the dice and the order of the cards. It changes only its scratch space.
"""

import math

from boardmath.core.compiled import jitable
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import BANK, NEVER, NOWHERE, Game, Offer
from boardmath.monopoly.engine.rules.buildings import can_sell
from boardmath.monopoly.engine.rules.deeds import estate_of, places_of
from boardmath.monopoly.strategies.building import deed_yield, next_step, planned_buildings
from boardmath.monopoly.strategies.caution import is_key_deed, rent_threat, reserve, spending_power

KEY_DEED_MARKUP = 1.5


def prepare(game: Game, board: Board) -> None:
    """Plain Python, run once on each new record: it fills the scratch space with tables for the board."""


@jitable
def _affordable(game: Game, me: int, position: int, price: int) -> int:
    """As much of the price as mortgages can meet. Only a key deed is worth the reserve too."""
    kept = reserve(game, me)
    if game.players[me].cash - kept >= price:
        return price
    kept *= not is_key_deed(game, position)
    return max(0, min(price, spending_power(game, me) - kept))


@jitable
def buy(game: Game, me: int, position: int) -> bool:
    """Whether to buy the deed that the player has landed on."""
    price = game.squares[position].price
    return _affordable(game, me, position, price) == price


@jitable
def bid(game: Game, me: int, position: int) -> int:
    """The most to pay for a deed at auction."""
    price = game.squares[position].price
    limit = int(price * KEY_DEED_MARKUP) if is_key_deed(game, position) else price
    return _affordable(game, me, position, limit)


@jitable
def leave_jail(game: Game, me: int) -> bool:
    """Whether to use a card or pay now: yes while a turn on the board brings in more than it costs."""
    player = game.players[me]
    if player.style.jail != record.BY_THREAT:
        return player.style.jail == record.LEAVE
    if player.jail_cards and player.jail_tries == game.rules.jail_turns - 1:
        return True  # the next miss would cost the fine
    prospects = game.wage
    if not game.rules.rent_in_jail:
        prospects += player.ept * (game.alive - 1)
    shortfall = rent_threat(game, me) - prospects
    return shortfall < 0 or shortfall < _bargains(game)


@jitable
def _bargains(game: Game) -> float:
    """What a turn's chance of buying is worth, taking a deed to be worth twice its price."""
    unsold = 0.0
    for index in range(game.group_count):
        group = game.groups[index]
        unsold += group.mean_price * group.held[BANK]
    return unsold / game.square_count


@jitable
def build(game: Game, me: int) -> tuple[int, int]:
    """The next step between two turns, after that of `game.mover`: BUILD, MORTGAGE, LIFT or SELL, and where.

    DONE ends it, with an amount: the player isn't asked again until they have that much cash, their
    property changes, or the bank runs out of houses or hotels or has them again. 0 asks after every turn.
    A player with neither a full color group nor a mortgage need not be asked at all.
    """
    return next_step(game, me)


@jitable
def buildings_wanted(game: Game, me: int, hotels: bool) -> int:
    """How many houses, or hotels, the player would buy now. It is asked when `build`'s next step is one."""
    return planned_buildings(game, me, hotels)


@jitable
def bid_for_building(game: Game, me: int, position: int) -> int:
    """The most to pay for one of the bank's last buildings, to stand on this street."""
    return min(2 * game.squares[position].house_cost, game.players[me].cash - reserve(game, me))


@jitable
def pay_percent(game: Game, me: int, position: int) -> bool:
    """Whether to pay a tax's percentage instead of its flat amount. The rules forbid adding up first.

    So it guesses: its cash, an average price for each deed, and half of that for each house.
    """
    square, deeds = game.squares[position], 0.0
    for index in range(game.group_count):
        group = game.groups[index]
        deeds += group.held[me] + (group.held[me] > 0) * group.houses / 2
    return (game.players[me].cash + deeds * game.mean_price) * square.percent < 100 * square.price


@jitable
def raise_cash(game: Game, me: int) -> tuple[int, int]:
    """What to MORTGAGE or SELL next to meet a debt: loose deeds, then bare groups, then buildings."""
    estate, chosen, least = estate_of(game, me), NOWHERE, math.inf
    for index in range(estate.loose_count):
        square = game.squares[estate.loose[index]]
        if (not square.mortgaged) & (deed_yield(square) < least):
            chosen, least = estate.loose[index], deed_yield(square)
    return (record.MORTGAGE, chosen) if chosen != NOWHERE else _raise_from_groups(game, me)


@jitable
def _raise_from_groups(game: Game, me: int) -> tuple[int, int]:
    estate, to_mortgage, to_sell = estate_of(game, me), NOWHERE, NOWHERE
    least_by_mortgage = least_by_sale = math.inf
    for each in range(game.players[me].groups):
        group = game.groups[estate.groups[each]]
        for index in places_of(group):
            position = game.deeds[index]
            square = game.squares[position]
            if group.houses:
                loss = (square.ept - game.epts[square.scale + square.houses]) / square.house_cost
                if can_sell(game, me, square) & (loss < least_by_sale):
                    to_sell, least_by_sale = position, loss
            elif (not square.mortgaged) & (deed_yield(square) < least_by_mortgage):
                to_mortgage, least_by_mortgage = position, deed_yield(square)
    if to_mortgage != NOWHERE:
        return record.MORTGAGE, to_mortgage
    return record.DONE if to_sell == NOWHERE else record.SELL, to_sell


@jitable
def accept(game: Game, me: int, offer: Offer) -> bool:
    """Whether to take part in a trade."""
    return False


@jitable
def propose(game: Game, me: int) -> int:
    """Adds offers to `game.offers`, the most wanted first, and returns the rounds until it will have more.

    An offer's `slack` is haggled away for as long as the others would still accept.
    It is asked sooner if a street changes hands in a group that the bank has sold out of.
    """
    return NEVER


@jitable
def appeal(game: Game, me: int, steps: int) -> float:
    """What it is worth to move so far, when the speed die gives a choice."""
    at = game.players[me].at
    position = (at + steps) % game.square_count
    square = game.squares[position]
    worth = float(game.rules.salary if at + steps >= game.square_count else 0)
    if square.kind <= record.UTILITY and square.owner == BANK:
        return worth + buy(game, me, position) * square.price * (4 if is_key_deed(game, position) else 1)
    if square.kind == record.TAX:
        return worth - square.price
    if square.kind == record.FREE_PARKING:
        return worth + game.players[record.POT].cash
    if square.kind == record.GO_TO_JAIL:
        return worth + rent_threat(game, me) - game.wage - game.rules.jail_fine
    return worth - (square.owner != me) * square.rent * (steps if square.kind == record.UTILITY else 1)
