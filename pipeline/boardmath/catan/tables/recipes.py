"""From a config to the rows of the tables that describe boards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardmath.catan.config.board import CatanBoard
from boardmath.catan.config.generated import Batch
from boardmath.catan.maths.dealing import deal
from boardmath.catan.maths.draft import snake_draft
from boardmath.catan.maths.island import Island
from boardmath.catan.maths.position import Position
from boardmath.catan.tables.boards import BOARDS, board_row
from boardmath.catan.tables.columns import Row
from boardmath.catan.tables.expansion import expansion_frames
from boardmath.catan.tables.island import (
    HEXES,
    INTERSECTIONS,
    RESOURCE_SUPPLY,
    hex_rows,
    intersection_rows,
    resource_rows,
)
from boardmath.catan.tables.pieces import BUILDINGS, PLAYERS, ROADS, building_rows, player_rows, road_rows
from boardmath.catan.tables.robber import ROBBER_EFFICIENCY, robber_rows
from boardmath.core.recipe import Frames
from boardmath.core.table import Table

_ROWS_OF = {
    HEXES: hex_rows,
    RESOURCE_SUPPLY: resource_rows,
    INTERSECTIONS: intersection_rows,
    PLAYERS: player_rows,
    BUILDINGS: building_rows,
    ROADS: road_rows,
    ROBBER_EFFICIENCY: robber_rows,
}
BOARD_TABLES = [BOARDS, *_ROWS_OF]


class _Board(NamedTuple):
    name: str
    position: Position
    origin: Row


def board_tables(board: CatanBoard) -> Frames:
    origin: Row = {"title": board.title or board.name, "drafted": board.draft > 0}
    return _frames([_Board(board.name, board.position(), origin)])


def board_expansion(board: CatanBoard) -> Frames:
    return expansion_frames([(board.name, board.position())], board.expansion.max_cost)


def board_row_counts(board: CatanBoard) -> dict[Table, int]:
    opening = 2 * board.draft
    pieces = {BUILDINGS: opening or len(board.buildings), ROADS: opening or len(board.roads)}
    return _row_counts(board.island(), len(board.player_names)) | pieces


def batch_tables(batch: Batch) -> Frames:
    return _frames(list(_dealt(batch)))


def batch_expansion(batch: Batch) -> Frames:
    if batch.boards.expansion is None:
        return expansion_frames([], 0)
    return expansion_frames([(b.name, b.position) for b in _dealt(batch)], batch.boards.expansion.max_cost)


def batch_row_counts(batch: Batch) -> dict[Table, int]:
    seats = batch.boards.draft
    each = _row_counts(batch.boards.board.island(), seats) | {BUILDINGS: 2 * seats, ROADS: 2 * seats}
    return {table: rows * len(batch.indexes) for table, rows in each.items()}


def _dealt(batch: Batch) -> Iterator[_Board]:
    boards = batch.boards
    box = boards.board.island()
    for index in batch.indexes:
        island, shuffled = deal(box, boards.apart, boards.seed, index)
        players = snake_draft(island, boards.draft)
        origin: Row = {
            "title": f"{boards.title or boards.name}, no. {index}",
            "board_set": boards.name,
            "board_number": index,
            "seed": boards.seed,
            "dealt_by": "shuffle" if shuffled else "walk",
            "drafted": boards.draft > 0,
        }
        position = Position(island, players, island.first_desert, boards.robber, boards.board.pieces)
        yield _Board(f"{boards.name}/{index}", position, origin)


def _frames(boards: Sequence[_Board]) -> Frames:
    frames = {BOARDS: BOARDS.from_rows([board_row(b.name, b.position) | b.origin for b in boards])}
    for table, rows_of in _ROWS_OF.items():
        frames[table] = table.from_rows([row for b in boards for row in rows_of(b.name, b.position)])
    return frames


def _row_counts(island: Island, players: int) -> dict[Table, int]:
    return {
        BOARDS: 1,
        HEXES: len(island.tiles),
        RESOURCE_SUPPLY: len(island.supply),
        INTERSECTIONS: len(island.shape.intersections),
        PLAYERS: players,
        ROBBER_EFFICIENCY: players * len(island.tiles),
    }
