"""Which files a config draws on, found without checking it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from os.path import realpath
from pathlib import Path

from boardmath.inputs import folders
from boardmath.inputs.documents import read_document
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.sheets.sheet_type import FileType, SheetType, Types, types_of


def configs_among(files: list[Path], types: Types) -> list[Path]:
    """The files without the sheets that another of them reads."""
    if all(map(folders.is_document, files)):
        return files
    read = {realpath(sheet) for path in files for sheet in _sheets_of(path, types)}
    return [path for path in files if folders.is_document(path) or realpath(path) not in read]


def with_dependencies(configs: list[Path], types: Types) -> list[Path]:
    """The configs, and every file that they extend, name or read."""
    found = {realpath(path): path for path in configs}
    waiting = list(configs)
    while waiting:
        path = waiting.pop()
        for other in (*_sheets_of(path, types), *_configs_of(path, types)):
            if realpath(other) not in found:
                found[realpath(other)] = other
                waiting.append(other)
    return [path for path in found.values() if path.is_file()]


def _sheets_of(path: Path, types: Types) -> Iterator[Path]:
    for key, name in _names_in(path).items():
        with suppress(UnreadableError):
            # The file is looked for first, as going through the types may import every game.
            sheet = folders.find_sheet(name, Spot(path))[0] if "." in name else None
            if sheet and any(kind.key == key for kind in types_of(FileType, types)):
                yield sheet


def _configs_of(path: Path, types: Types) -> Iterator[Path]:
    if not folders.is_document(path):
        models = (kind.completed_from for kind in types_of(SheetType, types))
        yield from (folders.builtins()[name] for name in models if name)
    keys = {"extends", *(key for kind in types.values() for key in kind.model.references)}
    for key, name in _names_in(path).items():
        if key in keys:
            with suppress(UnreadableError):
                yield folders.find_config(name, Spot(path))


def _names_in(path: Path) -> dict[str, str]:
    return _top_level_text(path, folders.version(path)) if folders.is_document(path) else {}


@lru_cache(maxsize=4096)
def _top_level_text(path: Path, version: object) -> dict[str, str]:
    try:
        tree = read_document(path, Findings())
    except UnreadableError:
        return {}
    return {key: text for key, node in tree.value.items() if isinstance(text := node.text or node.value, str)}
