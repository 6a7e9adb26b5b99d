"""Before and after, for the terminal and for the workbook."""

from collections.abc import Callable, Iterator, Sequence

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import counted, listed
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design.goals import MAX_ROUNDS
from boardmath.monopoly.design.levers import Levers, figures_of
from boardmath.monopoly.design.trial import Trial
from boardmath.monopoly.design.verdict import Comparison, missed_goals, obstacles, why_fixed

Figure = Sequence[float | None] | None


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
        levers = listed(lever.replace("_", " ") for lever in LEVERS)
        yield f"Nothing was changed, because {reason}. You can let it change the {levers}."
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
        title: str, of: Callable[[Trial], Figure], spec: str, trials: Sequence[Trial] = pair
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
        yield Grid(
            ["", "First owner wins, before", "After", "Payback in turns, before", "After"],
            [
                [
                    group,
                    *(_shown(each, ".1%") for each in rates),
                    *(f"{n:,.1f}" if n else "never" for n in turns),
                ]
                for (group, turns), rates in zip(comparison.paybacks.items(), wins, strict=True)
            ],
        )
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
    old, new, levers = before.streets(), after.streets(), Levers(before)
    for group, positions in before.groups().items():
        cells = []
        for columns in levers.columns.values():
            was, now = (sum(sum(figures_of(each[at])[columns]) for at in positions) for each in (old, new))
            cells.append("" if was == now else f"{now / was - 1:+.0%}" if was else "raised")
        if any(cells):
            yield [group, *cells]


def _shown(figure: Figure, spec: str) -> str:
    if not figure or figure[0] is None:
        return "too few" if not figure else "never"
    value, low, high = ("never" if each is None else format(each, spec) for each in figure)
    return f"{value} ({low.removesuffix('%')} to {high})"
