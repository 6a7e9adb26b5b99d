"""How tables are made from configs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import polars as pl

from boardmath.core.config import Config
from boardmath.core.table import Table
from boardmath.core.workers import IN_PROCESS, Workers

Frames = Mapping[Table, pl.DataFrame]
RowsOf = Callable[[Table], pl.DataFrame]


@dataclass(frozen=True, eq=False)
class Recipe:
    """Makes rows of some tables from one kind of config. Several recipes may feed one table.

    `compute(piece, *read)` returns a frame, or a mapping from table to frame if it makes several. It is a
    module-level function, and pure: its result is cached by the config and by the code that it imports.
    """

    source: type[Config] | None
    """The kind of config. With None, `compute` runs once, on the piece None."""
    makes: Sequence[Table]
    compute: Callable[..., pl.DataFrame | Frames]
    _: KW_ONLY
    reads: Sequence[Table] = ()
    """Tables whose rows for the same config are passed to `compute`, as LazyFrames. A recipe with a
    `split` gets only its own piece's rows, so their recipe must use the same `split`."""
    split: Callable[[Any], Iterable[Any]] | None = None
    """Divides a large config into small, picklable pieces. Without it, the config is the one piece."""
    only: str | None = None
    """Applies only to this built-in config, and only as `dataset/pins.py` pins it: for published figures."""
    shares_work: bool = False
    """Runs here and shares out its own work: `compute` also gets `workers=`."""
    row_counts: Callable[[Any], Mapping[Table, int]] | None = None
    """The rows that a piece must give, worked out from the config alone, for the row-count check."""
    warm_up: Callable[[Any], object] | None = None
    """Given a config, compiles what `compute` needs. A build runs it early, on a spare core."""
    seconds: Callable[[Any], float] = lambda config: 0.02
    """About how long a config takes on two cores, so that a build can say how much time is left.
    With 0, it needs no warming up."""

    @property
    def name(self) -> str:
        source = self.source.__name__ if self.source else ""
        return f"{self.compute.__module__}.{self.compute.__qualname__}({self.only or source})"

    def pieces(self, config: Config | None) -> Iterable[Any]:
        return self.split(config) if self.split else [config]

    def run(self, piece: Any, read: Sequence[pl.LazyFrame] = (), workers: Workers = IN_PROCESS) -> Frames:
        made = self.compute(piece, *read, workers=workers) if self.shares_work else self.compute(piece, *read)
        frames = {self.makes[0]: made} if isinstance(made, pl.DataFrame) else made
        return {table: table.conform(frames[table]) for table in self.makes}


@dataclass(frozen=True)
class Section:
    """One table of what `boardmath analyze` prints."""

    name: str
    """A short identifier: the key in JSON output, and the value of `--section`."""
    title: str
    rows: pl.DataFrame
    note: str = ""
    as_list: bool = False
    """Its rows are a number and a sentence, to be wrapped and not aligned."""
    plot: tuple[str, str] | None = None
    """The columns of a label and a figure, for a notebook to chart."""


Summary = Callable[[Any, RowsOf], Iterable[Section]]
"""A config's main results, most important first, given a function that computes its rows of a table."""
