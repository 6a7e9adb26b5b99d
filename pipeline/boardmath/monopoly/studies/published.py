"""The simulated figures of "Efficient Frontier Trade Theory", beside ours."""

import math
from dataclasses import replace

import polars as pl

from boardmath.core.intervals import Estimate, around, from_cells, rate_margin
from boardmath.core.reproductions import Figure, printed_to, side_by_side
from boardmath.core.sources import FRONTIER_THEORY
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables.rows import Row, row_with

_TOURNAMENT = {"growth": 0.309, "npv": 0.276, "trading": 0.249, "no-trade": 0.092}
_BROWN_TRAP = {"without": 0.618, "given": 0.581}
_BROWN_TRAP_GAMES = 5000
_SPLIT_ORANGE = {
    None: {"A": 0.261, "B": 0.513, "C": 0.226},
    "C sells New York": {"C": 0.314, "B": 0.393},
    "A sells St. James": {"A": 0.365},
    "both sell": {"B": 0.366},
}


def tournament_figures(tournament: Tournament, wins: pl.LazyFrame) -> pl.DataFrame:
    """The article gives an unfinished game to nobody, so its rates are set beside our outright ones."""
    rows = wins.collect().sort("outright_win_rate", descending=True, maintain_order=True)
    note = (
        f"Our order is {', '.join(rows['strategy'])}; the article's is {', '.join(_TOURNAMENT)}. "
        "It gives only an outline of each strategy and no game count, so ours are different players. "
        "Seats are shuffled. As in the article, only outright wins count: "
        f"a game still going after {tournament.max_rounds} rounds is nobody's."
    )
    ours = {row["strategy"]: row for row in rows.to_dicts()}
    rates = {name: from_cells(row, "outright_win_rate", "outright_ci") for name, row in ours.items()}
    return side_by_side(
        _figure(f"tournament: win rate of {name}", published, rates[name], ours[name], note)
        for name, published in _TOURNAMENT.items()
    )


def brown_trap_figures(study: Study, trap: pl.LazyFrame) -> pl.DataFrame:
    ours = {row["holding"]: row for row in trap.filter(reserve="fixed").collect().to_dicts()}
    without, given = ours["without"], ours["given"]
    note = (
        "The article doesn't say what the opponents hold. In our games every player has "
        f"${without['cash']:,} and a fixed $150 reserve, and plays `no-trade`. "
        f"The opponents hold {without['rivals'].replace(', ', ' and ')}. Being given the browns changes the "
        f"win rate by {100 * given['win_change']:+.1f} points, and buying them at their printed price by "
        f"{100 * ours['bought']['win_change']:+.1f}."
    )
    errors = {key: rate_margin(share, _BROWN_TRAP_GAMES) for key, share in _BROWN_TRAP.items()}
    lacking, owning = (
        _figure(f"brown trap: win rate {word} browns", _BROWN_TRAP[key],
                from_cells(ours[key], "win_rate", "ci"), ours[key], note, errors[key])
        for key, word in (("without", "without"), ("given", "with"))
    )  # fmt: skip
    change = _figure(
        "brown trap: change in win rate from owning browns",
        round(_BROWN_TRAP["given"] - _BROWN_TRAP["without"], 3),
        from_cells(given, "win_change", "win_change_ci"), given, note, math.hypot(*errors.values()),
    )  # fmt: skip
    return side_by_side([lacking, replace(owning, status="reproduced"), change])


def split_orange_figures(position: Position, players: pl.LazyFrame, effects: pl.LazyFrame) -> pl.DataFrame:
    settings = (
        "The article states too few of its settings for this to be repeated exactly. "
        f"Here everyone plays {position.strategy.describe()} from Go, and may buy the bank's deeds."
    )
    figures = []
    for trade, stated in _SPLIT_ORANGE.items():
        for player, published in stated.items():
            row, note = row_with(players, player=player), settings
            ours = from_cells(row, "win_rate", "ci")
            if trade is not None:
                row = row_with(effects, trade=trade, player=player)
                # It has the error of where it starts from, and that of the change.
                ours = around(row["win_rate"], ours.margin + from_cells(row, "win_change", "ci").margin, 0, 1)
                theirs = published - _SPLIT_ORANGE[None][player]
                note += f" The trade moves {player} by {100 * row['win_change']:+.1f} points here, "
                note += f"and by {100 * theirs:+.1f} there."
            name = f"split orange, {trade or 'no trade'}: win rate of {player}"
            figure = _figure(name, published, ours, row, note)
            # With the article's settings unknown we expect neither agreement nor a gap, so we claim neither.
            agrees = abs(figure.computed - published) <= figure.tolerance
            figures.append(replace(figure, status="reproduced") if agrees else figure)
    return side_by_side(figures)


def _figure(
    name: str, published: float, ours: Estimate, row: Row, note: str, their_error: float = 0.0
) -> Figure:
    """We claim that it differs. The table's law tests that against both sampling errors and the rounding."""
    tolerance = math.hypot(their_error, ours.half_width) + printed_to(3)
    return Figure(
        FRONTIER_THEORY, name, published, ours.value, tolerance, status="differs", note=note,
        ci_low=ours.low, ci_high=ours.high, games=row["games"], seed=row["seed"],
    )  # fmt: skip
