"""Owning deeds: rents, mortgages and what a player is worth."""

import numpy as np

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine import events, record
from boardmath.monopoly.engine.record import (
    BANK,
    NEVER,
    NOBODY,
    NOWHERE,
    STREET,
    Estate,
    Game,
    Group,
    Offer,
    Square,
)


@jitable
def transfer(game: Game, payer: int, payee: int, amount: int, reason: int) -> None:
    """Moves money that the payer has."""
    game.players[payer].cash -= amount
    game.players[payee].cash += amount
    game.stirred |= game.players[payee].cash >= game.players[payee].idle_below
    events.note(game, reason, payer, payee, amount)


@jitable
def deal_with_bank(game: Game, me: int, income: int, reason: int, position: int) -> None:
    game.players[me].cash += income
    game.players[BANK].cash -= income
    events.note(game, reason, me, position, abs(income))


@jitable
def seated_after(game: Game, me: int, places: int) -> int:
    seat = game.players[np.uint64(me)].seat + places
    return game.order[np.uint64(seat if seat < game.player_count else seat - game.player_count)]


@inlined
def places_of(group: Group) -> range:
    """In `Game.deeds`."""
    return range(group.first, group.first + group.count)


@jitable
def is_monopoly(group: Group, me: int) -> bool:
    return (group.kind == STREET) & (group.held[me] == group.count)


@inlined
def estate_of(game: Game, me: int) -> Estate:
    estate = game.estates[me]
    if not estate.is_current:
        _list_estate(game, me, estate)
    return estate


@outlined
def _list_estate(game: Game, me: int, estate: Estate) -> None:
    """Every candidate is written down, and overwritten unless it counts: that is quicker than branching."""
    deeds = groups = 0
    for index in range(game.deed_count):
        square = game.squares[game.deeds[index]]
        estate.loose[deeds] = game.deeds[index]
        deeds += (square.owner == me) & (not is_monopoly(game.groups[square.group], me))
    for index in range(game.color_count):
        estate.groups[groups] = index
        groups += is_monopoly(game.groups[index], me)
    estate.loose_count, estate.is_current = deeds, True


@jitable
def _drop_deed(estate: Estate, position: int, must_relist: bool) -> None:
    estate.version += 1
    estate.is_current &= not must_relist
    kept = 0
    for index in range(estate.loose_count if estate.is_current else 0):
        estate.loose[kept] = deed = estate.loose[index]
        kept += deed != position
    estate.loose_count = kept


@jitable
def _file_deed(game: Game, estate: Estate, position: int, must_relist: bool) -> None:
    estate.version += 1
    estate.is_current &= not must_relist
    if estate.is_current:
        index = estate.loose_count
        while index and game.squares[estate.loose[index - 1]].place > game.squares[position].place:
            estate.loose[index] = estate.loose[index - 1]
            index -= 1
        estate.loose[index], estate.loose_count = position, estate.loose_count + 1


@jitable
def update_rent(game: Game, square: Square) -> None:
    """Rents are worked out when they change, which is far rarer than landing."""
    game.changes += 1
    if square.owner == BANK:
        square.rent, square.ept, square.eventful = 0, 0.0, True
        return
    group = game.groups[square.group]
    held = group.held[square.owner]
    # A street's levels are: single, in a full group, then by houses.
    level = held - 1 if square.kind != STREET else 1 + square.houses if held == group.count else 0
    square.rent = 0 if square.mortgaged else game.rents[square.scale + level]
    needs_throw = square.kind == record.UTILITY and game.rules.utility_fresh_roll
    square.eventful = needs_throw or not game.rules.rent_in_jail
    before, square.ept = square.ept, game.epts[square.scale + level]
    if not square.mortgaged:
        game.players[square.owner].ept += square.ept - before


@inlined
def count_deed(game: Game, square: Square, change: int) -> None:
    """Adds a deed to its owner's totals, or with -1 takes it off."""
    owner, group = game.players[square.owner], game.groups[square.group]
    if square.owner == BANK:
        group.held[BANK] += change
        return
    owner.groups -= is_monopoly(group, square.owner)
    group.held[square.owner] += change
    group.negotiable += change * owner.hears_offers
    owner.groups += is_monopoly(group, square.owner)
    if square.mortgaged:
        owner.mortgages += change
        owner.debt += change * mortgage_value(square)
        group.mortgages += change
    else:
        owner.ept += change * square.ept
        owner.collateral += change * mortgage_value(square)
    may_act = (owner.groups | owner.mortgages) != 0
    owner.idle_below, game.stirred = 0 if may_act else NEVER, game.stirred | may_act


