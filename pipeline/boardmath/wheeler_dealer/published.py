"""The figures of "The math of Wheeler Dealer", beside ours."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import polars as pl

from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS, Figure, printed_to, published, side_by_side
from boardmath.core.sources import WHEELER_DEALER
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.tables.card import COMMODITIES
from boardmath.wheeler_dealer.tables.profit import PROFIT_DISTRIBUTION

Row = dict[str, Any]
_figure = partial(Figure, WHEELER_DEALER)

_NOT_A_PROFIT = (
    "The article reads the normal CDF at 0 as the chance of a profit. It approximates the chance of a loss, "
    "and poorly, since a turn has only two outcomes. The chance of a profit is that of a winning roll."
)


def alameda_figures(_: Exchange, commodities: pl.LazyFrame, distribution: pl.LazyFrame) -> pl.DataFrame:
    ours = {row["commodity"]: row for row in commodities.collect().to_dicts()}
    one_turn = distribution.filter(turns=1).collect()
    lines = published("wheeler-dealer.csv").to_dicts()
    figures = [figure for line in lines for figure in _line_figures(line, ours[line["commodity"]])]
    return side_by_side([*figures, *_rivals_figures(ours["Platinum"], ours["Strawberries"], one_turn)])


def _line_figures(theirs: Row, ours: Row) -> Iterator[Figure]:
    name, cdf = ours["commodity"], "normal_cdf_at_zero"
    yield _figure(f"{name}: mean profit", theirs["mean"], ours["mean"], printed_to(0))
    yield _figure(f"{name}: standard deviation", theirs["sd"], ours["sd"], printed_to(0))
    yield _figure(f"{name}: normal CDF at 0", theirs[cdf], ours[cdf], printed_to(4))
    yield _figure(
        f"{name}: chance of a profit",
        theirs[cdf],
        1 - ours["cdf_at_zero"],
        printed_to(4),
        status="corrected",
        note=_NOT_A_PROFIT,
    )


def _rivals_figures(platinum: Row, strawberries: Row, one_turn: pl.DataFrame) -> Iterator[Figure]:
    yield _figure(
        "Platinum's lead over Strawberries in the chance of a profit",
        0.0118,
        strawberries["cdf_at_zero"] - platinum["cdf_at_zero"],
        printed_to(4),
        status="differs",
        note="It holds on the article's normal curves. Platinum wins 5 rolls in 6, and Strawberries 4 in 6.",
    )
    for row, sign, theirs in (
        (platinum, -1, -17_082),
        (strawberries, -1, -20_711),
        (strawberries, 1, 120_711),
    ):
        figure = f"{row['commodity']}: mean {'plus' if sign > 0 else 'minus'} one standard deviation"
        yield _figure(figure, theirs, row["mean"] + sign * row["sd"], printed_to(0))
    yield _figure(
        "Platinum: mean plus one standard deviation",
        117_082,
        platinum["mean"] + platinum["sd"],
        printed_to(0),
        note="The article prints $117,0823, with a stray digit, and calls it the 68th percentile. "
        "On a normal curve it would be the 84th.",
    )
    for row in (platinum, strawberries):
        near = one_turn.filter(
            (pl.col("profit") - row["mean"]).abs() <= row["sd"], commodity=row["commodity"]
        )
        yield _figure(
            f"{row['commodity']}: share of turns within one standard deviation of the mean",
            0.68,
            float(near["probability"].sum()),
            printed_to(2),
            status="differs",
            note="68% holds on the article's normal curve. In play the range has every win and no loss.",
        )


RECIPE = Recipe(
    Exchange, [REPRODUCTIONS], alameda_figures, only="alameda", reads=[COMMODITIES, PROFIT_DISTRIBUTION]
)
