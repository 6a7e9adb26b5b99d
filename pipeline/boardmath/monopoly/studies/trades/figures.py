"""The split-orange win rates of "Efficient Frontier Trade Theory", beside ours."""

from typing import Any

import polars as pl

from boardmath.core.intervals import Estimate, around, from_cells
from boardmath.core.reproductions import side_by_side
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.studies.published import simulated_figure

_PUBLISHED = {
    None: {"A": 0.261, "B": 0.513, "C": 0.226},
    "C sells New York": {"C": 0.314, "B": 0.393},
    "A sells St. James": {"A": 0.365},
    "both sell": {"B": 0.366},
}


def split_orange_figures(position: Position, players: pl.LazyFrame, effects: pl.LazyFrame) -> pl.DataFrame:
    settings = (
        "The article states too few of its settings for this to be repeated exactly. "
        f"Here everyone plays {position.strategy.describe()} from Go, and may buy the bank's deeds."
    )
    figures = []
    for trade, stated in _PUBLISHED.items():
        for player, published in stated.items():
            rows = players if trade is None else effects.filter(trade=trade)
            row, note = rows.filter(player=player).collect().row(0, named=True), settings
            if trade is not None:
                theirs = published - _PUBLISHED[None][player]
                note += f" The trade moves {player} by {100 * row['win_change']:+.1f} points here, "
                note += f"and by {100 * theirs:+.1f} there."
            ours = _win_rate(row, players.filter(player=player).collect().row(0, named=True))
            name = f"split orange, {trade or 'no trade'}: win rate of {player}"
            figures.append(simulated_figure(name, published, ours, row, note))
    return side_by_side(figures)


def _win_rate(row: dict[str, Any], as_it_stands: dict[str, Any]) -> Estimate:
    """After a trade, it has the error of where it starts from and that of the change."""
    before = from_cells(as_it_stands, "win_rate", "ci")
    if "win_change" not in row:
        return before
    return around(row["win_rate"], before.margin + from_cells(row, "win_change", "ci").margin, 0, 1)
