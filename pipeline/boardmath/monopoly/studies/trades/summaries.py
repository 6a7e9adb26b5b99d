"""What `boardmath analyze` prints for a position and for a study."""

import polars as pl

from boardmath.core.recipe import RowsOf, Section
from boardmath.core.table import Table
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.studies.tables import measures
from boardmath.monopoly.studies.tables import trade_study as tables
from boardmath.monopoly.studies.trades.config import TradeStudy


def analyze_position(position: Position, rows_of: RowsOf) -> list[Section]:
    played = rows_of(standing.POSITIONS).row(0, named=True)
    change = ["player", "win_change", "ci_low", "ci_high"]
    prices = ["stated_price", "npv_fair", "seller_break_even", "buyer_break_even", "nash", "tax"]
    sections = [
        Section(
            "wins",
            "Win chances",
            rows_of(standing.POSITION_PLAYERS).select(
                "player", "win_rate", "ci_low", "ci_high", "race_state", "ept", "frontier_ept", "reserve"
            ),
            f"{played['games']:,} games of {played['strategies']}, seed {played['seed']}; "
            f"{played['unfinished']:.1%} hit the round limit. `boardmath advise` says more, in words.",
            plot=("player", "win_rate"),
        ),
        Section("trades", "The stated trades", rows_of(measures.TRADE_EFFECTS).select("trade", *change)),
        Section("prices", "Their prices", rows_of(measures.TRADE_PRICES).select("trade", "seller", *prices)),
        Section(
            "suggestions",
            "Trades that every party gains from",
            rows_of(trades.SUGGESTED_TRADES).filter("is_party").select("rank", *change, "terms"),
        ),
    ]
    return [section for section in sections if section.rows.height]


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
