"""From a study to its tables."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from boardmath.core.intervals import cells
from boardmath.core.recipe import Frames
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.studies.tables import study as tables
from boardmath.monopoly.studies.trades import findings
from boardmath.monopoly.studies.trades.config import TradeStudy

POSITIONS_PER_PIECE = 4
_ACQUISITION = {"color_group": pl.String} | dict.fromkeys(
    ["price", "ept_gain", "win_change", "games", "unfinished"], pl.Float64
)


def study_tables(study: TradeStudy, *, workers: Workers) -> Frames:
    from boardmath.core.sharing import on_every_core
    from boardmath.monopoly.studies.trades.sampling import samples

    numbers = range(1, study.positions + 1)
    pieces = [
        (study, numbers[at : at + POSITIONS_PER_PIECE]) for at in range(0, len(numbers), POSITIONS_PER_PIECE)
    ]
    drawn = [each for piece in on_every_core(workers).map(samples, pieces) for each in piece]
    positions = tables.STUDY_POSITIONS.from_rows([each.position for each in drawn])
    offers = tables.STUDY_TRADES.from_rows([row for each in drawn for row in each.offers])
    acquisitions = pl.DataFrame([row for each in drawn for row in each.acquisitions], schema=_ACQUISITION)
    sampled = offers.join(positions.select("number", "sample"), on="number", maintain_order="left")
    fitted = findings.fit_couplings(sampled.filter(sample="fit"), study.seed)
    couplings = (fitted[0].value, fitted[1].value) if fitted else (0.0, 0.0)
    fair = offers.filter(pricing="npv-fair")
    summary = {
        "title": study.title or study.name,
        "board": study.board.name,
        "currency": study.currency or study.board.currency,
        "positions": positions.height,
        "drawn_with": study.drawn_with.describe(),
        "strategy": study.strategy.describe(),
        **study.model_dump(include={"first_round", "last_round", "full_groups", "precision", "max_rounds"}),
        **cells("proposer_coupling", fitted[0] if fitted else None, "proposer"),
        **cells("bystander_coupling", fitted[1] if fitted else None, "bystander"),
        "unfinished_before": fair["unfinished_before"].mean(),
        "unfinished_after": fair["unfinished"].mean(),
        "games": sum(each.position["games_played"] for each in drawn),
    }
    groups = [each.name for each in deed_sets(study.board)]
    rows: dict[Table, Iterable[dict[str, Any]]] = {
        tables.TRADE_STUDIES: [summary],
        tables.FAIR_TRADE_OUTCOMES: findings.fair_trade_outcomes(offers),
        tables.ACCEPTANCE_RULES: findings.acceptance_rules(sampled, couplings),
        tables.IMPACT_SHARES: findings.impact_shares(acquisitions, groups),
    }
    label = {"study": study.name, "seed": study.seed}
    frames = {table: table.from_rows([label | row for row in each]) for table, each in rows.items()}
    return frames | {tables.STUDY_POSITIONS: positions, tables.STUDY_TRADES: offers}


def study_counts(study: TradeStudy) -> dict[Table, int]:
    return {
        tables.TRADE_STUDIES: 1,
        tables.FAIR_TRADE_OUTCOMES: 3,
        tables.ACCEPTANCE_RULES: 8,
        tables.IMPACT_SHARES: len(deed_sets(study.board)),
    }
