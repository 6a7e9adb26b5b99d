"""From a config to the rows of the tables that describe boards."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.dealing import deal
from boardmath.catan.board.generated import Batch, GeneratedBoards, batches
from boardmath.catan.board.island import Island
from boardmath.catan.board.position import Position, snake_draft
from boardmath.catan.board.terrain import Tile
from boardmath.catan.exact.tables import island
from boardmath.catan.exact.tables.boards import BOARDS, board_row
from boardmath.catan.exact.tables.columns import Row
from boardmath.catan.exact.tables.expansion import EXPANSION_FRONTIER, EXPANSION_OPTIONS, expansion_frames
from boardmath.catan.exact.tables.robber import ROBBER_EFFICIENCY, robber_frame
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.table import Table

_ROWS_OF = {
    island.HEXES: island.hex_rows,
    island.RESOURCE_SUPPLY: island.resource_rows,
    island.INTERSECTIONS: island.intersection_rows,
    island.HARBORS: island.harbor_rows,
    island.PLAYERS: island.player_rows,
    island.BUILDINGS: island.building_rows,
    island.ROADS: island.road_rows,
}
BOARD_TABLES = [BOARDS, *_ROWS_OF]
_EXPANSION = [EXPANSION_OPTIONS, EXPANSION_FRONTIER]


def board_tables(board: CatanBoard) -> Frames:
    origin: Row = {"board": board.name, "title": board.title or board.name, "drafted": board.draft > 0}
    return _frames([(origin, board.position())])


def board_robber(board: CatanBoard) -> pl.DataFrame:
    return robber_frame([(board.name, board.position())])


def board_expansion(board: CatanBoard) -> Frames:
    return expansion_frames([(board.name, board.position())], board.expansion.max_cost)


def board_robber_counts(board: CatanBoard) -> dict[Table, int]:
    return {ROBBER_EFFICIENCY: len(board.player_names) * len(board.island().tiles)}


def board_row_counts(board: CatanBoard) -> dict[Table, int]:
    buildings, roads = (2 * board.draft or len(each) for each in (board.buildings, board.roads))
    return _row_counts(board, len(board.player_names), buildings, roads)


def batch_tables(batch: Batch) -> Frames:
    boards, box, found = batch.boards, batch.boards.board.island(), []
    for index in progress(batch.indexes, "Islands"):
        dealt, shuffled = deal(box, boards.apart, boards.seed, index)
        origin: Row = {
            "board": f"{boards.name}/{index}",
            "title": f"{boards.title or boards.name}, no. {index}",
            "board_set": boards.name,
            "board_number": index,
            "seed": boards.seed,
            "dealt_by": "shuffle" if shuffled else "walk",
            "drafted": boards.draft > 0,
        }
        found.append((origin, _opening(boards, dealt)))
    return _frames(found)


def batch_robber(batch: Batch, hexes: pl.LazyFrame) -> pl.DataFrame:
    return robber_frame(_as_dealt(batch.boards, hexes))


def batch_expansion(batch: Batch, hexes: pl.LazyFrame) -> Frames:
    if batch.boards.expansion is None:
        return expansion_frames([], 0)
    return expansion_frames(_as_dealt(batch.boards, hexes), batch.boards.expansion.max_cost)


def batch_row_counts(batch: Batch) -> dict[Table, int]:
    seats = batch.boards.draft
    each = _row_counts(batch.boards.board, seats, 2 * seats, 2 * seats)
    return {table: rows * len(batch.indexes) for table, rows in each.items()}


def batch_robber_counts(batch: Batch) -> dict[Table, int]:
    return {ROBBER_EFFICIENCY: batch.boards.draft * batch_row_counts(batch)[island.HEXES]}


def batch_expansion_counts(batch: Batch) -> dict[Table, int]:
    return {} if batch.boards.expansion else dict.fromkeys(_EXPANSION, 0)


def _as_dealt(boards: GeneratedBoards, hexes: pl.LazyFrame) -> Iterator[tuple[str, Position]]:
    """The boards again from their rows, as dealing can be slow."""
    shape = boards.board.island().shape
    rows = hexes.group_by("board", maintain_order=True).agg("resource", "number").collect().rows()
    for name, terrains, numbers in progress(rows, "Islands"):
        yield name, _opening(boards, Island(shape, tuple(map(Tile, terrains, numbers))))


def _opening(boards: GeneratedBoards, dealt: Island) -> Position:
    players = snake_draft(dealt, boards.draft)
    return Position(dealt, players, dealt.first_desert, boards.robber, boards.board.pieces)


def _frames(boards: Sequence[tuple[Row, Position]]) -> Frames:
    """Each board comes with the cells of `BOARDS` that say where it came from."""
    frames = {BOARDS: BOARDS.from_rows([origin | board_row(position) for origin, position in boards])}
    for table, rows_of in _ROWS_OF.items():
        rows = [{"board": origin["board"]} | row for origin, position in boards for row in rows_of(position)]
        frames[table] = table.from_rows(rows)
    return frames


def _row_counts(board: CatanBoard, players: int, buildings: int, roads: int) -> dict[Table, int]:
    land = board.island()
    return {
        BOARDS: 1,
        island.HEXES: len(land.tiles),
        island.RESOURCE_SUPPLY: len(land.supply),
        island.INTERSECTIONS: len(land.shape.intersections),
        island.HARBORS: len(land.harbors),
        island.PLAYERS: players,
        island.BUILDINGS: buildings,
        island.ROADS: roads,
    }


_in_batches = partial(Recipe, GeneratedBoards, split=batches)

# The robber's table is the largest, so it has its own recipe, which `analyze` doesn't run for a set.
RECIPES = [
    Recipe(CatanBoard, BOARD_TABLES, board_tables, row_counts=board_row_counts),
    Recipe(CatanBoard, [ROBBER_EFFICIENCY], board_robber, row_counts=board_robber_counts),
    Recipe(CatanBoard, _EXPANSION, board_expansion),
    _in_batches(BOARD_TABLES, batch_tables, row_counts=batch_row_counts),
    _in_batches([ROBBER_EFFICIENCY], batch_robber, reads=[island.HEXES], row_counts=batch_robber_counts),
    _in_batches(_EXPANSION, batch_expansion, reads=[island.HEXES], row_counts=batch_expansion_counts),
]
