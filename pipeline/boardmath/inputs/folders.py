"""Which files are configs, and which file a name stands for."""

import re
import unicodedata
from os.path import isdir, lexists, realpath
from pathlib import Path

from boardmath.core import bundled
from boardmath.core.bundled import MANIFEST
from boardmath.core.words import listed, quoted, suggestion
from boardmath.inputs.findings import Spot, UnreadableError

DOCUMENTS = (".yaml", ".yml", ".json")
SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".mtx")
OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
"""Passed over if an exported copy is beside them. A .numbers file can't be read, and gets a message."""

_SUFFIXES = (*DOCUMENTS, *SHEETS, *OTHER_WORKBOOKS)
_IGNORED = re.compile(r"[.~#].*|__MACOSX|__pycache__|.*\.schema\.json", re.DOTALL)


def name_of(path: Path) -> str:
    # macOS stores accents in file names as separate characters.
    return unicodedata.normalize("NFC", path.stem)


def is_document(path: Path) -> bool:
    return path.suffix.lower() in DOCUMENTS


def is_present(path: Path) -> bool:
    """Like `Path.exists`, but false for a name that the system refuses."""
    return lexists(path)


def is_folder(path: Path) -> bool:
    return isdir(path)  # noqa: PTH112 - unlike Path.is_dir, it never raises


def version(path: Path) -> tuple[str, int, int, int] | None:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return realpath(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def entry(path: Path) -> str:
    """The same for every way to a file, except through a link to it, which is a config of another name."""
    return f"{realpath(path.parent)}/{path.name}"


def files_in(folder: Path) -> list[Path]:
    """The configs and sheets directly in a folder, without hidden, backup and lock files."""
    files = [path for path in _entries(folder) if path.suffix.lower() in _SUFFIXES and not is_folder(path)]
    exported = {path.stem for path in files if path.suffix.lower() in SHEETS}
    return [path for path in files if path.suffix.lower() not in OTHER_WORKBOOKS or path.stem not in exported]


def files_under(folder: Path, visited: set[str] | None = None) -> list[Path]:
    """The same for all below a folder, but not what a build published. A linked folder is followed once."""
    # `os.walk` would go round and round a link to a folder above.
    visited = set() if visited is None else visited
    if realpath(folder) in visited or is_present(folder / MANIFEST):
        return []
    visited.add(realpath(folder))
    below = (path for each in _entries(folder) if is_folder(each) for path in files_under(each, visited))
    return [*files_in(folder), *below]


def builtins() -> dict[str, Path]:
    """The built-in configs by name. A YAML file wins over the sheet that it reads."""
    files = sorted(files_under(bundled.CONFIGS), key=is_document)
    return {name_of(path): path for path in files}


def find_file(name: str, spot: Spot) -> Path:
    """The file that a config names, relative to that config."""
    path = spot.file.parent / name.replace("\\", "/")
    if not is_present(path):
        hint = suggestion(name, [each.name for each in files_in(spot.file.parent)])
        raise UnreadableError(spot, f"there is no file {quoted(name)} beside this one{hint}")
    return path


def find_sheet(name: str, spot: Spot) -> tuple[Path, str | None]:
    """The file and the worksheet of `ours.xlsx#Prices`."""
    if parts := re.fullmatch(r"(.+?\.(?:xls[xmb]?|ods))#(.+)", name, re.IGNORECASE):
        return find_file(parts[1], spot), parts[2]
    return find_file(name, spot), None


def find_config(name: str, spot: Spot) -> Path:
    """The config that another one names: in the same folder first, then among the built-in ones."""
    name = unicodedata.normalize("NFC", name.strip())
    beside = files_in(spot.file.parent)
    same_name = [path for path in beside if name_of(path) == name]
    # A config that replaces a built-in one can extend it.
    others = [path for path in same_name if path.name != spot.file.name]
    others = [path for path in others if is_document(path)] or others
    if len(others) > 1:
        raise UnreadableError(spot, f"{quoted(name)} could be {listed([p.name for p in others], 'or')}")
    if others:
        return others[0]
    if name in (known := builtins()):
        return known[name]
    if same_name:
        return same_name[0]
    if name.lower().endswith(_SUFFIXES):
        return find_file(name, spot)
    hint = suggestion(name, [*(name_of(p) for p in beside if p.name != spot.file.name), *known])
    raise UnreadableError(spot, f"there is no config {quoted(name)} in this folder or built in{hint}")


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _IGNORED.fullmatch(path.name))
    except OSError as error:
        raise UnreadableError(Spot(folder), f"can't read the folder: {error.strerror}") from None
