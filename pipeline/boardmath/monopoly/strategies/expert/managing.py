"""Buildings and mortgages. It follows a plan to its end, and then looks for another."""

import math

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import HOTEL, NOWHERE, ByPlayer, Game
from boardmath.monopoly.engine.rules.buildings import can_sell, in_stock
from boardmath.monopoly.engine.rules.deeds import (
    can_mortgage,
    estate_of,
    is_monopoly,
    lifting_cost,
    mortgage_value,
    places_of,
)
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.evaluator.scene import altered, look, suppose_houses
from boardmath.monopoly.strategies import no_trade
from boardmath.monopoly.strategies.building import (
    deed_yield,
    first_purchase,
)
from boardmath.monopoly.strategies.caution import rent_threat, reserve, spending_power
from boardmath.monopoly.strategies.expert.judging import chance_in, chances_now
from boardmath.monopoly.strategies.expert.planning import Plan, choose_plan, is_my_turn, overlooked

BUILDING_BIDS = (1.25, 1.5, 2.0, 3.0, 4.0)
TURNS_COVERED = 2
"""It lifts a loose deed's mortgage only if that leaves so many turns' rent, or it would soon borrow again."""


class Intention:
    plan: Plan
    version: int
    turns: int
    """With the estate's version, this says whose plan it still is."""
    has_built: bool


class Intentions:
    of: ByPlayer[Intention]


_intentions = scratch(Intentions)


@outlined
def build(game: Game, me: int) -> tuple[int, int]:
    player, intention = game.players[me], _intentions(game).of[me]
    plan = intention.plan
    if (intention.version, intention.turns) != (game.estates[me].version, game.turns):
        intention.version, intention.turns = game.estates[me].version, game.turns
        plan.group, intention.has_built = NOWHERE, False
    if player.groups and not _is_open(game, me, plan):
        choose_plan(game, me, plan)
    if _is_open(game, me, plan):
        intention.has_built = True
        action, position, cost = first_purchase(game, game.groups[plan.group])
        return (action, position) if cost <= player.cash else (record.MORTGAGE, _spare(game, me))
    if is_my_turn(game, me) and player.mortgages and not intention.has_built:
        spare = _best_loose_mortgage(game, me)
        if spare != NOWHERE and _is_worth_lifting(game, me, spare):
            return record.LIFT, spare
    return record.DONE, 0


@outlined
def buildings_wanted(game: Game, me: int, hotels: bool) -> int:
    plan = _intentions(game).of[me].plan
    group = game.groups[plan.group]
    last_house = (HOTEL - 1) * group.count
    return plan.houses - group.houses if hotels else min(plan.houses, last_house) - group.houses


@jitable
def _best_loose_mortgage(game: Game, me: int) -> int:
    estate, best, highest = estate_of(game, me), NOWHERE, -1.0
    for index in range(estate.loose_count):
        square = game.squares[estate.loose[index]]
        if square.mortgaged and deed_yield(square) > highest:
            best, highest = int(estate.loose[index]), deed_yield(square)
    return best


@outlined
def _is_worth_lifting(game: Game, me: int, position: int) -> bool:
    """The chance as things stand counts on lifting it later, so lifting now is given a round's rent."""
    square = game.squares[position]
    cost = lifting_cost(game, square)
    if cost + max(reserve(game, me), TURNS_COVERED * rent_threat(game, me)) > game.players[me].cash:
        return False
    before, scene = chances_now(game, me)[me], look(game)
    scene.seats[me].cash += square.ept * (game.alive - 1) - cost
    altered(scene, position).mortgaged = False
    return chance_in(game, scene, me) + overlooked(game, me, before, cost) >= before


@jitable
def _is_open(game: Game, me: int, plan: Plan) -> bool:
    if plan.group == NOWHERE:
        return False
    group = game.groups[plan.group]
    if group.houses >= plan.houses and not group.mortgages:
        return False
    action, position, cost = first_purchase(game, group)
    return cost <= spending_power(game, me) and (
        action == record.LIFT or in_stock(game, game.squares[position]) > 0
    )


@jitable
def _spare(game: Game, me: int) -> int:
    return no_trade.raise_cash(game, me)[1]


@outlined
def _after_buying(game: Game, me: int, buyer: int, position: int, cost: int) -> float:
    scene = look(game)
    scene.seats[buyer].cash -= cost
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
