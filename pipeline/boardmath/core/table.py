"""A table is declared once. Its asset, checks, database comments and dictionary page all follow."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypedDict, Unpack

import polars as pl

DataType = pl.DataType | type[pl.DataType]


@dataclass(frozen=True)
class Column:
    name: str
    dtype: DataType
    description: str
    _: KW_ONLY
    unit: str | None = None
    """Required for numbers. Text and flags are labelled by their type."""
    at_least: float | None = None
    at_most: float | None = None
    one_of: Sequence[Any] | None = None
    nullable: bool = False
    caveat: str | None = None

    def __post_init__(self) -> None:
        if self.unit is None and self.dtype not in (pl.String, pl.Boolean):
            raise ValueError(f"column {self.name} needs a unit")

    @property
    def unit_label(self) -> str:
        return self.unit or ("true or false" if self.dtype == pl.Boolean else "text")


class Details(TypedDict, total=False):
    one_of: Sequence[Any]
    nullable: bool
    caveat: str | None


def text(name: str, description: str, **details: Unpack[Details]) -> Column:
    return Column(name, pl.String, description, **details)


def flag(name: str, description: str, **details: Unpack[Details]) -> Column:
    return Column(name, pl.Boolean, description, **details)


def probability(name: str, description: str, **details: Unpack[Details]) -> Column:
    return Column(name, pl.Float64, description, unit="fraction of 1", at_least=0, at_most=1, **details)


def count(name: str, description: str, unit: str, *, at_least: int = 0, **details: Unpack[Details]) -> Column:
    return Column(name, pl.Int32, description, unit=unit, at_least=at_least, **details)


def figure(name: str, description: str, unit: str, **details: Unpack[Details]) -> Column:
    """A figure that can't be negative."""
    return Column(name, pl.Float64, description, unit=unit, at_least=0, **details)


TITLE = text("title", "What the reports call it.")


@dataclass(frozen=True)
class Lookup:
    """Columns that a law takes from another table, left-joined to the rows that it checks."""

    table: "Table"
    on: Sequence[str]
    select: Callable[[pl.LazyFrame], pl.LazyFrame]
    """Reduces the other table to the `on` columns and new ones, with one row for each value of `on`."""


@dataclass(frozen=True)
class Law:
    """Something that must be true of every row. A row for which `holds` is null breaks the law.

    Large tables are checked a batch at a time, and a batch never divides a piece of work. So a window
    (`.over(...)`) must stay within one piece: one board, say, and not a whole sweep.
    """

    statement: str
    holds: pl.Expr
    given: Sequence[Lookup] = ()


def close(a: pl.Expr, b: pl.Expr | float, tolerance: float = 1e-9) -> pl.Expr:
    """True where two figures agree: absolutely when they are small, relatively when they are large."""
    return (a - b).abs() <= tolerance * (1 + a.abs())


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    """`schema.table`. The schema is the game."""
    description: str
    _: KW_ONLY
    key: Sequence[str]
    columns: Sequence[Column]
    laws: Sequence[Law] = ()
    caveats: Sequence[str] = ()
    may_be_empty: bool = False
    """Whether a config that feeds this table can rightly give it no rows."""

    def __repr__(self) -> str:
        return f"Table({self.name})"

    @property
    def game(self) -> str:
        return self.name.partition(".")[0]

    @property
    def short_name(self) -> str:
        return self.name.partition(".")[2]

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: column.dtype for column in self.columns})

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    def from_rows(self, rows: Sequence[dict[str, Any]]) -> pl.DataFrame:
        return pl.DataFrame(rows, schema=self.schema) if rows else self.empty()

    def conform(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The declared columns, in their order and types. A value that doesn't fit is an error."""
        if frame.height == 0:
            return self.empty()
        return frame.select(pl.col(column.name).cast(column.dtype) for column in self.columns)


def lookup(table: Table, on: Sequence[str], *columns: str, **renamed: str) -> Lookup:
    """Some columns of a table that has one row for each value of `on`."""
    return Lookup(table, on, lambda rows: rows.select(*on, *columns, **renamed))


@dataclass(frozen=True)
class View:
    """A SQL view, or a table macro if it has parameters, that answers a common question."""

    name: str
    description: str
    query: str
    parameters: Sequence[str] = ()
    columns: Sequence[Column] = ()
    """A view's own columns. The others take their descriptions from the tables that it reads."""
