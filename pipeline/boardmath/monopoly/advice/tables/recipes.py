"""From a position to its tables."""

from boardmath.core.recipe import Frames
from boardmath.core.table import Table, tables_in
from boardmath.core.workers import Workers
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.studies.tables import ahead

POSITION_TABLES = tables_in(standing, trades, ahead)


def position_tables(position: Position, *, workers: Workers) -> Frames:
    from boardmath.core.sharing import on_every_core
    from boardmath.monopoly.advice.advice import Advice
    from boardmath.monopoly.advice.tables.rows import frame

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
        standing.POSITION_BIDS: players * (len(position.board.deeds()) - deeds),
        trades.TRADES: len(position.trades),
        trades.TRADE_EFFECTS: len(position.trades) * players,
        trades.TRADE_SEARCHES: 1,
    }
