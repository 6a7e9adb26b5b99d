"""Which files a config draws on, found without checking it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from boardmath.core.registration import ConfigType
from boardmath.inputs import folders
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.loader import read_document
from boardmath.inputs.sheets.sheet_type import FileType, SheetType, types_of

Types = Mapping[str, ConfigType]


def configs_among(files: list[Path], types: Types) -> list[Path]:
    """The files without the sheets that another of them reads."""
    if all(map(folders.is_document, files)):
        return files
    read = {folders.identity(sheet) for path in files for sheet in _sheets_of(path, types)}
    return [path for path in files if folders.is_document(path) or folders.identity(path) not in read]


def with_dependencies(configs: list[Path], types: Types) -> list[Path]:
    """The configs, and every file that they extend, name or read."""
    found = {folders.identity(path): path for path in configs}
    waiting = list(configs)
    while waiting:
        path = waiting.pop()
        for other in (*_sheets_of(path, types), *_configs_of(path, types)):
            if folders.identity(other) not in found:
                found[folders.identity(other)] = other
                waiting.append(other)
    return [path for path in found.values() if path.is_file()]


def _sheets_of(path: Path, types: Types) -> Iterator[Path]:
    for key, name in _names_in(path):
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
    for key, name in _names_in(path):
        if key in keys:
            with suppress(UnreadableError):
                yield folders.find_config(name, Spot(path))


def _names_in(path: Path) -> tuple[tuple[str, str], ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    version = (folders.identity(path), status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    return _top_level_text(path, version) if folders.is_document(path) else ()


@lru_cache(maxsize=4096)
def _top_level_text(path: Path, version: object) -> tuple[tuple[str, str], ...]:
    try:
        tree = read_document(path, Findings())
    except UnreadableError:
        return ()
    texts = ((key, node.text or node.value) for key, node in tree.value.items())
    return tuple((key, text) for key, text in texts if isinstance(text, str))
