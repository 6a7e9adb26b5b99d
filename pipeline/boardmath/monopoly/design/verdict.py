"""Which of the designer's goals a board misses, for whom, and why."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from boardmath.core.words import listed
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design.comparison import Comparison
from boardmath.monopoly.design.goals import (
    EVEN_ENOUGH,
    MAX_ROUNDS,
    NEAR_ENOUGH,
    evened_out,
    evens_wins,
    wanted_length,
)
from boardmath.monopoly.design.levers import MOST_FACTORS, Change, Levers, named
from boardmath.monopoly.design.panel import panel
from boardmath.monopoly.design.payback import Payback
from boardmath.monopoly.design.trial import CHOOSING, try_out
from boardmath.monopoly.exact.income import FAR_FETCHED


def why_fixed(board: Board) -> str | None:
    """Why no figure of the board may change, if none may."""
    goals = board.balance
    if not goals.may_change:
        return "'May change' (`may_change`) is none"
    if Levers(board).changes:
        return None
    allowed = named(*goals.may_change)
    return f"only {allowed} may change, and the board has none that are in use, above 0 and unlocked"


def doubts(board: Board) -> Iterator[str]:
    """Goals that no sensible board near this one meets."""
    goals, (wanted, unit) = board.balance, wanted_length(board.balance)
    paybacks = [turns for turns in Payback(Levers(board)).turns().values() if turns]
    if goals.target_payback and evened_out(goals) == "payback" and paybacks:
        usual = float(np.median(paybacks))
        if not 1 / FAR_FETCHED < usual / goals.target_payback < FAR_FETCHED:
            yield (
                f"a payback of {goals.target_payback:g} turns is far from this board's {usual:.0f}: "
                f"it takes about {usual / goals.target_payback:.2g} times the rents"
            )
    if wanted:
        length = try_out(board, 100, CHOOSING).median_length(unit)[0]
        if length and not 1 / FAR_FETCHED < length / wanted < FAR_FETCHED:
            yield f"a game of {wanted:,} {unit} is far from this board's, which lasts about {length:,.0f}"


def missed_goals(comparison: Comparison) -> Iterator[str]:
    goals = comparison.own[0].board.balance
    if evens_wins(comparison.own[0].board):
        yield from _uneven_wins(comparison)
    if evened_out(goals) != "payback":
        yield from _traps(comparison)
    elif turns := [new for _, new in comparison.paybacks.values() if new]:
        aim = goals.target_payback or float(np.sqrt(min(turns) * max(turns)))
        if max(abs(each / aim - 1) for each in turns) > NEAR_ENOUGH:
            yield f"the groups pay back in {min(turns):.1f} to {max(turns):.1f} turns, not all in {aim:.3g}"
    yield from _wrong_length(comparison)


def _uneven_wins(comparison: Comparison) -> Iterator[str]:
    """The worst first. Within the tolerance means at every table."""
    spreads = {company.name: after.spread() for company, (_, after) in comparison.trials.items()}
    if unknown := [name for name, spread in spreads.items() if spread is None]:
        yield f"too few groups are completed among {listed(unknown)} for them to be compared"
    over = [(each, name) for name, each in spreads.items() if each and round(each.value, 3) > EVEN_ENOUGH]
    for is_sure, are in (True, "are"), (False, "may be"):
        worst = sorted((each for each in over if (each[0].low > EVEN_ENOUGH) == is_sure), reverse=True)
        if worst:
            tables = listed(f"{name} ({100 * spread.value:.1f})" for spread, name in worst)
            yield f"the groups' win rates {are} over {100 * EVEN_ENOUGH:.0f} points apart among {tables}"


def _traps(comparison: Comparison) -> Iterator[str]:
    payback = Payback(Levers(comparison.own[0].board))
    groups = list(compress(comparison.paybacks, payback.earning))
    turns = np.log([comparison.paybacks[each][1] or np.inf for each in groups])
    for group in compress(groups, turns > payback.ceilings(turns) if groups else []):
        old, new = comparison.paybacks[group]
        yield f"{group} now takes {new or np.inf:,.0f} turns to pay back, where it took {old:,.0f}"


def _wrong_length(comparison: Comparison) -> Iterator[str]:
    before, after = comparison.own
    goals, company = before.board.balance, next(iter(comparison.trials)).name
    (wanted, unit), cap = wanted_length(goals), goals.most_unfinished
    if wanted and (length := after.median_length(unit)[0]) is None:
        yield f"most games among {company} never end"
    elif wanted and length and abs(length / wanted - 1) > NEAR_ENOUGH:
        yield f"the median game among {company} lasts {length:,.0f} {unit}, not {wanted:,}"
    elif not wanted and evens_wins(before.board) and (cap is None or before.unfinished().value <= cap):
        yield from _moved_length(comparison)
    if cap is not None and (share := after.unfinished().value) > cap:
        yield f"{share:.2%} of games among {company} never end, which is over {cap:.2%}"


def _moved_length(comparison: Comparison) -> Iterator[str]:
    moved = []
    for company, pair in comparison.trials.items():
        old, new = (trial.median_length("rounds")[0] for trial in pair)
        if old and abs((new or MAX_ROUNDS) - old) > NEAR_ENOUGH * old:
            moved.append(f"{company.name} ({old:,.0f} rounds to {f'{new:,.0f}' if new else 'no end'})")
    if moved:
        yield f"the median game's length moves by over {NEAR_ENOUGH:.0%} among {listed(moved)}"


def obstacles(before: Board, after: Board) -> Iterator[str]:
    """What kept the search from going further."""
    levers, goals = Levers(before), before.balance
    made = levers.made(after)
    spent = list(compress(levers.changes, abs(made) > 0.88 * levers.reach))
    for lever in dict.fromkeys(change.lever for change in spent):
        groups = listed((each.group for each in spent if each.lever == lever and each.group), most=4)
        yield f"{Change(lever, groups).words()} can't move further than a factor of {MOST_FACTORS[lever]:g}"
    if levers.changes and not spent and len(panel(before)) == 1:
        yield "further changes brought it no nearer"
    if len(panel(before)) > 1:
        yield "the strategies value the groups differently, so what evens one table unsettles another"
    if goals.locked:
        yield f"{listed(goals.locked, most=6)} {'is' if len(goals.locked) == 1 else 'are'} locked"
    if fixed := [lever for lever in LEVERS if lever not in goals.may_change]:
        yield f"{named(*fixed)} may not change"
    if evened_out(goals) != "nothing" and levers.disorder(made).max(initial=-1) > -0.02:
        yield "the figures must be round, and rise from the cheapest group to the dearest"
    yield "the layout, the cards, the railroads and the utilities are never changed"


def shortfall(comparison: Comparison, is_cut_short: bool = False) -> str | None:
    before, after = (trial.board for trial in comparison.own)
    if not (missed := "; and ".join(missed_goals(comparison))):
        return None
    if why_fixed(before):
        return f"As it is, {missed}."
    if is_cut_short and after == before:
        return f"The search was stopped before it had found a better board. As it is, {missed}."
    if is_cut_short:
        return f"The search was stopped early. This is the best board that it had found, but {missed}."
    reasons = "; ".join(obstacles(before, after))
    spreads = (trial.spread() for _, trial in comparison.trials.values() if evens_wins(before))
    is_rough = any(each is None or each.high - each.low > 2 * EVEN_ENOUGH for each in spreads)
    more = " These games are too few for sure figures, so try a larger --effort." * is_rough
    return f"This is the closest board found, but {missed}. What held it back: {reasons}.{more}"
