"""From a position to its tables: those of the advice, and those of the article's measures."""

from boardmath.core.recipe import Frames
from boardmath.core.table import Table
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.studies.tables import measures


def position_tables(position: Position) -> Frames:
    from boardmath.monopoly.advice.advice import MonopolyAdvice
    from boardmath.monopoly.advice.tables.rows import MAKERS
    from boardmath.monopoly.studies.trades.rows import position_frames

    return position_frames(MonopolyAdvice(position, threads=None), *MAKERS)


def position_counts(position: Position) -> dict[Table, int]:
    players, deeds = len(position.players), sum(len(player.owns) for player in position.players)
    return {
        standing.POSITIONS: 1,
        standing.POSITION_PLAYERS: players,
        standing.KNOCKOUTS: players * (players - 1),
        measures.POSITION_DEEDS: deeds,
        measures.DENIAL_VALUES: deeds * (players - 1),
        standing.POSITION_BIDS: players * (len(position.board.deeds()) - deeds),
        trades.TRADES: len(position.trades),
        measures.TRADE_EFFECTS: len(position.trades) * players,
        trades.TRADE_SEARCHES: 1,
    }
