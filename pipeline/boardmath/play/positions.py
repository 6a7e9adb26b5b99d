"""Positions as a program gives them to a bot or to `win_chances`."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from boardmath.core.config import Config, type_names
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.inputs import folders
from boardmath.inputs.catalog import USER_CONFIGS
from boardmath.inputs.links import with_dependencies
from boardmath.inputs.mistakes import described

GivenPosition = str | os.PathLike[str] | Mapping[str, Any]
Wanted = TypeVar("Wanted", bound=Config)


def load(path: str | os.PathLike[str]) -> Config:
    # A board's warnings would otherwise be printed at every move.
    return CATALOG.load(Path(path), notify=lambda message: None)


def load_kept(path: str | os.PathLike[str]) -> Config:
    """Reading a config is slow, so it is kept while no file that it may draw on changes."""
    files = with_dependencies([Path(path)], CATALOG.types) if folders.is_present(Path(path)) else []
    return _kept(os.fspath(path), (*map(folders.version, files), *_versions_under(USER_CONFIGS.absolute())))


def _versions_under(folder: str | Path) -> Iterator[object]:
    """A program may start thousands of games a second, and `pathlib` would take most of that time."""
    with suppress(OSError), os.scandir(folder) as entries:
        for each in entries:
            if each.is_dir(follow_symlinks=False):
                yield from _versions_under(each.path)
                continue
            with suppress(OSError):
                status = each.stat()
                yield each.path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=16)
def _kept(path: str, versions: object) -> Config:
    return load(path)


def kept_as(wanted: type[Wanted], path: str | os.PathLike[str]) -> Wanted:
    return _as(wanted, load_kept(path), path)


def load_as(wanted: type[Wanted], path: str | os.PathLike[str]) -> Wanted:
    return _as(wanted, load(path), path)


def _as(wanted: type[Wanted], config: Config, path: object) -> Wanted:
    if not isinstance(config, wanted):
        raise InputError(f"{path} is of type {config.type}, not {type_names(wanted)}")
    return config


def read(given: object, wanted: type[Wanted], from_values: Callable[[Mapping[str, Any]], Wanted]) -> Wanted:
    if isinstance(given, wanted):
        return given
    if isinstance(given, Mapping):
        return from_values(given)
    if isinstance(given, str | os.PathLike):
        return load_as(wanted, given)
    raise InputError(f"a position is a file, a built-in name or a dict, not {described(given)}")
