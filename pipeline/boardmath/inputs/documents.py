"""YAML and JSON text as a tree of nodes that know their lines.

Scalars follow YAML 1.2: `no`, `on`, `1:30` and dates are text, and `010` is ten.

PyYAML only parses and composes, as its loaders would drop the lines. ruamel.yaml is no substitute: in Python
it refuses a tab after a value and takes five times as long, and in C it refuses `{name: Why?}` and crashes on
deep nesting. Both make values of `0x1F` and of dates.
"""

import json
import math
import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer

from boardmath.core.words import as_typed, quoted
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.limits import MAX_DEPTH, MAX_FILE_BYTES, MAX_VALUES
from boardmath.inputs.mistakes import described
from boardmath.inputs.text import decode, read_bytes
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
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[{]|[-+.\w]+')
"""A key, or the start of a value."""
_BARE = "bare"
"""Our tag for a scalar with no quotes, which may be a number."""
_TOO_DEEP = f"lists and mappings are nested more than {MAX_DEPTH} deep"


def read_document(path: Path, findings: Findings) -> Node:
    parse = _from_json if path.suffix.lower() == ".json" else _from_yaml
    tree = parse(decode(read_bytes(path), path, findings), path, findings)
    if tree is None:
        raise UnreadableError(Spot(path, 1), "the file is empty")
    if not isinstance(tree.value, dict):
        message = f"a config is a mapping of keys, such as 'type', not {described(tree.value)}"
        raise UnreadableError(tree.spot, message)
    return tree


def _from_yaml(text: str, path: Path, findings: Findings) -> Node | None:
    documents = []
    try:
        composer = _Composer(text, path)
        while composer.check_node():
            documents.append(_tree(composer.get_node(), path, findings))
    except yaml.YAMLError as error:
        raise _yaml_mistake(error, text, path) from None
    documents = [each for each in documents if each.value is not None]
    if len(documents) > 1:
        raise UnreadableError(documents[1].spot, "a second document starts here; a file holds one config")
    return documents[0] if documents else None


def _from_json(text: str, path: Path, findings: Findings) -> Node | None:
    """`json` gives no lines, and YAML's parsers refuse an escaped emoji, so the lines come from tokens."""
    if not text.strip():
        return None
    line_ends, counter = [end.start() for end in re.finditer("\n", text)], count(1)
    tokens = _JSON_TOKEN.finditer(text)

    def located(value: Any, depth: int, is_key: bool = False) -> Node:
        token = next(tokens)
        spot = Spot(path, bisect(line_ends, token.start()) + 1)
        _refuse_excess(spot, values=0 if is_key else next(counter), depth=depth)
        if isinstance(value, tuple):
            pairs = ((located(key, depth, is_key=True), located(item, depth + 1)) for key, item in value)
            return _mapping(pairs, spot, findings)
        if isinstance(value, list):
            return Node([located(item, depth + 1) for item in value], spot)
        return _text(value, spot) if token[0].startswith('"') else _bare(token[0], spot)

    try:
        return located(json.loads(text, object_pairs_hook=tuple, parse_int=str), 0)
    except json.JSONDecodeError as error:
        raise UnreadableError(Spot(path, error.lineno), f"not valid JSON: {_json_cause(error)}") from None
    except RecursionError:
        raise UnreadableError(Spot(path, 1), _TOO_DEEP) from None


class _Composer(Composer, _PARSER):  # type: ignore[misc, valid-type]
    """PyYAML's composer, which has no limits of its own, stopped as soon as one of ours is passed."""

    def __init__(self, text: str, path: Path) -> None:
        _PARSER.__init__(self, text)
        self.anchors, self.path = {}, path
        self.values = self.characters = self.depth = 0
        self.sizes: dict[yaml.Node, tuple[int, int]] = {}
        """The values and characters that an alias of a node adds."""

    def resolve(self, kind: type, value: str, implicit: Any) -> str:
        return _BARE if kind is yaml.ScalarNode and implicit[0] else "!"

    def compose_node(self, parent: Any, index: Any) -> Any:
        event, values, characters = self.peek_event(), self.values, self.characters
        spot, name = Spot(self.path, event.start_mark.line + 1), event.anchor
        if not isinstance(event, yaml.AliasEvent):
            self.anchors.pop(name, None)  # YAML lets an anchor's name be used again
            size = 1, len(getattr(event, "value", ""))
        elif self.anchors.get(name) in self.sizes:
            size = self.sizes[self.anchors[name]]
        else:
            raise UnreadableError(spot, f"the alias *{name} needs a finished anchor &{name} before it")
        self.values, self.characters = values + size[0], characters + size[1]
        _refuse_excess(spot, self.values, self.characters, self.depth)
        self.depth += 1
        node: Any = super().compose_node(parent, index)
        self.depth -= 1
        self.sizes[node] = self.values - values, self.characters - characters
        return node


def _tree(source: Any, path: Path, findings: Findings, depth: int = 0) -> Node:
    """With aliases and merge keys written out."""
    spot = Spot(path, source.start_mark.line + 1)
    _refuse_excess(spot, depth=depth)
    if source.tag not in _TAGS and source.tag not in ("!", _BARE):
        raise UnreadableError(spot, f"the tag {quoted(source.tag)} is not allowed; put text in quotes")
    if isinstance(source, yaml.ScalarNode):
        return (_text if source.tag.endswith(("!", ":str")) else _bare)(source.value, spot)
    if isinstance(source, yaml.SequenceNode):
        return Node([_tree(item, path, findings, depth + 1) for item in source.value], spot)
    pairs = ([_tree(each, path, findings, depth + 1) for each in pair] for pair in source.value)
    return _mapping(pairs, spot, findings)


def _mapping(pairs: Iterable[Sequence[Node]], spot: Spot, findings: Findings) -> Node:
    """PyYAML and `json` let a duplicate key win, and PyYAML's merge makes an override look like one."""
    own: dict[str, Node] = {}
    inherited: dict[str, Node] = {}
    for key, node in pairs:
        if isinstance(key.value, dict | list):
            raise UnreadableError(key.spot, "a key must be a word, not a list or a mapping")
        name = key.value if key.text is None else key.text
        if name == "<<":
            inherited = _merge_sources(node) | inherited
            continue
        if name in own:
            message = f"duplicate key {quoted(name)}: it is also on line {own[name].spot.line}"
            findings.tell(key.spot, message)
        node.spot = key.spot
        own[name] = node
    return Node(inherited | own, spot)


def _refuse_excess(spot: Spot, values: int = 0, characters: int = 0, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise UnreadableError(spot, _TOO_DEEP)
    if values > MAX_VALUES or characters > MAX_FILE_BYTES:
        limit = f"{MAX_VALUES:,} values" if values > MAX_VALUES else f"{MAX_FILE_BYTES:,} characters"
        raise UnreadableError(spot, f"the file passes the limit of {limit}, with any aliases expanded")


def _merge_sources(node: Node) -> dict[str, Node]:
    sources = node.value if isinstance(node.value, list) else [node]
    if not all(isinstance(source.value, dict) for source in sources):
        raise UnreadableError(node.spot, "'<<' takes a mapping, or a list of mappings")
    return {key: item for source in reversed(sources) for key, item in source.value.items()}


def _bare(text: str, spot: Spot) -> Node:
    """PyYAML follows YAML 1.1, in which `no` is false, `1:30` is 90 and `1e3` is text."""
    if text in _WORDS:
        return Node(_WORDS[text], spot, text)
    if _INTEGER.fullmatch(text):
        return Node(int(text), spot, text)
    if _DECIMAL.fullmatch(text) and math.isfinite(number := float(text)):
        return Node(number, spot, text)
    return Node(as_typed(text), spot)


def _text(text: str, spot: Spot) -> Node:
    if _NOT_TEXT.search(text):
        raise UnreadableError(spot, "this text has an escape that stands for no character")
    return Node(as_typed(text), spot)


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
        where = " here" if line == start else f", here or by line {line}"
        line, cause = start, f"a ',' or the closing '{closer}' is missing{where}"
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
    after_comma = rest.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(",")
    if after_comma or "trailing comma" in error.msg:  # from 3.13, Python points at the comma itself
        return "a comma is not allowed before a closing bracket"
    if rest.startswith(("'", "“", "‘")):
        return 'text goes in straight double quotes (")'
    if not rest.strip():
        return "the file ends before its brackets are closed"
    return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
