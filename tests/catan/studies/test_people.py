"""The claims about where experts play as people do."""

import polars as pl
import pytest

from boardmath.catan.studies.published import people_figures
from boardmath.core.reproductions import REPRODUCTIONS, published
from tests.catan.boards import builtin
from tests.support import broken_laws

PEOPLE = dict(published("catan-people.csv").select("figure", "published").rows())
ALIKE = ("wins in seat 2", "wins in seat 3", "wins in seat 4", "wins with Monopoly cards played: 2")
AS_CLAIMED = {name: value + 0.1 * (not name.startswith(ALIKE)) for name, value in PEOPLE.items()}


def laws_broken_by(ours):
    def frame(key, column, values):
        rows = [(name, value, value - 0.02, value + 0.02) for name, value in values.items()]
        return pl.LazyFrame(rows, [key, column, f"{column}_low", f"{column}_high"], orient="row")

    seats = {seat: ours[f"wins in seat {seat}"] for seat in range(1, 5)}
    gifts = dict.fromkeys(published("catan-people.csv")["gift"].drop_nulls(), 0.05)
    figures = people_figures(
        builtin("catan-games"), frame("fact", "value", ours), frame("seat", "win_rate", seats),
        frame("gift", "worth", gifts),
    )  # fmt: skip
    return broken_laws(None, REPRODUCTIONS, figures)


@pytest.mark.parametrize(
    "corruption",
    [{"wins in seat 2": 0.4}, {"wins in seat 1": 0.2491}, {"wins with knights played: 3": 0.423}],
)
def test_a_figure_that_belies_its_claim_breaks_a_law(corruption):
    assert not laws_broken_by(AS_CLAIMED)
    assert laws_broken_by(AS_CLAIMED | corruption)
