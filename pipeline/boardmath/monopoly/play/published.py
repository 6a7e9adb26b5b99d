"""The simulated figures of "Efficient Frontier Trade Theory", beside ours."""

import math
from typing import Any

import polars as pl

from boardmath.core.intervals import Z
from boardmath.core.reproductions import Figure, printed_to, side_by_side
from boardmath.core.sources import FRONTIER_THEORY
from boardmath.monopoly.play.config.study import Study
from boardmath.monopoly.play.config.tournament import Tournament

_TOURNAMENT = {"growth": 0.309, "npv": 0.276, "trading": 0.249, "no-trade": 0.092}
_BROWN_TRAP = {"without": 0.618, "given": 0.581}
_BROWN_TRAP_GAMES = 5000


def tournament_figures(tournament: Tournament, wins: pl.LazyFrame) -> pl.DataFrame:
    """The article gives an unfinished game to nobody, so its rates are set beside our outright ones."""
    outright = {name: pl.col(f"outright_{name}") for name in ("win_rate", "ci_low", "ci_high")}
    rows = wins.with_columns(**outright).collect().sort("win_rate", descending=True, maintain_order=True)
    note = (
        f"Our order is {', '.join(rows['strategy'])}; the article's is {', '.join(_TOURNAMENT)}. "
        "It gives only an outline of each strategy and no game count, so ours are different players. "
        "Seats are shuffled. As in the article, only outright wins count: "
        f"a game still going after {tournament.max_rounds} rounds is nobody's."
    )
    ours = {row["strategy"]: row for row in rows.to_dicts()}
    return side_by_side(
        simulated_figure(f"tournament: win rate of {name}", published, ours[name], _margin(ours[name]), note)
        for name, published in _TOURNAMENT.items()
    )


def brown_trap_figures(study: Study, trap: pl.LazyFrame) -> pl.DataFrame:
    ours = {row["holding"]: row for row in trap.filter(pl.col("reserve") == "fixed").collect().to_dicts()}
    without, given = ours["without"], ours["given"]
    note = (
        "The article doesn't say what the opponents hold. In our games every player has "
        f"${without['cash']:,} and a fixed $150 reserve, and nobody trades. "
        f"The opponents hold {without['rivals'].replace(', ', ' and ')}. Being given the browns changes the "
        f"win rate by {100 * given['win_change']:+.1f} points, and buying them at their printed price by "
        f"{100 * ours['bought']['win_change']:+.1f}."
    )
    errors = {key: Z * math.sqrt(p * (1 - p) / _BROWN_TRAP_GAMES) for key, p in _BROWN_TRAP.items()}
    change = given | {"win_rate": given["win_change"]}
    change |= {"ci_low": given["win_change_ci_low"], "ci_high": given["win_change_ci_high"]}
    compared = [
        ("win rate without browns", _BROWN_TRAP["without"], without, errors["without"]),
        ("win rate with browns", _BROWN_TRAP["given"], given, errors["given"]),
        ("change in win rate from owning browns", round(_BROWN_TRAP["given"] - _BROWN_TRAP["without"], 3),
         change, math.hypot(*errors.values())),
    ]  # fmt: skip
    return side_by_side(
        simulated_figure(f"brown trap: {name}", published, row, math.hypot(error, _margin(row)), note)
        for name, published, row, error in compared
    )


def _margin(row: dict[str, Any]) -> float:
    return float(row["ci_high"] - row["ci_low"]) / 2


def simulated_figure(name: str, published: float, row: dict[str, Any], error: float, note: str) -> Figure:
    """A simulated figure agrees if it is within sampling error and rounding."""
    tolerance = error + printed_to(3)
    return Figure(
        FRONTIER_THEORY, name, published, row["win_rate"], tolerance,
        status="reproduced" if abs(published - row["win_rate"]) <= tolerance else "differs",
        note=note, ci_low=row["ci_low"], ci_high=row["ci_high"], games=row["games"], seed=row["seed"],
    )  # fmt: skip
