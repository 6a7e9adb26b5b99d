"""What a config's model expects at each place."""

import re
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from boardmath.core.config import Place
from boardmath.core.words import quoted
from boardmath.inputs.findings import Findings
from boardmath.inputs.tree import Node, path_of


def expected_at(model: type[BaseModel], place: Place) -> list[Any]:
    """The types that may stand at a place. A step may also be a union's tag, as in pydantic's errors."""
    kinds: list[Any] = [model]
    for step in place:
        inside = [inner for kind in kinds for inner in _inside(kind, step)]
        kinds = inside or [kind for kind in kinds if _is_tagged(kind, step)]
    return kinds


def keys_of(kind: Any) -> list[str]:
    """The keys that users may write in a model."""
    return list(_fields(kind)) if _is_model(kind) else []


def _containers(kinds: list[Any]) -> set[Any]:
    """The types without their parameters, and `dict` for a model."""
    return {dict if _is_model(kind) else get_origin(kind) or kind for kind in kinds}


def as_meant(node: Node, model: type[BaseModel], findings: Findings, place: Place = ()) -> Node:
    """The tree with each bare scalar read as its place requires: `name: 1.10` is text, and keeps its zero."""
    value = node.value
    if isinstance(value, dict):
        if key_types := [get_args(kind)[0] for kind in expected_at(model, place) if get_origin(kind) is dict]:
            value = _own_keys(value, str not in _containers(_choices(key_types[0])), findings, place)
        return Node({key: as_meant(n, model, findings, (*place, key)) for key, n in value.items()}, node.spot)
    if isinstance(value, list):
        return Node([as_meant(n, model, findings, (*place, i)) for i, n in enumerate(value)], node.spot)
    if node.text is None or (type(value) is int and node.text == str(value)):
        return node
    expected = _containers(expected_at(model, place))
    if value is None:
        # A heading whose lines are all commented out.
        return Node({}, node.spot) if expected == {dict} else node
    if expected - {NoneType} == {str}:
        return Node(node.text, node.spot)
    if expected - {NoneType} == {int} and re.fullmatch(r"[1-9]\d{0,2}\.000", node.text):
        message = f"{node.text} could be {value:.0f} or {value * 1000:.0f}; write it with digits only"
        findings.tell(node.spot, f"{path_of(place)}: {message}")
    elif re.fullmatch(r"0\d+", node.text):
        message = f"{node.text} is read as {value}; write numbers with no leading zero or thousands comma"
        findings.tell(node.spot, f"{path_of(place)}: {message}", "warning")
    return node


def _own_keys(value: dict[str, Node], are_numbers: bool, findings: Findings, place: Place) -> dict[str, Node]:
    """Of a mapping whose keys are users' names or numbers, and so can't be checked against a list."""
    kept: dict[str, Node] = {}
    spellings: dict[str | float, str] = {}
    for key, node in value.items():
        same: str | float = key.strip()
        with suppress(ValueError):
            same = float(key) if are_numbers else same
        if node.value is None and re.fullmatch(r"[^:]+:\S+", key):
            message = f"put a space after the colon, as in {quoted(key.replace(':', ': '))}"
            findings.tell(node.spot, f"{path_of(place)}: {message}")
        elif (first := spellings.setdefault(same, key)) != key:
            also = f"it is also on line {value[first].spot.line}, as {quoted(first)}"
            findings.tell(node.spot, f"{path_of(place)}: duplicate key {quoted(key)}: {also}")
        else:
            kept[key] = node
    return kept


def _is_model(kind: Any) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel)


@cache
def _fields(model: type[BaseModel]) -> dict[str, list[Any]]:
    written = {field.alias or name: field for name, field in model.model_fields.items() if not field.exclude}
    return {key: _choices(field.annotation) for key, field in written.items()}


def _choices(kind: Any) -> list[Any]:
    if get_origin(kind) is Annotated:
        return _choices(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [choice for member in get_args(kind) for choice in _choices(member)]
    return [kind]


def _inside(kind: Any, step: str | int) -> list[Any]:
    if _is_model(kind):
        return _fields(kind).get(str(step), [])
    members = [member for member in get_args(kind) if member is not Ellipsis]
    if get_origin(kind) is dict:
        return _choices(members[1])
    if get_origin(kind) in (tuple, list, set, frozenset) and isinstance(step, int):
        return _choices(members[min(step, len(members) - 1)])
    return []


def _is_tagged(kind: Any, tag: str | int) -> bool:
    if not _is_model(kind):
        return False
    literals = (each for field in _fields(kind).values() for each in field if get_origin(each) is Literal)
    return tag == kind.__name__ or any(tag in get_args(literal) for literal in literals)
