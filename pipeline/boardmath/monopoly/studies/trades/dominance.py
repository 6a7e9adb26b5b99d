"""Frontier dominance: which exchanges of deeds the article's test rules out before any is valued."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.studies.trades.appraiser import Appraiser, parties

LEAST_GAIN = 0.02
"""A pooled frontier must rise by this share to count as higher."""


def undominated(appraiser: Appraiser, state: GameState, exchanges: Sequence[tuple[str, Deal]]) -> list[Deal]:
    """The exchanges that not trading doesn't dominate. Each is given with its kind.

    Cash can move freely between the parties, so their frontiers are pooled: the most EPT that they can reach
    together with their cash now, and with no limit on cash. An exchange is dominated if it raises neither
    above what they reach apart or, unless it is a sale, above what they reach by moving cash alone. So is one
    among all the players, as there is nobody left to gain from.
    """
    reach, kept = appraiser.reach, []
    apart = {each: reach.at_cash(state, each) for each in solvent(state)}
    by_cash_alone = cache(partial(_pooled, appraiser, state))
    for kind, deal in exchanges:
        traders, after = tuple(parties(state, deal)), appraiser.after(state, deal)
        if len(traders) == len(apart) or sum(after.players[each].cash for each in traders) < 0:
            continue
        old_now, old_ceiling = by_cash_alone(traders)
        if kind == "sale":
            old_now = sum(apart[each] for each in traders)
        now, ceiling = _pooled(appraiser, after, traders)
        ceiling += _prospects(appraiser.economy, state, after)
        if now > old_now * (1 + LEAST_GAIN) or ceiling > old_ceiling * (1 + LEAST_GAIN):
            kept.append(deal)
    return kept


def _pooled(appraiser: Appraiser, state: GameState, traders: Sequence[int]) -> tuple[float, float]:
    """The traders' best total EPT with their cash shared, and with unlimited cash."""
    frontiers = [appraiser.reach.of(state, each) for each in traders]
    cash = [state.players[each].cash for each in traders]
    # Each may spend from nothing up to all the cash: mortgages pay for building, never for deeds.
    spend = np.linspace(0, sum(cash), 41)
    best, *others = (each.ept[np.searchsorted(each.cost, spend, side="right") - 1] for each in frontiers)
    steps = np.arange(len(spend))
    left = steps[:, None] - steps
    for own in others:
        best = np.where(left >= 0, best[left] + own, 0).max(axis=1)
    as_held = sum(each.ept_at(c) for each, c in zip(frontiers, cash, strict=True) if c >= 0)
    return max(float(best[-1]), as_held), float(sum(each.ept[-1] for each in frontiers))


def _prospects(economy: Economy, before: GameState, after: GameState) -> float:
    """The ceiling of groups that one player can now finish from the bank alone, by the chance of doing so."""

    def open_to_one(state: GameState, positions: Sequence[int]) -> float:
        owners = [state.owners[at] for at in positions]
        if None not in owners or len(set(owners)) != 2:
            return 0.0
        chance = len(solvent(state)) ** -owners.count(None)
        return float(chance * sum(economy.income[at][-1] for at in positions))

    moved = {economy.set_of[at] for at in economy.streets if before.owners[at] != after.owners[at]}
    groups = [economy.sets[index].positions for index in sorted(moved)]
    return sum(open_to_one(after, each) - open_to_one(before, each) for each in groups)
