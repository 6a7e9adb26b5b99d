"""A study's tables, and what `boardmath analyze` prints of them."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from boardmath.core.recipe import Frames, RowsOf, Section
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.monopoly.exact.maths.income import deed_sets
from boardmath.monopoly.trades.config.study import TradeStudy
from boardmath.monopoly.trades.maths.study import findings
from boardmath.monopoly.trades.tables import study as tables
from boardmath.monopoly.trades.tables.columns import spread

POSITIONS_PER_PIECE = 4
_ACQUISITION = {"color_group": pl.String} | dict.fromkeys(
    ["price", "ept_gain", "win_change", "games", "unfinished"], pl.Float64
)


def study_tables(study: TradeStudy, *, workers: Workers) -> Frames:
    from boardmath.monopoly.trades.maths.play_outs import on_every_core
    from boardmath.monopoly.trades.maths.study.sampling import samples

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
        **spread("proposer_coupling", fitted[0] if fitted else None, "proposer"),
        **spread("bystander_coupling", fitted[1] if fitted else None, "bystander"),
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


def analyze_trade_study(study: TradeStudy, rows_of: RowsOf) -> list[Section]:
    def shown(table: Table, *columns: str) -> pl.DataFrame:
        return rows_of(table).select(columns).with_columns(pl.col(pl.Float64).round(4))

    summary = rows_of(tables.TRADE_STUDIES).row(0, named=True)
    if summary["positions"]:
        played = (
            f"{summary['positions']} positions and {summary['games']:,} games of {summary['strategy']}, seed "
            f"{study.seed}. The round limit ended {summary['unfinished_before']:.1%} of games without the "
            f"trade and {summary['unfinished_after']:.1%} with it."
        )
    else:
        played = "No game had an NPV-fair trade to make. Try other rounds, or `full_groups: 0`."
    couplings = (
        f"Couplings: proposer {summary['proposer_coupling']}, bystanders {summary['bystander_coupling']}."
    )
    hurt = ["p_hurt", "p_hurt_low", "p_hurt_high", "change_when_hurt", "acceptor_change", "bystanders_change"]
    rules = shown(tables.ACCEPTANCE_RULES, "sample", "rule", "p_right", "gain_per_offer", "ci_low", "ci_high")
    impacts = shown(tables.IMPACT_SHARES, "color_group", "positions", "impact_share", "ci_low", "ci_high")
    return [
        Section(
            "fair_trades",
            "What NPV-fair trades do to the acceptor",
            shown(tables.FAIR_TRADE_OUTCOMES, "kind", "trades", *hurt),
            played,
        ),
        Section(
            "rules",
            "Acceptance rules, on positions not used for fitting",
            rules.filter(sample="test").drop("sample"),
            couplings if summary["positions"] else "",
        ),
        Section("impact", "The win chance that buying each set at list price adds", impacts),
    ]
