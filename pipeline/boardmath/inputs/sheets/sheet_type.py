"""What a game registers for a type of config that can be a sheet, and which type a sheet holds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from boardmath.core.registration import ConfigType
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.limits import BARE_SHEET
from boardmath.inputs.sheets.file import SheetFile
from boardmath.inputs.sheets.grid import Grid
from boardmath.inputs.sheets.headings import Headings, find_header
from boardmath.inputs.sheets.table import Table, read_table
from boardmath.inputs.tree import Fields

Types = Mapping[str, ConfigType]

_CONVINCING = 5
"""With so many roles in a header, no other type need be tried."""


@dataclass(frozen=True, kw_only=True)
class FileType(ConfigType):
    key: str
    """The key whose value may be the name of a sheet."""


@dataclass(frozen=True, kw_only=True)
class SheetType(FileType):
    """Known by its headings."""

    headings: Headings
    keys_from: Callable[[Table, Fields, Any, bool], Fields]
    """The config keys that a sheet supplies. It is also given the keys of the file that names the sheet,
    the config that supplies what is left out, and whether the file extends that config."""
    completed_from: str | None = None
    """The built-in config that supplies what is left out, when none is extended."""


class Fit(IntEnum):
    NONE = 0
    POSSIBLE = 1
    """Only if a config names the sheet for this type."""
    LIKELY = 2
    """Unless it has another type's headings."""
    SURE = 3


@dataclass(frozen=True, kw_only=True)
class GridType(FileType):
    """Known by its shape."""

    fit: Callable[[Grid], Fit]
    keys_from: Callable[[Grid, Findings], Fields]
    example: str


Kind = TypeVar("Kind", bound=FileType)


def types_of(family: type[Kind], types: Types) -> Iterator[Kind]:
    """One at a time, as each may import a game."""
    return (kind for kind in types.values() if isinstance(kind, family))


def keys_of_file(file: SheetFile, types: Types, from_table: Callable[[SheetType, Table], Fields]) -> Fields:
    """The config in a sheet whose type is told only by its headings, or else by its shape."""
    found, examples = [], ""
    for kind in types_of(SheetType, types):
        found += [(kind, find_header(grid.lines, kind.headings)) for grid in file.grids or [Grid([])]]
        best, header = max(found, key=lambda each: each[1].score if each[1] else 0)
        if header and header.score >= _CONVINCING and header.has_names(best.headings):
            break
    else:
        shapes = list(types_of(GridType, types))
        fit, likely = _best_fit(file.grids, shapes)
        if fit >= (Fit.SURE if header else Fit.LIKELY):
            return _keys_by_shape(file, likely, shapes)
        headed = (each.headings.example for each in types_of(SheetType, types))
        examples = "; ".join([*headed, *(each.example for each in shapes)])
    return {"type": best.name, **from_table(best, read_table(file, best.headings, examples=examples))}


def keys_of_grid(grid: Grid, types: Types, spot: Spot, findings: Findings) -> Fields:
    """The same for an array or a data frame."""
    shapes = list(types_of(GridType, types))
    fit, kind = _best_fit([grid], shapes)
    if not fit:
        raise UnreadableError(spot, f"can't tell what this is: {'; '.join(each.example for each in shapes)}")
    return {"type": kind.name, **kind.keys_from(grid, findings)}


def _best_fit(grids: list[Grid], shapes: list[GridType]) -> tuple[Fit, GridType]:
    """In a tie, the likelier separator decides."""
    fits = ((kind.fit(grid), kind) for grid in grids for kind in shapes)
    return max(fits, key=lambda each: each[0], default=(Fit.NONE, shapes[0]))


def _keys_by_shape(file: SheetFile, likely: GridType, shapes: list[GridType]) -> Fields:
    # The top of the file showed its separator. Only all of it shows whether its figures add up.
    grid = bare_grid(file, likely)
    fit, kind = _best_fit([grid], shapes)
    kind = kind if fit else likely
    if fit < Fit.SURE:
        how = f"for another type, name it in a YAML config, as in '{kind.key}: {file.path.name}'"
        file.findings.tell(Spot(file.path), f"read as a {kind.name}; {how}", "notice")
    return {"type": kind.name, **kind.keys_from(grid, file.findings)}


def bare_grid(file: SheetFile, kind: GridType, worksheet: str | None = None) -> Grid:
    """All the rows, on the worksheet or by the separator that suits this type best."""
    grids = [file.named(worksheet)] if worksheet and file.is_workbook else file.grids
    fits = [kind.fit(grid) for grid in grids]
    if not any(fits):
        raise UnreadableError(Spot(file.path), f"can't make out a {kind.name} here: {kind.example}")
    best = [grid for grid, fit in zip(grids, fits, strict=True) if fit == max(fits)]
    grid = file.only(best) if file.is_workbook else file.whole(best[0], BARE_SHEET)
    file.tell_of_unread([grid])
    return grid
