"""YAML and JSON text as a tree of nodes.

The tree is built from parser events, so that depth and alias expansion are refused as they are met.
Scalars follow YAML 1.2: `no`, `on`, `1:30` and dates are text, and `010` is ten.
"""

import json
import math
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from boardmath.core.words import quoted
from boardmath.inputs.findings import Finding, Spot, UnreadableError
from boardmath.inputs.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_VALUES
from boardmath.inputs.tree import Node

_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {
    spelling: value
    for word, value in {"true": True, "false": False, "null": None, "~": None, "": None}.items()
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,300}")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,300}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_JSON_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[\[\]{}\n]|[^\s\[\]{},:"]+')
_JSON_BRACKETS = {
    "{": yaml.MappingStartEvent(None, None, True),
    "}": yaml.MappingEndEvent(),
    "[": yaml.SequenceStartEvent(None, None, True),
    "]": yaml.SequenceEndEvent(),
}
_TOO_DEEP = f"lists and mappings are nested more than {MAX_DEPTH} deep"

Events = Iterator[tuple[Any, int]]


def parse_yaml(text: str, path: Path, findings: list[Finding]) -> Node:
    parsed: Iterator[Any] = yaml.parse(text, Loader=_PARSER)
    events: Events = ((event, event.start_mark.line + 1) for event in parsed)
    builder = _Builder(events, path, findings)
    try:
        documents = [builder.node(*next(events)) for e, _ in events if isinstance(e, yaml.DocumentStartEvent)]
    except yaml.YAMLError as error:
        raise _yaml_mistake(error, text, path) from None
    documents = [each for each in documents if each.value is not None]
    if len(documents) > 1:
        raise UnreadableError(documents[1].spot, "a second document starts here; a file holds one config")
    if not documents:
        raise UnreadableError(Spot(path, 1), "the file is empty")
    return documents[0]


def parse_json(text: str, path: Path, findings: list[Finding]) -> Node:
    if not text.strip():
        raise UnreadableError(Spot(path, 1), "the file is empty")
    try:
        # Only the syntax is wanted from this pass, so it keeps nothing.
        json.loads(text, parse_int=bool, parse_float=bool, object_pairs_hook=bool)
    except json.JSONDecodeError as error:
        raise UnreadableError(Spot(path, error.lineno), f"not valid JSON: {_json_cause(error)}") from None
    except RecursionError:
        raise UnreadableError(Spot(path, 1), _TOO_DEEP) from None
    events = _json_events(text)
    return _Builder(events, path, findings).node(*next(events))


def _json_events(text: str) -> Events:
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token.startswith('"'):
            yield yaml.ScalarEvent(None, None, (False, True), json.loads(token)), line
        else:
            yield _JSON_BRACKETS.get(token) or yaml.ScalarEvent(None, None, (True, False), token), line


