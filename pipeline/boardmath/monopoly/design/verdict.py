"""A balanced board beside the original, on dice that the search never saw: what was met, and why not."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boardmath.core.words import listed
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design.goals import evened_out
from boardmath.monopoly.design.levers import MOST_FACTORS, Levers
from boardmath.monopoly.design.payback import Payback
from boardmath.monopoly.design.trial import CHOOSING, REPORTING, Trial, affordable, try_out
from boardmath.monopoly.exact.income import FAR_FETCHED

EVEN_ENOUGH = 0.08
"""A spread of win rates."""
NEAR_ENOUGH = 0.1
"""A share of a length or a payback."""


@dataclass(frozen=True)
class Comparison:
    trials: dict[str, tuple[Trial, Trial]]
    """Before and after, by strategy. The designer's own is first."""
    paybacks: dict[str, tuple[float | None, float | None]]


def compare(before: Board, after: Board, effort: float = 1) -> Comparison:
    own, trials = str(before.balance.strategy), {}
    others = [] if before.rules.junior or why_fixed(before) else ["growth", "npv", "trading"]
    for strategy in dict.fromkeys([own, *others]):
        games = max(100, min(20_000, round(int(affordable(before, 2, strategy) * min(1, effort)), -2)))
        first = try_out(before, games, REPORTING, strategy)
        trials[strategy] = first, first if after == before else try_out(after, games, REPORTING, strategy)
    old, new = (Payback(Levers(board)).turns() for board in (before, after))
    return Comparison(trials, {group: (old[group], new[group]) for group in old})


def why_fixed(board: Board) -> str | None:
    """Why no figure of the board may change, if none may."""
    goals = board.balance
    if not goals.may_change:
        return "'May change' (`may_change`) is none"
    if Levers(board).changes:
        return None
    allowed = listed(lever.replace("_", " ") for lever in goals.may_change)
    return f"only the {allowed} may change, and the board has none that are in use, above 0 and unlocked"


def doubts(board: Board) -> Iterator[str]:
    """Goals that no sensible board near this one meets."""
    goals = board.balance
    paybacks = [turns for turns in Payback(Levers(board)).turns().values() if turns]
    if goals.target_payback and evened_out(goals) == "payback" and paybacks:
        usual = float(np.median(paybacks))
        if not 1 / FAR_FETCHED < usual / goals.target_payback < FAR_FETCHED:
            yield (
                f"a payback of {goals.target_payback:g} turns is far from this board's {usual:.0f}: "
                f"it takes about {usual / goals.target_payback:.2g} times the rents"
            )
    if wanted := goals.rounds or goals.minutes:
        unit, trial = "minutes" if goals.minutes else "rounds", try_out(board, 100, CHOOSING)
        length = trial.median_length(unit)[0]
        if length and not 1 / FAR_FETCHED < length / wanted < FAR_FETCHED:
            yield f"a game of {wanted:,} {unit} is far from this board's, which lasts about {length:,.0f}"


def missed_goals(comparison: Comparison) -> Iterator[str]:
    before, after = next(iter(comparison.trials.values()))
    goals = before.board.balance
    if evened_out(goals) == "wins" and len(before.board.groups()) > 1:
        if (spread := after.spread()) is None:
            yield "too few players complete a group for the groups to be compared"
        elif spread.value > EVEN_ENOUGH:
            are = "are still" if spread.low > EVEN_ENOUGH / 2 else "may still be"
            yield f"the groups' win rates {are} {100 * spread.value:.0f} points apart"
    if evened_out(goals) == "payback" and (turns := [new for _, new in comparison.paybacks.values() if new]):
        aim = goals.target_payback or float(np.sqrt(min(turns) * max(turns)))
        if max(abs(each / aim - 1) for each in turns) > NEAR_ENOUGH:
            yield f"the groups pay back in {min(turns):.1f} to {max(turns):.1f} turns, not all in {aim:.3g}"
    if wanted := goals.rounds or goals.minutes:
        unit = "minutes" if goals.minutes else "rounds"
        if (length := after.median_length(unit)[0]) is None:
            yield "most games never end"
        elif abs(length / wanted - 1) > NEAR_ENOUGH:
            yield f"the median game lasts {length:,.0f} {unit}, not {wanted:,}"
    if goals.most_unfinished is not None and (share := after.unfinished().value) > goals.most_unfinished:
        yield f"{share:.2%} of games never end, which is over {goals.most_unfinished:.2%}"


def obstacles(before: Board, after: Board) -> Iterator[str]:
    """What kept the search from going further."""
    levers, goals = Levers(before), before.balance
    made = levers.made(after)
    spent = [
        each
        for each, size, reach in zip(levers.changes, made, levers.reach, strict=True)
        if abs(size) > 0.88 * reach
    ]
    for lever in dict.fromkeys(change.lever for change in spent):
        groups = listed((each.group for each in spent if each.lever == lever and each.group), most=4)
        what = f"the {lever.replace('_', ' ')}{f' of {groups}' if groups else ''}"
        yield f"{what} can't move further than a factor of {MOST_FACTORS[lever]:g}"
    if levers.changes and not spent:
        yield "further changes brought it no nearer"
    if goals.locked:
        yield f"{listed(goals.locked, most=6)} {'is' if len(goals.locked) == 1 else 'are'} locked"
    if fixed := [lever.replace("_", " ") for lever in LEVERS if lever not in goals.may_change]:
        yield f"the {listed(fixed)} may not change"
    if evened_out(goals) != "nothing" and levers.disorder(made).max(initial=-1) > -0.02:
        yield "the figures must be round, and rise from the cheapest group to the dearest"
    yield "the layout, the cards, the railroads and the utilities are never changed"
