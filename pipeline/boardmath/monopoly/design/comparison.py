"""A balanced board beside the original, on dice that the search never saw: what was met, and why not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import counted, listed
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design.goals import MAX_ROUNDS, TRADERS, evened_out, wanted_length
from boardmath.monopoly.design.levers import MOST_FACTORS, Change, Levers, Payback, named, total
from boardmath.monopoly.design.trial import CHOOSING, REPORTING, Measure, Trial, affordable, try_out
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
    others = () if before.rules.junior or why_fixed(before) else TRADERS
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
    wanted, unit = wanted_length(goals)
    if wanted:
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
    spent = list(compress(levers.changes, abs(made) > 0.88 * levers.reach))
    for lever in dict.fromkeys(change.lever for change in spent):
        groups = listed((each.group for each in spent if each.lever == lever and each.group), most=4)
        yield f"{Change(lever, groups).words()} can't move further than a factor of {MOST_FACTORS[lever]:g}"
    if levers.changes and not spent:
        yield "further changes brought it no nearer"
    if goals.locked:
        yield f"{listed(goals.locked, most=6)} {'is' if len(goals.locked) == 1 else 'are'} locked"
    if fixed := [lever for lever in LEVERS if lever not in goals.may_change]:
        yield f"{named(*fixed)} may not change"
    if evened_out(goals) != "nothing" and levers.disorder(made).max(initial=-1) > -0.02:
        yield "the figures must be round, and rise from the cheapest group to the dearest"
    yield "the layout, the cards, the railroads and the utilities are never changed"


def shortfall(comparison: Comparison) -> str | None:
    before, after = next(iter(comparison.trials.values()))
    if not (missed := list(missed_goals(comparison))):
        return None
    if why_fixed(before.board):
        return f"As it is, {listed(missed)}."
    reasons = "; ".join(obstacles(before.board, after.board))
    return f"This is the closest board found, but {listed(missed)}. What held it back: {reasons}."


def before_and_after(comparison: Comparison) -> Parts:
    (own, pair), *others = comparison.trials.items()
    before, after = (trial.board for trial in pair)
    if reason := why_fixed(before):
        yield f"Nothing was changed, because {reason}. You can let it change {named(*LEVERS)}."
        yield shortfall(comparison) or "The board meets its goals as it is."
    else:
        yield shortfall(comparison) or "The new board meets its goals."
        yield Heading("What changed")
        changes = list(_changes(before, after))
        yield Grid(["", "Price", "House cost", "Rents"], changes) if changes else "No street's figures."
    for rule in "salary", "starting_cash":
        if (old := getattr(before.rules, rule)) != (new := getattr(after.rules, rule)):
            yield f"The {rule.replace('_', ' ')} goes from {old:,} to {new:,}."

    def row(
        title: str, of: Callable[[Trial], Measure], spec: str, trials: Sequence[Trial] = pair
    ) -> list[str]:
        return [title, *(_shown(of(trial), spec) for trial in trials)]

    yield Heading("How it plays")
    yield Grid(
        ["", "Before", "After"],
        [
            row("Spread of first owners' win rates", Trial.spread, ".1%"),
            *(row(f"The same among {name} players", Trial.spread, ".1%", trials) for name, trials in others),
            row("Rounds in the median game", lambda trial: trial.median_length("rounds"), ",.0f"),
            row("Minutes in the median game", lambda trial: trial.median_length("minutes"), ",.0f"),
            row("Round of the first knockout", Trial.first_knockout, ",.0f"),
            row("Games that never end", Trial.unfinished, ".1%"),
        ],
    )
    if comparison.paybacks:
        yield Heading("Each group")
        wins = zip(*(trial.group_wins() for trial in pair), strict=True)
        rows = [
            [group, *(_shown(each, ".1%") for each in rates), *(f"{n:,.1f}" if n else "never" for n in turns)]
            for (group, turns), rates in zip(comparison.paybacks.items(), wins, strict=True)
        ]
        yield Grid(["", "First owner wins, before", "After", "Payback in turns, before", "After"], rows)
    goals = before.balance
    style = "" if before.rules.junior else f" {own}"
    elsewhere = listed(f"{trials[0].games:,} among {name}" for name, trials in others)
    yield (
        f"{counted(pair[0].games, 'game')} on each board among {goals.players}{style} players"
        f"{f' ({elsewhere})' if others else ''}, seed {goals.seed}, on dice that the search never saw. "
        f"Brackets hold 95% intervals. A turn counts as {goals.seconds_per_turn:g} seconds, and a game of "
        f"{MAX_ROUNDS} rounds as never ending."
    )


def _changes(before: Board, after: Board) -> Iterator[list[str]]:
    """A group with a locked street goes by the names of its other streets."""
    levers, streets = Levers(before), before.streets()
    for group, whole in before.groups().items():
        positions = [at for at in whole if not before.balance.locks(streets[at])]
        cells = []
        for columns in levers.columns.values():
            was, now = total(before, positions, columns), total(after, positions, columns)
            cells.append("" if was == now else f"{now / was - 1:+.0%}" if was else "raised")
        if any(cells):
            is_whole = len(positions) == len(whole)
            yield [group if is_whole else listed(streets[at].name for at in positions), *cells]


def _shown(figure: Measure, spec: str) -> str:
    if not figure or figure[0] is None:
        return "too few" if not figure else "never"
    value, low, high = ("never" if each is None else format(each, spec) for each in figure)
    return f"{value} ({low.removesuffix('%')} to {high})"
