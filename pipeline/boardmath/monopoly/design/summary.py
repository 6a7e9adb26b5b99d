"""A balanced board beside the original, in words and tables."""

from collections.abc import Callable, Iterator

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import listed
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design.comparison import Comparison
from boardmath.monopoly.design.goals import EVEN_ENOUGH, MAX_ROUNDS, evens_wins
from boardmath.monopoly.design.levers import Levers, named, total
from boardmath.monopoly.design.panel import UNSEEN
from boardmath.monopoly.design.trial import Measure, Trial
from boardmath.monopoly.design.verdict import shortfall, why_fixed


def before_and_after(comparison: Comparison, is_cut_short: bool = False) -> Parts:
    before, after = (trial.board for trial in comparison.own)
    if reason := why_fixed(before):
        yield f"Nothing was changed, because {reason}. You can let it change {named(*LEVERS)}."
        yield shortfall(comparison) or "The board meets its goals as it is."
    else:
        yield shortfall(comparison, is_cut_short) or "The new board meets its goals."
        yield Heading("What changed")
        changes = list(_changes(before, after))
        yield Grid(["", "Price", "House cost", "Rents"], changes) if changes else "No street's figures."
    for rule in "salary", "starting_cash":
        if (old := getattr(before.rules, rule)) != (new := getattr(after.rules, rule)):
            cards = " Change it on any card that names it." * (rule == "salary" and _names_salary(before))
            yield f"The {rule.replace('_', ' ')} goes from {old:,} to {new:,}.{cards}"
    if len(before.groups()) > 1:
        yield from _spreads(comparison)
    yield from _own_games(comparison)
    goals = before.balance
    yield (
        f"Each game has {goals.players} players. Both boards got the same dice, from seed {goals.seed}, "
        "which the search never saw. Brackets hold 95% intervals. A turn counts as "
        f"{goals.seconds_per_turn:g} seconds, and a game of {MAX_ROUNDS} rounds as never ending."
    )


def _spreads(comparison: Comparison) -> Parts:
    yield Heading("How even the groups are")
    aim = f" The aim is {100 * EVEN_ENOUGH:.0f} or less." * evens_wins(comparison.own[0].board)
    yield (
        "A group's first owner completes it before any other group of theirs. The spread is the gap, in "
        f"points, between the groups whose first owners win most and least.{aim}"
    )
    rows = [
        [
            company.name,
            *(_shown((each := trial.spread()) and [100 * n for n in each], ".1f") for trial in pair),
            " → ".join(f"{n:,.0f}" if (n := t.median_length("rounds")[0]) else "never" for t in pair),
            f"{pair[0].games:,}",
        ]
        for company, pair in comparison.trials.items()
    ]
    yield Grid(["Among", "Spread before", "After", "Rounds", "Games"], rows)
    if UNSEEN in comparison.trials:
        yield f"The search never played {UNSEEN.name}, so they show how far the balance carries over."


def _own_games(comparison: Comparison) -> Parts:
    company, pair = next(iter(comparison.trials.items()))

    def row(title: str, of: Callable[[Trial], Measure], spec: str) -> list[str]:
        return [title, *(_shown(of(trial), spec) for trial in pair)]

    yield Heading(f"How it plays among {company.name}")
    yield Grid(
        ["", "Before", "After"],
        [
            row("Rounds in the median game", lambda trial: trial.median_length("rounds"), ",.0f"),
            row("Minutes in the median game", lambda trial: trial.median_length("minutes"), ",.0f"),
            row("Round of the first knockout", Trial.first_knockout, ",.0f"),
            row("Games that never end", Trial.unfinished, ".1%"),
        ],
    )
    if comparison.paybacks:
        yield Heading(f"Each group among {company.name}")
        wins = zip(*(trial.group_wins() for trial in pair), strict=True)
        rows = [
            [group, *(_shown(each, ".1%") for each in rates), *(f"{n:,.1f}" if n else "never" for n in turns)]
            for (group, turns), rates in zip(comparison.paybacks.items(), wins, strict=True)
        ]
        yield Grid(["", "First owner wins, before", "After", "Payback in turns, before", "After"], rows)


def _names_salary(board: Board) -> bool:
    texts = (card.text or "" for deck in board.decks.values() for card in deck if card.action == "advance")
    return any(str(board.rules.salary) in text.replace(",", "") for text in texts)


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
