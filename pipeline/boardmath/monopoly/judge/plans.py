"""The plans that a player might follow with the bank: building, mortgaging to build, and lifting mortgages.

The evaluator is poor at saying how much to spend, and good at choosing among plans that spend alike. So
plans are sorted into slots by their kind and cost, and it keeps the best of each for games to judge.
"""

import math

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.record import BUILD, HOTEL, LIFT, MORTGAGE, NOWHERE, Game, Group
from boardmath.monopoly.engine.rules.buildings import build, can_build
from boardmath.monopoly.engine.rules.business import manage
from boardmath.monopoly.engine.rules.deeds import (
    estate_of,
    lifting_cost,
    mortgage_value,
    places_of,
    set_mortgage,
)
from boardmath.monopoly.evaluator.luck import chances_between_rounds
from boardmath.monopoly.judge.case import Case
from boardmath.monopoly.judge.lines import lay_out, noted_line
from boardmath.monopoly.steward.match import MAX_STEPS
from boardmath.monopoly.strategies.building import best_to_lift, deed_yield, first_purchase, lifting_all

BANDS, LIFT_BANDS = 6, 3
"""Of cost."""
USUAL, NOTHING, MOST_HOUSES, MOST_RENT, MOST_RENT_FROM_CASH, HOUSES = range(6)
HOTELS, LIFTS, SLOTS = HOUSES + BANDS, HOUSES + 2 * BANDS, HOUSES + 2 * BANDS + LIFT_BANDS
MOST_LEADS = 4
CHEAPEST = -2
"""In place of a group to build first: the cheapest houses, which empties the bank soonest."""
_ACTIONS = ((events.BUILD, BUILD), (events.MORTGAGE, MORTGAGE), (events.LIFT, LIFT))


