"""`meta.reproductions`: figures that others published, beside ours."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import polars as pl

from boardmath.core.bundled import REFERENCE
from boardmath.core.columns import signed, text
from boardmath.core.table import Column, Law, Table

Status = Literal["reproduced", "corrected", "differs"]

_UNIT = "as the figure says"
_WITHIN_TOLERANCE = (pl.col("published") - pl.col("computed")).abs() <= pl.col("tolerance") * (1 + 1e-9)

REPRODUCTIONS = Table(
    "meta.reproductions",
    "Figures that others published, beside ours from the code that makes the tables.",
    key=["source", "figure"],
    columns=[
        text("source", "Who published the figure."),
        text("figure", "What the figure measures."),
        signed("published", "The source's value.", _UNIT),
        Column("computed", pl.Float64, "Our value.", unit=_UNIT, interval=("ci_low", "ci_high")),
        text(
            "status",
            "`reproduced`: we get it. `corrected`: no fair reading of the source gives it. "
            "`differs`: we get something else, as the source's model differs or its settings aren't known.",
            one_of=["reproduced", "corrected", "differs"],
        ),
        text("note", "The method, or the reason for a difference.", nullable=True),
        Column(
            "tolerance",
            pl.Float64,
            "The widest gap that counts as agreement: the source's rounding, or the sampling error.",
            unit=_UNIT,
            at_least=0,
        ),
        signed("ci_low", "For a simulated figure, the bottom of our 95% interval.", _UNIT, nullable=True),
        signed("ci_high", "For a simulated figure, the top of our 95% interval.", _UNIT, nullable=True),
        Column("games", pl.Int64, "For a simulated figure, the games played.", unit="games", nullable=True),
        Column("seed", pl.Int64, "For a simulated figure, the random seed.", unit="seed", nullable=True),
        text("credit", "The source's author and title."),
        text("url", "Where the source is published.", nullable=True),
    ],
    laws=[
        Law(
            "a figure is reproduced exactly when it matches the published one",
            (pl.col("status") == "reproduced") == _WITHIN_TOLERANCE,
        ),
        Law(
            "every difference is explained", (pl.col("status") == "reproduced") | pl.col("note").is_not_null()
        ),
    ],
    caveats=["A figure is left out if its built-in config is missing from the build or has been changed."],
    question="Which published figures hold up?",
    played_by="the strategies that the row's `figure` or `note` names",
)


@dataclass(frozen=True)
class Source:
    name: str
    credit: str
    url: str | None = None


@dataclass(frozen=True)
class Figure:
    """`status` is a claim, which the table's law then tests against the numbers."""

    source: Source
    figure: str
    published: float
    computed: float
    tolerance: float
    _: KW_ONLY
    status: Status = "reproduced"
    note: str | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    games: int | None = None
    seed: int | None = None


def printed_to(decimals: int) -> float:
    """The tolerance of a figure that was rounded to this many decimals."""
    return 0.5 * 10.0**-decimals


def published(file_name: str) -> pl.DataFrame:
    """One of the files of published figures in `data/reference`."""
    return pl.read_csv((REFERENCE / file_name).read_bytes())


def side_by_side(figures: Iterable[Figure]) -> pl.DataFrame:
    return REPRODUCTIONS.from_rows([_row(figure) for figure in figures])


def _row(figure: Figure) -> dict[str, object]:
    source = figure.source
    numbers = {name: float(getattr(figure, name)) for name in ("published", "computed", "tolerance")}
    return vars(figure) | numbers | {"source": source.name, "credit": source.credit, "url": source.url}
