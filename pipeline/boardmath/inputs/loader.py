"""Reading one config: its file, what it extends, the sheet that it reads and the configs that it names."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from boardmath.core.config import FORMAT_VERSION, Config, type_names
from boardmath.core.words import listed, probably_meant, quoted, suggestion
from boardmath.inputs import folders, values
from boardmath.inputs.checking import checked
from boardmath.inputs.documents import read_document
from boardmath.inputs.findings import Finding, Findings, Spot, UnreadableError
from boardmath.inputs.limits import MAX_CHAIN
from boardmath.inputs.mistakes import described
from boardmath.inputs.shapes import as_meant
from boardmath.inputs.sheets.file import SheetFile
from boardmath.inputs.sheets.grid import Grid
from boardmath.inputs.sheets.sheet_type import (
    GridType,
    SheetType,
    Types,
    bare_grid,
    keys_of_file,
    keys_of_grid,
)
from boardmath.inputs.sheets.table import Table, read_table
from boardmath.inputs.tree import Fields, Node, grown, merged


class Loaded(NamedTuple):
    config: Config | None
    """None if there is an error."""
    findings: list[Finding]
    """Including those in the files that this one depends on."""
    type: str | None = None
    """None if not even that can be read."""


class Loader:
    """Loads configs, reading each file once however many others build on it."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self._loaded: dict[str, Loaded] = {}
        self._read: dict[str, tuple[Node | None, Findings]] = {}
        """Each file's values, with `extends` merged in. None if it can't be read."""
        self._extending: dict[str, Path] = {}

    def load(self, path: Path) -> Loaded:
        if (key := folders.entry(path)) not in self._loaded:
            self._loaded[key] = self._checked(path, lambda findings: self._tree(path, findings))
        return self._loaded[key]

    def load_values(self, given: object) -> Loaded:
        """A dict with a config's keys, an array or a data frame. It finds files from the current folder."""
        path = Path("config" if isinstance(given, Mapping) else "data")  # in messages, and as its name
        return self._checked(path, lambda findings: self._from_values(given, Spot(path), findings))

    def _checked(self, path: Path, read: Callable[[Findings], Node | None]) -> Loaded:
        config, kind, findings = None, None, Findings()
        with findings.noting(), _collector_paused():
            if tree := read(findings):
                config, kind = self._config(path, tree, findings), tree.value["type"].value
        return Loaded(config, [*dict.fromkeys(findings)], kind)

    def _tree(self, path: Path, findings: Findings) -> Node | None:
        key = folders.entry(path)
        if key not in self._read:
            tree, found = None, Findings()
            self._extending[key] = path
            with found.noting():
                tree = self._from_file(path, found)
            del self._extending[key]
            self._read[key] = tree, found
        tree, found = self._read[key]
        findings += found
        return tree

    def _from_file(self, path: Path, findings: Findings) -> Node | None:
        if not folders.name_of(path).isprintable():
            raise UnreadableError(Spot(path), "the file's name has a character that is not text; rename it")
        if folders.is_document(path):
            return self._completed(read_document(path, findings), findings)
        keys = keys_of_file(SheetFile(path, findings), self._types, partial(self._sheet_keys, own={}))
        return grown(keys, Spot(path))

    def _from_values(self, given: object, spot: Spot, findings: Findings) -> Node | None:
        if isinstance(given, Mapping) and not values.is_nested_table(given):
            return self._completed(values.tree_of(given, spot), findings)
        return grown(keys_of_grid(values.grid_of(given, spot), self._types, spot, findings), spot)

    def _completed(self, tree: Node, findings: Findings) -> Node | None:
        """With what it extends, and the sheet that it names."""
        tree = self._translated(tree)
        _take_file_keys(tree, findings)
        parent = self._parent(tree.value.pop("extends")) if "extends" in tree.value else None
        base = self._tree(parent, findings) if parent else None
        if parent and base is None:
            return None
        kind = self._types[_type_of(tree, base, list(self._types))]
        tree = as_meant(tree, kind.model, findings)
        if not isinstance(kind, SheetType | GridType) or (named := tree.value.get(kind.key)) is None:
            return merged(base, tree)
        if isinstance(kind, GridType) and isinstance(named.value, Grid):  # a program's data frame
            keys = kind.keys_from(tree.value.pop(kind.key).value, findings)
            base = merged(base, grown(keys, named.spot))
        elif isinstance(named.value, str):
            path, worksheet = folders.find_sheet(tree.value.pop(kind.key).value, named.spot)
            file = SheetFile(path, findings, _take_encoding(tree))
            if isinstance(kind, GridType):
                keys = kind.keys_from(bare_grid(file, kind, worksheet), findings)
            else:
                table = read_table(file, kind.headings, worksheet)
                keys = self._sheet_keys(kind, table, tree.plain(), parent)
            base = merged(base, grown(keys, Spot(path)))
        return merged(base, tree)

    def _translated(self, tree: Node) -> Node:
        """A file that another program saved, as one of ours."""
        for kind in self._types.values() if tree.value.keys().isdisjoint({"type", "extends"}) else ():
            try:
                if kind.foreign and (keys := kind.foreign(tree.plain())):
                    return grown({"type": kind.name, **keys}, Spot(tree.spot.file))
            except ValueError as error:
                raise UnreadableError(Spot(tree.spot.file), str(error)) from None
        return tree

    def _sheet_keys(self, kind: SheetType, table: Table, own: Fields, parent: Path | None = None) -> Fields:
        """The keys that a sheet supplies to a config that has its `own`, and may extend a parent."""
        model = inherited = self.load(parent).config if parent else None
        if kind.completed_from and not inherited:
            model = self.load(folders.builtins()[kind.completed_from]).config
            if not model:
                message = f"a sheet needs the built-in {kind.completed_from}, which has an error"
                raise UnreadableError(table.spot, message)
        keys = kind.keys_from(table, own, model, inherited is not None)
        table.file.tell_of_unread([table.grid, *table.companions])
        return keys

    def _parent(self, extends: Node) -> Path:
        path = _config_named(extends, "extends")
        if (key := folders.entry(path)) in self._extending:
            files = list(self._extending.values())[list(self._extending).index(key) :]
            circle = " -> ".join(file.name for file in (*files, path))
            raise UnreadableError(extends.spot, f"extends: these configs form a cycle: {circle}")
        if len(self._extending) >= MAX_CHAIN:
            raise UnreadableError(extends.spot, f"extends: the limit is {MAX_CHAIN} configs in a row")
        return path

    def _config(self, path: Path, tree: Node, findings: Findings) -> Config | None:
        kind = self._types[tree.value["type"].value]
        named: dict[str, Config | None] = {}
        for key, wanted in kind.model.references.items():
            if key in tree.value:
                named[key] = None
                with findings.noting():
                    named[key] = self._reference(tree.value[key], key, wanted, findings)
        return checked(kind, tree, folders.name_of(path), named, findings)

    def _reference(self, node: Node, key: str, wanted: Any, findings: Findings) -> Config | None:
        path = _config_named(node, key)
        tree = self._tree(path, Findings())
        if tree and not issubclass(self._types[kind := tree.value["type"].value].model, wanted):
            message = f"{key}: {path.name} is of type {kind}, not {type_names(wanted)}"
            raise UnreadableError(node.spot, message)
        loaded = self.load(path)
        findings += loaded.findings
        return loaded.config


