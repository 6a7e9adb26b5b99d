"""A table is declared once. Its asset, checks, database comments and dictionary page all follow."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from types import ModuleType
from typing import Any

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
    law: "Law | None" = field(default=None, compare=False)
    """What must hold in any table that has this column."""
    links_to: str | None = None
    """The table whose rows it names. It stands for the last column of that table's key, and its own table's
    columns of the same names stand for the rest. In a table that lacks those, it is no link."""
    interval: tuple[str, str] | None = None
    """The columns that hold the ends of its 95% interval."""

    def __post_init__(self) -> None:
        if self.unit is None and self.dtype not in (pl.String, pl.Boolean):
            raise ValueError(f"column {self.name} needs a unit")

    @property
    def unit_label(self) -> str:
        return self.unit or ("true or false" if self.dtype == pl.Boolean else "text")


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


class Table:
    def __init__(
        self, name: str, description: str, *, key: Sequence[Column | str], columns: Sequence[Column],
        laws: Sequence[Law] = (), caveats: Sequence[str] = (), may_be_empty: bool = False,
        simulated: bool = False, played_by: str | None = None, question: str | None = None,
    ) -> None:  # fmt: skip
        """The name is `game.table`. A column in the key comes first; a name there is one of `columns`.

        `may_be_empty` says that a config which feeds this table can rightly give it no rows.
        `simulated` says that some figures come from random play; a table with an interval needn't say so.
        `played_by` names the strategies in that play, or says where each row's are to be found.
        `question` is what people ask of it, if it is one of the main results.
        """
        self.name, self.description = name, description
        self.game, _, self.short_name = name.partition(".")
        self.key = [each if isinstance(each, str) else each.name for each in key]
        self.columns = [*(each for each in key if isinstance(each, Column)), *columns]
        self.schema = pl.Schema({column.name: column.dtype for column in self.columns})
        self.laws = [*(column.law for column in self.columns if column.law), *laws]
        self.caveats, self.may_be_empty = caveats, may_be_empty
        self.simulated = simulated or any(column.interval for column in self.columns)
        self.method, self.played_by = "simulated" if self.simulated else "exact", played_by
        self.question, self.headline = question, question is not None

    def __repr__(self) -> str:
        return f"Table({self.name})"

    @property
    def remarks(self) -> list[str]:
        """Whatever a reader should know besides its description."""
        return [*([f"Played by {self.played_by}."] if self.played_by else []), *self.caveats]

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    def from_rows(self, rows: Sequence[dict[str, Any]]) -> pl.DataFrame:
        return pl.DataFrame(rows, schema=self.schema) if rows else self.empty()

    def conform(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The declared columns, in their order and types. A value that doesn't fit is an error."""
        if frame.height == 0:
            return self.empty()
        return frame.select(pl.col(column.name).cast(column.dtype) for column in self.columns)


@dataclass(frozen=True)
class Link:
    """Columns that hold the key of a row of another table, unless one of them is NULL."""

    columns: tuple[str, ...]
    target: Table


def links_of(table: Table, tables: Iterable[Table]) -> list[Link]:
    """The links that a table's columns declare to these tables."""
    named, links = {each.name: each for each in tables}, []
    for column in table.columns:
        if column.links_to:
            target = named[column.links_to]
            columns = (*target.key[:-1], column.name)
            if set(columns) <= set(table.schema) and (target, list(columns)) != (table, table.key):
                links.append(Link(columns, target))
    return links


def lookup(table: Table, on: Sequence[str], *columns: str, **renamed: str) -> Lookup:
    """Some columns of a table that has one row for each value of `on`."""
    return Lookup(table, on, lambda rows: rows.select(*on, *columns, **renamed))


def totals(table: Table, on: Sequence[str], **aggregates: pl.Expr) -> Lookup:
    """For a law that sums up the rows of another table."""
    return Lookup(table, on, lambda rows: rows.group_by(on).agg(**aggregates))


@dataclass(frozen=True)
class View:
    """A SQL view, or a table macro if it has parameters, that answers a common question."""

    name: str
    description: str
    query: str
    parameters: Sequence[str] = ()
    columns: Sequence[Column] = ()
    """A view's own columns. The others take their descriptions from the tables that it reads."""
    arguments: Sequence[str] = ()
    """For a macro's example, as SQL."""

    @property
    def example(self) -> str:
        arguments = ", ".join(self.arguments or ["NULL"] * len(self.parameters))
        return f"FROM {self.name}({arguments})" if self.parameters else f"FROM {self.name} LIMIT 10"


def tables_in(*modules: ModuleType) -> list[Table]:
    """Those that the modules declare or import, so that no list of them need be kept by hand."""
    values = (value for module in modules for value in vars(module).values())
    return list(dict.fromkeys(value for value in values if isinstance(value, Table)))
