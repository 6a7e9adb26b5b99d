"""Buildings and mortgages. The frontier says what comes next, and the evaluator whether to go on."""

import math

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import HOTEL, NOWHERE, Game
from boardmath.monopoly.engine.rules.buildings import can_sell
from boardmath.monopoly.engine.rules.deeds import (
    can_mortgage,
    estate_of,
    is_monopoly,
    lifting_cost,
    mortgage_value,
    places_of,
)
from boardmath.monopoly.evaluator.scene import altered, look, suppose_houses
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.strategies import no_trade
from boardmath.monopoly.strategies.building import best_to_lift, next_step, purchase_in_view
from boardmath.monopoly.strategies.expert.judging import chance_in, chances_now, stake

HOTEL_KEENNESS = 0.1
"""As a share of that for houses. A hotel hands four houses back, which a rival may be waiting for."""
BUILDING_BIDS = (1.25, 1.5, 2.0, 3.0, 4.0)


@outlined
def build(game: Game, me: int) -> tuple[int, int]:
    """It stops where the next house would leave too little cash, or a hotel would free houses for a rival."""
    action, subject = next_step(game, me)
    if action == record.DONE:
        return action, subject
    aim = purchase_in_view(game) if action == record.MORTGAGE else subject
    square, is_my_turn = game.squares[aim], game.mover == me or game.receivers >> me & 1
    if square.houses == HOTEL - 1 and not is_my_turn:
        return record.DONE, 0  # houses may be held for long, and a look each round is enough
    if _is_worth_it(game, me, aim):
        return action, subject
    spare = best_to_lift(game, me) if is_my_turn else NOWHERE
    if action == record.BUILD and spare != NOWHERE:
        left = game.players[me].cash - lifting_cost(game, game.squares[spare])
        if left >= 3 * square.house_cost + game.players[me].style.reserve and _is_worth_it(game, me, spare):
            return record.LIFT, spare
    return record.DONE, 0


@outlined
def _is_worth_it(game: Game, me: int, position: int) -> bool:
    """Of the next building on a deed, or of lifting its mortgage.

    The chance as things stand already counts on building later, so a small fall is no reason to wait.
    """
    square, before = game.squares[position], chances_now(game, me)[me]
    cost = lifting_cost(game, square) if square.mortgaged else square.house_cost
    slack = game.players[me].style.keenness * (HOTEL_KEENNESS if square.houses == HOTEL - 1 else 1.0)
    least = before - slack * stake(before) * cost / tables_of(game).unit
    return _after_buying(game, me, me, position, cost) >= least


@outlined
def _after_buying(game: Game, me: int, buyer: int, position: int, cost: int) -> float:
    scene = look(game)
    scene.seats[buyer].cash -= cost
    if game.squares[position].mortgaged:
        altered(scene, position).mortgaged = False
    else:
        suppose_houses(scene, position, 1)
    return chance_in(game, scene, me)


@outlined
def bid_for_building(game: Game, me: int, position: int) -> int:
    """The most at which it is better to get the building than to see any other bidder get it."""
    cost, otherwise = game.squares[position].house_cost, math.inf
    for rival in range(game.player_count):
        wish = game.wishes[rival]
        if rival != me and wish != NOWHERE:
            otherwise = min(otherwise, _after_buying(game, me, rival, wish, game.squares[wish].house_cost))
    limit = cost
    for times in BUILDING_BIDS:
        if _after_buying(game, me, me, position, int(times * cost)) <= otherwise:
            break
        limit = int(times * cost)
    return limit


@outlined
def raise_cash(game: Game, me: int) -> tuple[int, int]:
    """Loose deeds go first. Among full groups, whatever costs the least chance for each dollar."""
    action, chosen = no_trade.raise_cash(game, me)
    player = game.players[me]
    if action == record.DONE or player.groups < 2:
        return action, chosen
    if not is_monopoly(game.groups[game.squares[chosen].group], me):
        return action, chosen
    before, least = chances_now(game, me)[me], math.inf
    for each in range(player.groups):
        position = _first_to_go(game, me, game.groups[estate_of(game, me).groups[each]])
        if position != NOWHERE:
            square, scene = game.squares[position], look(game)
            raised = square.house_cost // 2 if square.houses else mortgage_value(square)
            scene.seats[me].cash += raised
            if square.houses:
                suppose_houses(scene, position, -1)
            else:
                altered(scene, position).mortgaged = True
            loss = (before - chance_in(game, scene, me)) / max(1, raised)
            if loss < least:
                action, chosen, least = record.SELL if square.houses else record.MORTGAGE, position, loss
    return action, chosen


@jitable
def _first_to_go(game: Game, me: int, group: record.Group) -> int:
    """The street that would lose the least rent by a sale or a mortgage."""
    chosen, least = NOWHERE, math.inf
    for index in places_of(group):
        square = game.squares[game.deeds[index]]
        loss = square.ept - (square.houses > 0) * game.epts[square.scale + square.houses]
        if (can_sell(game, me, square) or can_mortgage(game, me, square)) and loss < least:
            chosen, least = int(game.deeds[index]), loss
    return chosen