@contextmanager
def _collector_paused() -> Iterator[None]:
    """It would go over all the rows read so far, again and again, and find no garbage."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _config_named(node: Node, key: str) -> Path:
    name = node.text or node.value
    if node.value is None or not isinstance(name, str):
        raise UnreadableError(node.spot, f"{key}: expected a config's name, not {described(node.value)}")
    return folders.find_config(name, node.spot)


def _take_file_keys(tree: Node, findings: Findings) -> None:
    """Removes the top-level keys that are about the file and not the game."""
    tree.value.pop("$schema", None)
    if version := tree.value.pop("format_version", None):
        number = str(version.text or version.value).removesuffix(".0")
        if not (number.isdecimal() and len(number) < 10 and int(number) >= 1):
            message = f"format_version: expected a whole number from 1, not {described(version.value)}"
            findings.tell(version.spot, message)
        elif int(number) > FORMAT_VERSION:
            message = f"this file needs format_version {number}, but this boardmath reads up to"
            raise UnreadableError(version.spot, f"{message} {FORMAT_VERSION}; upgrade boardmath")
    if name := tree.value.pop("name", None):
        message = "unknown key 'name': a config is named after its file; did you mean 'title'?"
        findings.tell(name.spot, message)


def _take_encoding(tree: Node) -> str | None:
    if (stated := tree.value.pop("encoding", None)) is None:
        return None
    try:
        "a".encode(name := stated.text or stated.value)
    except (LookupError, TypeError, ValueError):
        message = f"encoding: expected a name such as cp1250 or mac_roman, not {described(stated.value)}"
        raise UnreadableError(stated.spot, message) from None
    return str(name)


def _type_of(tree: Node, base: Node | None, known: list[str]) -> str:
    inherited: str | None = base.value["type"].value if base else None
    given, types = tree.value.get("type"), listed(sorted(known), "or", most=30)
    if given is None:
        if inherited:
            return inherited
        for key, node in tree.value.items():
            if meant := probably_meant(key, ("type", "extends")):
                raise UnreadableError(node.spot, f"unknown key {quoted(key)}; did you mean '{meant}'?")
        raise UnreadableError(tree.spot, f"the key 'type' is missing; it is one of {types}")
    kind = given.value
    if not isinstance(kind, str) or kind not in known:
        hint = suggestion(kind, known) if isinstance(kind, str) else ""
        raise UnreadableError(given.spot, f"type: expected {types}, not {described(kind)}{hint}")
    if inherited and kind != inherited:
        raise UnreadableError(given.spot, f"type: a {kind} can't extend a {inherited}")
    return kind
