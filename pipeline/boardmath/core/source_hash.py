"""Hashes of the package's own code, so that a change invalidates only what it can affect."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from boardmath.core.bundled import PACKAGE


def hash_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def files_hash(root: Path, files: Iterable[Path]) -> str:
    """A hash of the files' contents and of their names under `root`."""
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.relative_to(root).as_posix().encode())
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


@cache
def folder_hash(folder: Path) -> str:
    return files_hash(folder, (file for file in folder.rglob("*") if file.is_file()))


@cache
def package_hash() -> str:
    return files_hash(PACKAGE, [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("weights.json")])


@cache
def library_versions() -> dict[str, str]:
    """Those of the libraries that can change a result."""
    from importlib.metadata import version

    return {name: version(name) for name in ("numba", "numpy", "polars", "scipy")}


@cache
def code_hash(*modules: str, with_data: bool = False) -> str:
    """A hash of these modules and of every module of ours that they import, however indirectly.

    A module's data is the JSON file of the same name.
    """
    waiting = [file for module in modules if (file := _file_of(module))]
    seen = set(waiting)
    while waiting:
        fresh = _imported_by(waiting.pop()) - seen
        seen |= fresh
        waiting.extend(fresh)
    data = (file.with_suffix(".json") for file in seen if with_data)
    return files_hash(PACKAGE, [*seen, *filter(Path.is_file, data)])


def _file_of(module: str) -> Path | None:
    top, *rest = module.split(".")
    if top != PACKAGE.name or not rest:
        return None
    path = PACKAGE.joinpath(*rest)
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None)


@cache
def _imported_by(file: Path) -> frozenset[Path]:
    """grimp and modulefinder both miss a table of late imports, so an edited strategy would run stale code.

    grimp also reads the whole package each time, which takes eight times as long as `analyze` needs.
    """
    names: list[str] = []
    for node in _statements(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Dict):  # a table of late imports
            names += [str(each.value) for each in node.value.values if isinstance(each, ast.Constant)]
    return frozenset(found for name in names if (found := _file_of(name)))


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """At any depth. Passing over expressions makes this many times quicker than `ast.walk`."""
    for block in ("body", "orelse", "handlers", "finalbody", "cases"):
        for inner in getattr(node, block, ()):
            yield inner
            yield from _statements(inner)
