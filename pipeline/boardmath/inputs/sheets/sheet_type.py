"""What a game registers for a type of config that can be a spreadsheet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from boardmath.core.registration import ConfigType
from boardmath.inputs.sheets.headings import Headings
from boardmath.inputs.sheets.table import Table


@dataclass(frozen=True, kw_only=True)
class SheetType(ConfigType):
    key: str
    """The key whose value may be the name of a sheet."""
    headings: Headings
    keys_from: Callable[[Table, dict[str, Any], Any, bool], dict[str, Any]]
    """The config keys that a sheet supplies. It is also given the keys of the file that names the sheet,
    the config that supplies what is left out, and whether the file extends that config."""
    completed_from: str | None = None
    """The built-in config that supplies what is left out, when none is extended."""


def sheet_types(types: Mapping[str, ConfigType]) -> Iterator[SheetType]:
    """One at a time, as each may import a game."""
    return (kind for kind in types.values() if isinstance(kind, SheetType))
