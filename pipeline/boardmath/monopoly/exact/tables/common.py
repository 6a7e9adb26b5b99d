"""Columns that many Monopoly tables share, and a quick way to gather their rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from boardmath.core.table import Column, Lookup, Table
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.exact.maths.income import STREET_LEVELS
from boardmath.monopoly.exact.maths.movement import JAIL_POLICIES

MONEY = "the board's currency"
EPT = "money per opponent's turn"
BUILT_LEVELS = STREET_LEVELS[2:]
EXACT_MODEL = "Cards are drawn with replacement, and nobody keeps a get-out-of-jail card."

BOARD = Column("board", pl.String, "The board's config, or a sweep's variant.")
JAIL_POLICY = Column(
    "jail_policy",
    pl.String,
    "`leave`: a prisoner pays at once. `stay`: a prisoner rolls for doubles for as long as allowed.",
    one_of=JAIL_POLICIES,
)
POSITION = Column("position", pl.Int16, "The square's place, counted from 0.", unit="squares", at_least=0)
IN_JAIL = Column("in_jail", pl.Boolean, "True for prisoners. The jail square has other rows for visitors.")
SQUARE = Column("square", pl.String, "The square's name.")
PROPERTY = Column("property", pl.String, "The deed's name.")
COLOR_GROUP = Column("color_group", pl.String, "The color group.")
DEED_SET = Column("color_group", pl.String, "The color group, or `railroad` or `utility`.")
PER_POLICY = ["board", "jail_policy"]


def money(name: str, description: str, *, nullable: bool = False) -> Column:
    return Column(name, pl.Int64, description, unit=MONEY, at_least=0, nullable=nullable)


def lookup(table: Table, on: Sequence[str], *columns: str, **renamed: str) -> Lookup:
    """Some columns of a table that has one row for each value of `on`."""
    return Lookup(table, on, lambda rows: rows.select(*on, *columns, **renamed))


def ratio(top: pl.Expr, bottom: pl.Expr) -> pl.Expr:
    """Null where it is undefined."""
    return pl.when((top / bottom).is_finite()).then(top / bottom)


def places(board: Board) -> tuple[list[int], dict[str, list[Any]]]:
    """The board's places in table order, with prisoners after the jail square, and columns that name them."""
    size, jail = len(board.squares), board.jail
    order, positions = list(range(size)), list(range(size))
    if jail is not None:
        order.insert(jail + 1, size)
        positions.insert(jail + 1, jail)
    names = [board.squares[position].name for position in positions]
    return order, {"position": positions, "in_jail": [place == size for place in order], "square": names}


def place_count(board: Board) -> int:
    return len(board.squares) + (board.jail is not None)


class Rows:
    """Gathers a table a block at a time, which is far quicker than joining many small frames."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._heights: list[int] = []
        self._labels: dict[str, list[Any]] = {}
        self._blocks: dict[str, list[Any]] = {}

    def add(self, labels: dict[str, Any], /, **columns: Any) -> None:
        """Adds rows that share some labels. Each column is a sequence or an array: 2-D, for lists."""
        self._heights.append(len(next(iter(columns.values()))) if columns else 1)
        for name, label in labels.items():
            self._labels.setdefault(name, []).append(label)
        for name, values in columns.items():
            self._blocks.setdefault(name, []).append(values)

    def frame(self) -> pl.DataFrame:
        """The columns that were given, or all of the table's if there are no rows."""
        if not any(self._heights):
            return self.table.empty()
        schema = self.table.schema
        block_of_row = np.repeat(np.arange(len(self._heights)), self._heights)
        labels = [_series(name, [each], schema[name])[block_of_row] for name, each in self._labels.items()]
        return pl.DataFrame(
            labels + [_series(name, each, schema[name]) for name, each in self._blocks.items()]
        )


_FEW_LISTS = 500


def _series(name: str, blocks: Sequence[Any], dtype: pl.DataType) -> pl.Series:
    are_arrays = isinstance(blocks[0], np.ndarray)
    if not are_arrays:
        values = [value for block in blocks for value in block]
        if dtype != pl.List or len(values) < _FEW_LISTS:
            return pl.Series(name, values, dtype)
    elif blocks[0].ndim == 1:
        return pl.Series(name, np.concatenate(blocks)).cast(dtype)
    # polars makes a Series of each list that it is given. Arrow takes them all at once, but is slow to load.
    import pyarrow as pa

    if not are_arrays:
        return pl.Series(name, pa.array(values)).cast(dtype)
    flat = np.concatenate([block.ravel() for block in blocks])
    widths = np.repeat([block.shape[1] for block in blocks], [len(block) for block in blocks])
    return pl.Series(name, pa.LargeListArray.from_arrays(np.append(0, widths.cumsum()), flat)).cast(dtype)