class _Builder:
    def __init__(self, events: Events, path: Path, findings: list[Finding]) -> None:
        self.events, self.path, self.findings = events, path, findings
        self.values = self.characters = self.deepest = 0
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        """Each anchor's node, with the values, characters and depth that an alias of it adds."""

    def node(self, event: Any, line: int, depth: int = 0) -> Node:
        spot = Spot(self.path, line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), spot, depth)
        if event.tag not in _TAGS and event.tag not in (None, "!"):
            raise UnreadableError(spot, f"the tag {quoted(event.tag)} is not allowed; put text in quotes")
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = depth
        self._spend(spot, 1, len(getattr(event, "value", "")), depth)
        if isinstance(event, yaml.ScalarEvent):
            node = _scalar(event, spot)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(list(self._items(depth + 1)), spot)
        else:
            node = Node(self._mapping(depth + 1), spot)
        if event.anchor:
            size = (self.values - values, self.characters - characters, self.deepest - depth)
            self.anchors[event.anchor] = (node, *size)
        self.deepest = max(self.deepest, deepest)
        return node

    def _spend(self, spot: Spot, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise UnreadableError(spot, _TOO_DEEP)
        if self.values > MAX_VALUES or self.characters > MAX_FILE_BYTES:
            limit = f"{MAX_VALUES:,} values" if self.values > MAX_VALUES else f"{MAX_FILE_BYTES:,} characters"
            raise UnreadableError(spot, f"the file passes the limit of {limit}, with any aliases expanded")

    def _alias(self, name: str, spot: Spot, depth: int) -> Node:
        if name not in self.anchors:
            raise UnreadableError(spot, f"the alias *{name} needs a finished anchor &{name} before it")
        node, values, characters, height = self.anchors[name]
        self._spend(spot, values, characters, depth + height)
        return Node(node.value, spot, node.text)

    def _items(self, depth: int) -> Iterator[Node]:
        for event, line in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self.node(event, line, depth)

    def _mapping(self, depth: int) -> dict[str, Node]:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        items = self._items(depth)
        for key, node in zip(items, items, strict=True):
            if isinstance(key.value, dict | list):
                raise UnreadableError(key.spot, "a key must be a word, not a list or a mapping")
            name = key.value if key.text is None else key.text
            if name == "<<":
                inherited = _merge_sources(node) | inherited
                continue
            if name in own:
                message = f"duplicate key {quoted(name)}: it is also on line {own[name].spot.line}"
                self.findings.append(Finding(key.spot, message))
            node.spot = key.spot
            own[name] = node
        return inherited | own


def _merge_sources(node: Node) -> dict[str, Node]:
    sources = node.value if isinstance(node.value, list) else [node]
    if not all(isinstance(source.value, dict) for source in sources):
        raise UnreadableError(node.spot, "'<<' takes a mapping, or a list of mappings")
    return {key: item for source in reversed(sources) for key, item in source.value.items()}


def _scalar(event: Any, spot: Spot) -> Node:
    text = event.value
    if event.implicit[0] or (event.tag in _TAGS and not event.tag.endswith(":str")):
        if text in _WORDS:
            return Node(_WORDS[text], spot, text)
        if _INTEGER.fullmatch(text):
            return Node(int(text), spot, text)
        if _DECIMAL.fullmatch(text) and math.isfinite(number := float(text)):
            return Node(number, spot, text)
    elif _NOT_TEXT.search(text):
        raise UnreadableError(spot, "this text has an escape that stands for no character")
    # An accent can be typed as one character or two, and names must match either way.
    return Node(unicodedata.normalize("NFC", text), spot)


def _yaml_mistake(error: yaml.YAMLError, text: str, path: Path) -> UnreadableError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        control = re.search("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        return UnreadableError(Spot(path, line), "not valid YAML: this line has a control character")
    lines = text.rstrip("\n").split("\n")
    line = min(error.problem_mark.line + 1, len(lines))
    start = min(error.context_mark.line + 1, line) if error.context_mark else line
    problem, context = error.problem or "", error.context or ""
    if "\t" in re.split(r"[^\s-]", lines[line - 1])[0]:
        cause = "this line is indented with a tab; use spaces"
    elif "nesting depth" in problem:
        cause = _TOO_DEEP
    elif pasted := [n for n in range(max(1, start - 1), line + 1) if "\xa0" in lines[n - 1]]:
        line = pasted[-1]
        cause = "there is a no-break space here, as text pasted from a web page has; use plain spaces"
    elif "flow" in context and "expected ','" in problem:
        closer = "]" if "sequence" in context else "}"
        line, cause = start, f"a ',' or the closing '{closer}' is missing, here or by line {line}"
    elif "quoted scalar" in context and "escape" not in problem and "hex" not in problem:
        line, cause = start, "the quote that opens here is never closed"
    elif "escape" in problem or "hex" in problem:
        cause = "a backslash in double quotes starts an escape; use single quotes"
    elif "simple key" in context:
        line, cause = start, "expected 'key: value', with a space after the colon"
    elif "mapping values" in problem:
        cause = "a ':' is out of place; check the indentation and the line above, or put the text in quotes"
    elif "block" in context:
        cause = f"{problem}; check the indentation, and any quotes and brackets"
    else:
        cause = f"{problem}; put text that starts with a sign in quotes"
    return UnreadableError(Spot(path, line), f"not valid YAML: {cause}")


def _json_cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "comments are not allowed; remove them, or use YAML"
    if rest.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(","):
        return "a comma is not allowed before a closing bracket"
    if rest.startswith(("'", "“", "‘")):
        return 'text goes in straight double quotes (")'
    if not rest.strip():
        return "the file ends before its brackets are closed"
    return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
