"""How a table declares a simulated figure and its interval."""

from dataclasses import dataclass, replace

import polars as pl

from boardmath.core.table import Column, Law, Table


@dataclass(frozen=True, kw_only=True)
class _Estimated(Column):
    prefix: str

    def law(self) -> Law:
        value, low, high = pl.col(self.name), pl.col(f"{self.prefix}_low"), pl.col(f"{self.prefix}_high")
        # An end that is NULL is beyond what was played, or has too few games to be known.
        outside = (value < low - 1e-12) | (value > high + 1e-12)
        return Law(f"`{self.name}` lies within its interval", ~outside.fill_null(False))


def with_interval(figure: Column, prefix: str = "ci", of: str = "the 95% interval of `{}`") -> list[Column]:
    """The figure, and the two ends that `intervals.cells` fills."""
    interval = of.format(figure.name)
    return [
        _Estimated(**vars(figure), prefix=prefix),
        replace(figure, name=f"{prefix}_low", description=f"The bottom of {interval}.", caveat=None),
        replace(figure, name=f"{prefix}_high", description=f"The top of {interval}.", caveat=None),
    ]


@dataclass(frozen=True, eq=False, repr=False)
class SimulatedTable(Table):
    """It has a law for each `with_interval` among its columns."""

    def __post_init__(self) -> None:
        within = [column.law() for column in self.columns if isinstance(column, _Estimated)]
        object.__setattr__(self, "laws", [*within, *self.laws])