@outlined
def hand_over(game: Game, position: int, taker: int) -> None:
    """Gives an unbuilt deed a new owner. The bank cancels any mortgage."""
    square = game.squares[position]
    group = game.groups[square.group]
    was_monopoly = is_monopoly(group, square.owner) & (square.owner != BANK)
    giver = square.owner
    count_deed(game, square, -1)
    if square.owner != BANK and taker != BANK:
        game.receivers |= 1 << taker
        square.interest_paid_on = game.turns
    square.owner, square.mortgaged = taker, square.mortgaged and taker != BANK
    count_deed(game, square, 1)
    _drop_deed(game.estates[giver], position, was_monopoly | (giver == BANK))
    _file_deed(game, game.estates[taker], position, is_monopoly(group, taker) | (taker == BANK))
    if was_monopoly | is_monopoly(group, taker) | (group.kind != STREET):
        for index in places_of(group):
            update_rent(game, game.squares[game.deeds[index]])
    else:
        update_rent(game, square)
    events.note(game, events.DEED, taker, position, 0)
    if taker != BANK:
        _take_notice(game, square.group, taker)


@jitable
def _take_notice(game: Game, group_index: int, taker: int) -> None:
    group, player = game.groups[group_index], game.players[taker]
    game.last_deal = game.rounds
    if group.kind == STREET and group.held[BANK] == 0:
        for each in range(game.player_count):
            game.players[each].quiet_until *= not game.players[each].makes_offers
    if is_monopoly(group, taker) and player.first_group == NOWHERE and game.alive > 1:
        player.first_group = group_index
        if game.first_builder == NOBODY:
            game.first_builder = taker


@jitable
def mortgage_value(square: Square) -> int:
    return square.price // 2


@jitable
def interest(square: Square) -> int:
    """Ten percent, rounded up."""
    return (mortgage_value(square) + 9) // 10


@jitable
def interest_due(game: Game, offer: Offer, taker: int) -> int:
    """On the mortgages that a player takes over in a trade."""
    due = 0
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        due += interest(square) if square.mortgaged and offer.takers[index] == taker else 0
    return due


@jitable
def lifting_cost(game: Game, square: Square) -> int:
    """Whoever takes over a mortgage pays its interest at once, and not again if they lift it in that turn."""
    return mortgage_value(square) + (0 if square.interest_paid_on == game.turns else interest(square))


@jitable
def can_mortgage(game: Game, me: int, square: Square) -> bool:
    return square.owner == me and not square.mortgaged and game.groups[square.group].houses == 0


@jitable
def can_lift(game: Game, me: int, square: Square) -> bool:
    return square.owner == me and square.mortgaged and lifting_cost(game, square) <= game.players[me].cash


@jitable
def set_mortgage(game: Game, position: int, mortgaged: bool) -> None:
    square = game.squares[position]
    if mortgaged:
        deal_with_bank(game, square.owner, mortgage_value(square), events.MORTGAGE, position)
    else:
        deal_with_bank(game, square.owner, -lifting_cost(game, square), events.LIFT, position)
    count_deed(game, square, -1)
    square.mortgaged, square.interest_paid_on = mortgaged, -1
    count_deed(game, square, 1)
    update_rent(game, square)


@jitable
def raisable(game: Game, me: int) -> int:
    """Cash, plus all that selling buildings and mortgaging could add."""
    return game.players[me].cash + game.players[me].collateral


@jitable
def net_worth(game: Game, me: int) -> int:
    """Cash, deeds at their printed prices and buildings at cost, less mortgages."""
    total = game.players[me].cash - game.players[me].debt
    for index in range(game.deed_count):
        square = game.squares[game.deeds[index]]
        total += (square.owner == me) * (square.price + square.houses * square.house_cost)
    return total


@outlined
def richest(game: Game) -> int:
    """Ties go to the earlier seat."""
    found, most = NOBODY, -1
    for seat in range(game.player_count):
        me = game.order[seat]
        worth = -1 if game.players[me].bankrupt else net_worth(game, me)
        if worth > most:
            found, most = me, worth
    return found
