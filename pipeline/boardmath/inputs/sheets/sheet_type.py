"""What a game registers for a type of config that can be a sheet, and which type a sheet holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from typing import Any, TypeVar

from boardmath.core.registration import ConfigType
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.limits import BARE_SHEET
from boardmath.inputs.sheets.file import SheetFile
from boardmath.inputs.sheets.grid import Grid
from boardmath.inputs.sheets.headings import Header, Headings, find_header
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.tree import Fields

_CONVINCING = 5  # roles in a header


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


def types_of(family: type[Kind], types: Mapping[str, ConfigType]) -> Iterator[Kind]:
    """One at a time, as each may import a game."""
    return (kind for kind in types.values() if isinstance(kind, family))


def best_headings(file: SheetFile, kinds: Iterable[SheetType]) -> tuple[SheetType, Header | None]:
    found: list[tuple[SheetType, Header | None]] = []
    for kind in kinds:
        found += [(kind, find_header(grid.lines, kind.headings)) for grid in file.grids or [Grid([])]]
        best = max(found, key=lambda each: each[1].score if each[1] else 0)
        if is_convincing(*best):
            break
    return best


def is_convincing(kind: SheetType, header: Header | None) -> bool:
    """Whether no other type of sheet need be tried."""
    return header is not None and header.score >= _CONVINCING and header.has_names(kind.headings)


def best_fit(grids: Sequence[Grid], kinds: Sequence[GridType]) -> tuple[Fit, GridType]:
    """In a tie, the likelier separator decides."""
    fits = ((kind.fit(grid), kind) for grid, kind in product(grids, kinds))
    return max(fits, key=lambda each: each[0], default=(Fit.NONE, kinds[0]))


def keys_by_shape(file: SheetFile, kinds: Sequence[GridType], least: Fit) -> Fields | None:
    """The config in a file that suits one of these types at least so well."""
    fit, likely = best_fit(file.grids, kinds)
    if fit < least:
        return None
    # The top of the file showed its separator. Only all of it shows whether its figures add up.
    grid = bare_grid(file, likely)
    fit, kind = best_fit([grid], kinds)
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
