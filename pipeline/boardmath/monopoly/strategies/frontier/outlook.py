"""A player's standing: their share of everyone's worth, at the end of a trajectory.

Each player has a frontier F, the EPT that money m can hold up. All n of them move together, round by round:

    m += wage + (n - 1) F(m) - the sum of the rivals' F

so rent slows the payer's building, and then undoes it. In a fair game played until one player has it all,
a share of the money is a chance of winning. The constants were tuned, as
docs/methods/monopoly-strategies.md describes.
"""

from typing import Annotated

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import HOTEL, STREET, ByPlayer, Game, Group, Offer
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.strategies.appraisal import (
    Appraisal,
    Holdings,
    appraise,
    holdings_of,
    suppose,
    work_out_holdings,
)

STRIDES, ROUNDS_PER_STRIDE = 2, 4
ROUNDS_BEYOND = 5
"""The rent at the end of a trajectory counts for this many more rounds."""
RESERVE_WAGES, CUSHION_WAGES = 3, 10
"""What is kept out of building, and what anyone is worth just for being in the game, in turns' salary."""
FIRST_TARGET = 3
"""Each group is built to this level, or to its best if that is lower, before any goes further."""
CAPITAL_CHARGE = 0.02
"""The EPT that a dollar of building must earn before a group has any promise."""
PER_SHARE, ONE_SHORT, COMPLETE = 16.0, 5.0, 6.0
"""The turns of a group's promise that go with a share of it, with lacking one street, and with all of it."""
MAX_CORNERS = 24


class Outlook:
    """A player's frontier, as straight lines between corners, and the trajectory that they are on."""

    funds: float
    """All the money that they could raise now."""
    prospects: float
    """What their streets may be worth beyond that."""
    prospects_now: float
    """The same without any trade, as of this `version` of their estate."""
    version: int
    money_then: float
    ept_then: float
    count: int
    money: Annotated[list[float], MAX_CORNERS]
    ept: Annotated[list[float], MAX_CORNERS]
    slope: Annotated[list[float], MAX_CORNERS]


class Outlooks:
    of: ByPlayer[Outlook]
    after: Holdings


outlooks = scratch(Outlooks)


@jitable
def sketch(game: Game, who: int) -> None:
    _draw(game, who, holdings_of(game, who), _prospects_now(game, who))


@outlined
def sketch_after(game: Game, me: int, who: int, offer: Offer) -> None:
    appraisal, after = appraise(game, me, offer), outlooks(game).after
    work_out_holdings(game, who, offer, appraisal, after)
    prospects = _prospects_now(game, who) - _prospects_in(game, who, appraisal)
    suppose(game, offer, 1)
    prospects += _prospects_in(game, who, appraisal)
    suppose(game, offer, -1)
    _draw(game, who, after, prospects + offer.jail_cards[who] * appraisal.jail_card)
    outlooks(game).of[who].funds += offer.cash[who] - appraisal.debts[who]


@outlined
def _draw(game: Game, who: int, holdings: Holdings, prospects: float) -> None:
    """Draws a player's frontier. Below what their full groups would sell for, it falls to nothing."""
    outlook, player = outlooks(game).of[who], game.players[who]
    ept, resale = holdings.ept, 0.0
    for index in range(holdings.count):
        group = game.groups[holdings.groups[index]]
        ept += _built_ept(group)
        resale += (group.price + group.level_cost * group.houses / group.count) / 2
    outlook.funds, outlook.prospects = player.cash - player.debt + holdings.loans + resale, prospects
    outlook.count, outlook.money[0], outlook.ept[0] = 1, 0.0, 0.0
    _add_corner(outlook, resale + RESERVE_WAGES * game.wage, ept)
    if resale:
        _add_building(game, holdings, outlook)
    outlook.slope[outlook.count - 1] = 0.0


@jitable
def _prospects_now(game: Game, who: int) -> float:
    outlook = outlooks(game).of[who]
    if outlook.version != game.estates[who].version:
        outlook.version, outlook.prospects_now = game.estates[who].version, 0.0
        for index in range(game.color_count):
            outlook.prospects_now += _prospects(game.groups[index], game.groups[index].held[who])
    return outlook.prospects_now


