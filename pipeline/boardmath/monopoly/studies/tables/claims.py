"""The claims of "Efficient Frontier Trade Theory", each put as a figure that should be above a threshold."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from boardmath.core.columns import text, with_interval
from boardmath.core.intervals import Estimate, cells
from boardmath.core.table import Column, Table
from boardmath.monopoly.advice.tables.columns import games, signed

_UNIT = "as the measure says"

TRADE_CLAIMS = Table(
    "monopoly.trade_claims",
    'A verdict on each claim of "Efficient Frontier Trade Theory", from our numbers.',
    key=["config", "claim"],
    columns=[
        text("config", "The built-in config whose results test it."),
        text("claim", "The claim, in our words."),
        text(
            "topic",
            "The part of the theory.",
            one_of=["building", "horizon", "race", "selling", "multiplayer", "search", "strategies"],
        ),
        text("measure", "The figure that tests it."),
        *with_interval(
            signed("value", "That figure. An exact one has no width to its interval.", _UNIT), "ci"
        ),
        signed("threshold", "The claim holds if the figure is above this.", _UNIT),
        text(
            "verdict",
            "`supported` if the whole interval is above the threshold, `contradicted` if none of it is.",
            one_of=["supported", "contradicted", "unclear"],
        ),
        games("For a simulated figure, the games behind it.", nullable=True),
        Column("seed", pl.Int64, "For a simulated figure, the random seed.", unit="seed", nullable=True),
        text("strategy", "How everyone played, if they played alike.", nullable=True),
    ],
    caveats=[
        "Where the article is vague, the measure and the threshold are our reading of it.",
        "A claim is left out if its built-in config is missing from the build or has been changed.",
    ],
)


@dataclass(frozen=True)
class Claim:
    topic: str
    claim: str
    measure: str
    figure: Estimate | float
    threshold: float = 0.0
    games: int | None = None


def judged(
    config: str, claims: Iterable[Claim], seed: int | None = None, strategy: str | None = None
) -> pl.DataFrame:
    rows = []
    for each in claims:
        value, low, high = each.figure if isinstance(each.figure, Estimate) else [float(each.figure)] * 3
        verdict = (
            "supported" if low > each.threshold else "contradicted" if high <= each.threshold else "unclear"
        )
        labels = {"config": config, "verdict": verdict, "seed": seed, "strategy": strategy, "figure": None}
        rows.append(vars(each) | labels | cells("value", (value, low, high), "ci"))
    return TRADE_CLAIMS.from_rows(rows)
