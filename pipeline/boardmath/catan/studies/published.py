"""Figures from games among people, beside those of games among experts."""

from typing import Any

import polars as pl

from boardmath.catan.studies.config import CatanStudy
from boardmath.catan.studies.tables import GAME_FACTS, GIFT_VALUES, SEAT_WINS
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS, Figure, Source, printed_to, published, side_by_side

SOURCES = {
    "colonist": Source(
        "Colonist.io games", "Catan-data, FINDINGS_SUMMARY.md: 41,310 games on Colonist.io",
        "https://github.com/Catan-data/dataset",
    ),
    "twosheep": Source(
        "twosheep.io games",
        "Ioana Roman's analysis of 47,000 games on twosheep.io, as summarised in chrisaacson69/Vault",
        "https://github.com/chrisaacson69/Vault",
    ),
}  # fmt: skip

_ALIKE = {*(f"wins in seat {seat}" for seat in (2, 3, 4)), "wins with Monopoly cards played: 2"}
"""We claim that experts match people in these, and in no others. The table's law tests that."""


def people_figures(
    study: CatanStudy, facts: pl.LazyFrame, seats: pl.LazyFrame, gifts: pl.LazyFrame
) -> pl.DataFrame:
    ours = {name: rest for name, *rest in facts.select("fact", "^value.*$").collect().rows()}
    for seat, *rest in seats.select("seat", "^win_rate.*$").collect().rows():
        ours[f"wins in seat {seat}"] = rest
    worths = {name: rest for name, *rest in gifts.select("gift", "^worth.*$").collect().rows()}

    def figure(row: dict[str, Any]) -> Figure:
        value, low, high = ours[row["figure"]]
        tolerance = max(high - value, value - low) + printed_to(row["decimals"])
        note = "Theirs is among people, and ours among `expert` players."
        if row["gift"]:
            worth, least, most = (100 * each for each in worths[row["gift"]])
            note += (
                f" Both are correlations. Given after the draft, {row['gift']} adds {worth:.1f} points of "
                f"win chance ({least:.1f} to {most:.1f})."
            )
        return Figure(
            SOURCES[row["source"]], row["figure"], row["published"], value, tolerance,
            status="reproduced" if row["figure"] in _ALIKE else "differs",
            note=note, ci_low=low, ci_high=high, games=study.boards * study.games, seed=study.seed,
        )  # fmt: skip

    return side_by_side(map(figure, published("catan-people.csv").to_dicts()))


RECIPE = Recipe(
    CatanStudy,
    [REPRODUCTIONS],
    people_figures,
    only="catan-games",
    reads=[GAME_FACTS, SEAT_WINS, GIFT_VALUES],
)