@jitable
def _prospects_in(game: Game, who: int, appraisal: Appraisal) -> float:
    total = 0.0
    for index in range(appraisal.group_count):
        group = game.groups[appraisal.groups[index]]
        total += _prospects(group, group.held[who]) if group.kind == STREET else 0.0
    return total


@jitable
def _built_ept(group: Group) -> float:
    level = min(group.houses // group.count, HOTEL - 1)
    part = group.houses / group.count - level
    return group.built_ept[level] + part * (group.built_ept[level + 1] - group.built_ept[level])


@jitable
def _prospects(group: Group, held: int) -> float:
    """A street of an unfinished group can complete it, deny it to a rival, or be sold to one."""
    promise = group.built_ept[group.best_level] - CAPITAL_CHARGE * group.best_level * group.level_cost
    if held == group.count:
        return max(0.0, promise) * COMPLETE
    return max(0.0, promise) * (PER_SHARE * held / group.count + ONE_SHORT * (0 < held == group.count - 1))


@jitable
def _add_building(game: Game, holdings: Holdings, outlook: Outlook) -> None:
    """A corner for each level still to be built, best group first, while the bank has the houses."""
    houses = game.houses
    for stage in range(2):
        for index in range(holdings.count):
            group = game.groups[holdings.groups[index]]
            target = min(group.best_level, FIRST_TARGET)
            for level in range(max(group.houses // group.count, stage * target), HOTEL if stage else target):
                missing = min(group.count, (level + 1) * group.count - group.houses)
                houses += -missing if level < HOTEL - 1 else (HOTEL - 1) * missing
                if houses < 0 or outlook.count == MAX_CORNERS:
                    return
                part, gain = missing / group.count, group.built_ept[level + 1] - group.built_ept[level]
                _add_corner(outlook, part * group.level_cost, part * gain)


@jitable
def _add_corner(outlook: Outlook, cost: float, gain: float) -> None:
    last, cost = outlook.count - 1, max(1.0, cost)
    outlook.money[last + 1], outlook.ept[last + 1] = outlook.money[last] + cost, outlook.ept[last] + gain
    outlook.slope[last] = gain / cost
    outlook.count += 1


@jitable
def ept_with(outlook: Outlook, money: float) -> float:
    corner = 0
    while corner + 1 < outlook.count and outlook.money[corner + 1] <= money:
        corner += 1
    return outlook.ept[corner] + outlook.slope[corner] * max(0.0, money - outlook.money[corner])


@jitable
def _follow_trajectories(game: Game) -> None:
    for who in range(game.player_count):
        outlooks(game).of[who].money_then = outlooks(game).of[who].funds
    for _ in range(STRIDES):
        rents = 0.0
        for who in range(game.player_count):
            outlook = outlooks(game).of[who]
            outlook.ept_then = ept_with(outlook, outlook.money_then)
            rents += outlook.ept_then
        for who in range(game.player_count):
            outlook = outlooks(game).of[who]
            outlook.money_then += ROUNDS_PER_STRIDE * (game.wage + game.alive * outlook.ept_then - rents)


@outlined
def standing(game: Game, me: int) -> float:
    """The player's odds, by the frontiers as last sketched: their worth over the sum of their rivals'."""
    _follow_trajectories(game)
    mine = theirs = 0.0
    for who in range(game.player_count):
        if not game.players[who].bankrupt:
            outlook = outlooks(game).of[who]
            to_come = ROUNDS_BEYOND * game.alive * outlook.ept_then + CUSHION_WAGES * game.wage
            worth = max(1.0, outlook.money_then + outlook.prospects + to_come)
            if who == me:
                mine = worth
            else:
                theirs += worth
    return mine / max(1.0, theirs)


@jitable
def standing_now(game: Game, me: int) -> float:
    for who in range(game.player_count):
        sketch(game, who)
    return standing(game, me)


@outlined
def standing_after(game: Game, me: int, offer: Offer) -> float:
    for who in range(game.player_count):
        sketch_after(game, me, who, offer)
    return standing(game, me)
