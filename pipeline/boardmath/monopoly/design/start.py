"""A rough board from which a search can set out, since far from its goals the slopes lead to dead ends."""

import math
from collections.abc import Callable

import numpy as np
from scipy.optimize import differential_evolution

from boardmath.core.markov import Floats
from boardmath.monopoly.design.aims import LENGTH, Aims
from boardmath.monopoly.design.goals import evens_wins, wanted_length, wants_an_end
from boardmath.monopoly.design.levers import MOST_FACTORS, Change, Levers
from boardmath.monopoly.design.trial import CHOOSING, affordable, try_out

_NEAR_LENGTH = 0.175
"""The logarithm of a factor on the length that small steps can make up."""


def rough_start(aims: Aims, effort: float, is_stopped: Callable[[], bool]) -> Floats:
    levers, length = aims.levers, wanted_length(aims.goals)[0]
    in_line = aims.payback.brought_into_line() if evens_wins(levers.board) else None
    sizes = aims.best_near(levers.no_change(), np.inf) if in_line is None else in_line
    # Where most games never end, small changes show no slope.
    pinch = [{"rents": 0.25, "salary": -0.25}.get(each.lever, 0) for each in levers.changes]
    for _ in range(8 * wants_an_end(aims.goals)):
        if is_stopped() or try_out(levers.rough(sizes), 100, CHOOSING).unfinished().value < 0.4:
            break
        sizes = levers.within_reach(sizes + pinch)
    return _near_length(aims, sizes, length, min(1, effort), is_stopped) if length else sizes


def other_starts(levers: Levers, sizes: Floats) -> list[Floats]:
    """With more cash to build the dear groups, and with the groups more alike.

    Players change their habits as they get richer, so no small step shows what a large one would do.
    """
    groups, figures = list(levers.members), np.log(levers.scaled(sizes).clip(min=0.5))
    means = {
        lever: [figures[own, columns].mean() for own in levers.members.values()]
        for lever, columns in levers.columns.items()
    }
    alike = np.array(
        [
            np.mean(means[lever]) - means[lever][groups.index(group)] if group else 0
            for lever, group in levers.changes
        ]
    )
    has_cash = Change("starting_cash") in levers.changes
    ways = {"starting_cash": 1} if has_cash else {"prices": -1, "house_costs": -1}
    richer = np.array([ways.get(change.lever, 0) for change in levers.changes])
    starts = (sizes + cash * richer + share * alike for cash in (0, 0.4, 0.7) for share in (0, 0.4))
    return list(np.unique([levers.within_reach(each) for each in starts], axis=0))


def _near_length(
    aims: Aims, sizes: Floats, length: int, effort: float, is_stopped: Callable[[], bool]
) -> Floats:
    """Each lever moves for all the groups at once."""
    levers, goals = aims.levers, aims.goals
    names = list(dict.fromkeys(change.lever for change in levers.changes))
    spread = np.array([[change.lever == name for name in names] for change in levers.changes], float)
    games = max(20, affordable(levers.rough(sizes), 0.06 * effort))
    # Two players have the most rounds to the minute, and games far over the goal needn't be finished.
    rounds = 3 * max(20, goals.rounds or math.ceil(30 * length / goals.seconds_per_turn))

    def moved(by: Floats) -> Floats:
        return levers.within_reach(sizes + spread @ by)

    def miss(new: Floats) -> float:
        trial = try_out(levers.rough(new), games, CHOOSING, most_rounds=rounds)
        return trial.middle(wanted_length(goals)[1], 0.25) - math.log(length)

    def badness(by: Floats) -> float:
        return (
            np.inf
            if is_stopped()
            else float(aims.badness(moved(by)[None])[0] + (miss(moved(by)) / LENGTH) ** 2)
        )

    if is_stopped() or abs(miss(sizes)) < _NEAR_LENGTH:
        return sizes
    found = differential_evolution(
        badness,
        [(-math.log(MOST_FACTORS[name]), math.log(MOST_FACTORS[name])) for name in names],
        popsize=5,
        maxiter=round(15 * effort),
        polish=False,
        x0=np.zeros(len(names)),
        seed=np.random.default_rng(goals.seed),
        callback=lambda *_, **__: is_stopped(),
    )
    return moved(found.x)
