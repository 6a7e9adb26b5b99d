"""A position's tables, and what `boardmath analyze` prints of them."""

from boardmath.core.recipe import Frames, RowsOf, Section
from boardmath.core.table import Table
from boardmath.core.workers import Workers
from boardmath.monopoly.play.config.position import Position
from boardmath.monopoly.trades.tables import ahead, standing, trades

POSITION_TABLES = [*standing.STANDING_TABLES, *trades.TRADE_TABLES, *ahead.AHEAD_TABLES]


def position_tables(position: Position, *, workers: Workers) -> Frames:
    from boardmath.monopoly.trades.maths.advice import Advice
    from boardmath.monopoly.trades.maths.play_outs import on_every_core
    from boardmath.monopoly.trades.tables.rows import frame

    advice = Advice(position, on_every_core(workers))
    return {table: frame(advice, table) for table in POSITION_TABLES}


def position_counts(position: Position) -> dict[Table, int]:
    players, deeds = len(position.players), sum(len(player.owns) for player in position.players)
    return {
        standing.POSITIONS: 1,
        standing.POSITION_PLAYERS: players,
        standing.KNOCKOUTS: players * (players - 1),
        standing.POSITION_DEEDS: deeds,
        standing.DENIAL_VALUES: deeds * (players - 1),
        trades.TRADES: len(position.trades),
        trades.TRADE_EFFECTS: len(position.trades) * players,
        trades.TRADE_SEARCHES: 1,
    }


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
        ),
        Section("trades", "The stated trades", rows_of(trades.TRADE_EFFECTS).select("trade", *change)),
        Section("prices", "Their prices", rows_of(trades.TRADE_PRICES).select("trade", "seller", *prices)),
        Section(
            "suggestions",
            "Trades that every party gains from",
            rows_of(trades.SUGGESTED_TRADES).filter("is_party").select("rank", *change, "terms"),
        ),
    ]
    return [section for section in sections if section.rows.height]
