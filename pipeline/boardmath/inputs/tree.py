"""A config's values, each remembering the file and line that it came from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardmath.core.config import Place
from boardmath.inputs.findings import Spot

Fields = dict[str, Any]
"""The keys of a config, or of a part of one."""


@dataclass(slots=True)
class Node:
    value: Any
    """A scalar, a list of nodes, or a mapping from text to nodes."""
    spot: Spot
    text: str | None = None
    """How a number or a truth value was typed."""

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def nearest(self, place: Place) -> "Node":
        """The node at a place, or the last one on the way there."""
        node = self
        for step in place:
            if isinstance(node.value, dict) and str(step) in node.value:
                node = node.value[str(step)]
            elif isinstance(node.value, list) and step in range(len(node.value)):
                node = node.value[int(step)]
            else:
                break
        return node


def grown(value: Any, spot: Spot) -> Node:
    """Plain data as a tree that is all at one spot. Nodes within it keep their own."""
    if isinstance(value, Node):
        return value
    if isinstance(value, dict):
        return Node({key: grown(item, spot) for key, item in value.items()}, spot)
    if isinstance(value, list | tuple):
        return Node([grown(item, spot) for item in value], spot)
    return Node(value, spot)


def merged(base: Node | None, over: Node) -> Node:
    """Mappings merge key by key; anything else is replaced."""
    if base is None or not (isinstance(base.value, dict) and isinstance(over.value, dict)):
        return over
    changed = {key: merged(base.value.get(key), node) for key, node in over.value.items()}
    return Node(base.value | changed, over.spot)


def merged_values(base: Fields, over: Fields) -> Any:
    """The same for plain data."""
    nowhere = Spot(Path())
    return merged(grown(base, nowhere), grown(over, nowhere)).plain()


def path_of(place: Place) -> str:
    """A place as people write it: `items[3].name`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in place)
    return "".join(steps).removeprefix(".")