@outlined
def list_plans(game: Game, case: Case, me: int) -> int:
    """Fills the first lines, and returns how many. The first is what the player's strategy would do."""
    for slot in range(SLOTS):
        case.lines[slot].merit = -math.inf
    _follow_strategy(game, case, me)
    _keep(game, case, me, USUAL, 0.0)
    _start(game, case)
    _keep(game, case, me, NOTHING, 0.0)
    groups = game.players[me].groups
    for lead in range(CHEAPEST if groups else 0, min(groups, MOST_LEADS) if groups > 1 else 0):
        for kind in range(2 if lead == CHEAPEST else 4):
            _build_on(game, case, me, lead, HOTEL - 1 + kind // 2, kind % 2 == 1)
    _lift(game, case, me)
    return _close_up(case)


@outlined
def _start(game: Game, case: Case) -> None:
    lay_out(game, case)
    case.draft.count = 0


@outlined
def _follow_strategy(game: Game, case: Case, me: int) -> None:
    _start(game, case)
    game.logging = game.is_question = True
    manage(game, me)
    game.logging = game.is_question = False
    steps, count = case.draft.steps, 0
    for index in range(game.event_count):
        for kind, action in _ACTIONS:
            if game.events[index].kind == kind and count < MAX_STEPS:
                steps[count].action, steps[count].position = action, game.events[index].subject
                count += 1
    _start(game, case)
    for index in range(count):
        _take(game, case, steps[index].action, steps[index].position)


@outlined
def _take(game: Game, case: Case, action: int, position: int) -> None:
    step = case.draft.steps[case.draft.count]
    step.action, step.position, case.draft.count = action, position, case.draft.count + 1
    if action == BUILD:
        build(game, position, game.squares[position].house_cost)
    else:
        set_mortgage(game, position, action == MORTGAGE)


@outlined
def _keep(game: Game, case: Case, me: int, slot: int, merit: float) -> None:
    if merit > case.lines[slot].merit:
        line = noted_line(game, case, slot)
        line.builder, line.has_built, line.merit, line.layout = me, True, merit, 0
        copy_record(line.move, case.draft)
        for place in range(game.deed_count):
            square = game.squares[game.deeds[place]]
            line.layout = (line.layout * 1_000_003 + 2 * square.houses + square.mortgaged) % (2**40 - 87)


@outlined
def _spare(game: Game, me: int) -> tuple[int, int]:
    """What mortgaging the deeds outside full groups would raise, and the one that earns least."""
    estate, loans, worst, least = estate_of(game, me), 0, NOWHERE, math.inf
    for index in range(estate.loose_count):
        square = game.squares[estate.loose[index]]
        loans += (not square.mortgaged) * mortgage_value(square)
        if not square.mortgaged and mortgage_value(square) and deed_yield(square) < least:
            worst, least = int(estate.loose[index]), deed_yield(square)
    return loans, worst


@outlined
def _build_on(game: Game, case: Case, me: int, lead: int, top: int, borrows: bool) -> None:
    """Builds up to `top` for as long as the money lasts. Each purchase on the way ends a plan."""
    _start(game, case)
    player, houses, hotels, ept = game.players[me], game.houses, game.hotels, game.players[me].ept
    means = player.cash + _spare(game, me)[0]
    while case.draft.count < MAX_STEPS - 1:
        action, position, cost = _next_purchase(
            game, me, lead, top, player.cash + borrows * _spare(game, me)[0]
        )
        if position == NOWHERE:
            return
        if cost > player.cash:
            _take(game, case, MORTGAGE, _spare(game, me)[1])
            continue
        _take(game, case, action, position)
        chance, left = chances_between_rounds(game)[me], player.cash + _spare(game, me)[0]
        band = min(BANDS - 1, BANDS * (means - left) // max(1, means))
        if player.ept > ept:
            _keep(game, case, me, (HOUSES if game.hotels == hotels else HOTELS) + band, chance)
            _keep(game, case, me, MOST_RENT if borrows else MOST_RENT_FROM_CASH, player.ept)
        if game.houses < min(houses, HOTEL - 1):
            _keep(game, case, me, MOST_HOUSES, chance - game.houses)


@outlined
def _next_purchase(game: Game, me: int, lead: int, top: int, budget: int) -> tuple[int, int, int]:
    """In the group that earns most for the money. Their group number `lead` first gets three houses."""
    best, most = (BUILD, NOWHERE, 0), -math.inf
    for each in range(game.players[me].groups):
        group = game.groups[estate_of(game, me).groups[each]]
        if group.level >= top:
            continue
        action, position, cost = first_purchase(game, group)
        if cost <= budget and (action == LIFT or can_build(game, me, game.squares[position])):
            merit = -float(cost) if lead == CHEAPEST else _best_yield(game, group, top, budget)
            merit = math.inf if each == lead and group.level < 3 else merit
            if merit > most:
                best, most = (action, int(position), cost), merit
    return best


@jitable
def _best_yield(game: Game, group: Group, top: int, budget: int) -> float:
    """EPT for each unit of money, at the best level that the budget reaches, or else at the next."""
    lifting, now, best = lifting_all(game, group)[0], 0.0, 0.0
    for index in places_of(group):
        square = game.squares[game.deeds[index]]
        now += square.ept * (not square.mortgaged)
    for level in range(group.level + 1, top + 1):
        cost = lifting + group.level_cost * (level - group.houses / group.count)
        if cost <= budget or level == group.level + 1:
            best = max(best, (group.built_ept[level] - now) / max(1.0, cost))
    return best


@outlined
def _lift(game: Game, case: Case, me: int) -> None:
    """Each mortgage alone, and then the best earners in turn: at once, and after the usual building."""
    for place in range(game.deed_count):
        position = game.deeds[place]
        if case.position.owners[position] == me and case.position.mortgaged[position]:
            _start(game, case)
            _try_lifting(game, case, me, int(position))
    for builds_first in range(2):
        _start(game, case)
        usual = case.lines[USUAL].move
        for index in range(usual.count * builds_first):
            if usual.steps[index].action == MORTGAGE:
                return
            _take(game, case, usual.steps[index].action, usual.steps[index].position)
        while game.players[me].mortgages and _try_lifting(game, case, me, best_to_lift(game, me)):
            pass


@outlined
def _try_lifting(game: Game, case: Case, me: int, position: int) -> bool:
    cash = case.position.cash[me]
    if lifting_cost(game, game.squares[position]) > game.players[me].cash or case.draft.count == MAX_STEPS:
        return False
    _take(game, case, LIFT, position)
    band = min(LIFT_BANDS - 1, LIFT_BANDS * (cash - game.players[me].cash) // max(1, cash))
    _keep(game, case, me, LIFTS + band, chances_between_rounds(game)[me])
    return True


@jitable
def _close_up(case: Case) -> int:
    """Drops empty slots, and plans that come to the same as an earlier one."""
    count = 0
    for slot in range(SLOTS):
        is_new = case.lines[slot].merit > -math.inf
        for earlier in range(count):
            is_new &= case.lines[earlier].layout != case.lines[slot].layout
        if is_new:
            copy_record(case.lines[count], case.lines[slot])
            count += 1
    return count
