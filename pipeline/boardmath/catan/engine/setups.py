"""A game's start, in the form that the engine takes. It pickles, so it can go to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.board.hands import Transfer, given_by
from boardmath.catan.board.island import Island
from boardmath.catan.board.position import Player
from boardmath.catan.board.shape import Shape, path_between
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import packed, size
from boardmath.catan.engine.chance import name_cards
from boardmath.catan.engine.state import PATH_WORDS, SITE_WORDS, Map
from boardmath.core.records import dtype_of

Record = Any
_NONE = (0,) * MAX_SEATS


@dataclass(frozen=True, eq=False)
class Setup:
    island: Island
    layout: Record
    """An array of one `Map`."""
    states: Record
    """An array of one `State`."""
    unknown_cards: tuple[int, ...] = _NONE
    unknown_development: tuple[int, ...] = _NONE

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Setup) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[object, ...]:
        return self.layout.tobytes(), self.states.tobytes(), self.unknown_cards, self.unknown_development

    @property
    def seats(self) -> int:
        return int(self.layout["seats"][0])

    @property
    def state(self) -> Record:
        return self.states[0]

    def copy(self) -> "Setup":
        """One whose state may be changed."""
        return replace(self, states=self.states.copy())

    def knowing_only(self, seat: int) -> "Setup":
        """The player has no resource cards but those that are named."""
        unknown = tuple(0 if at == seat else cards for at, cards in enumerate(self.unknown_cards))
        return replace(self, unknown_cards=unknown)


def words(members: Any, count: int) -> Any:
    return np.frombuffer(sum(1 << each for each in members).to_bytes(8 * count, "little"), "<i8")


def members(bits: Any) -> list[int]:
    return np.flatnonzero(np.unpackbits(bits.astype("<i8").view(np.uint8), bitorder="little")).tolist()


@lru_cache(maxsize=8)
def outline(shape: Shape) -> Record:
    """An array of one `Map`, with no tiles or harbors."""
    layout = np.zeros(1, dtype_of(Map))
    island, number = layout[0], {path: i for i, path in enumerate(shape.paths)}
    island["hex_count"] = len(shape.cells)
    island["paths"][: len(shape.paths)] = shape.paths
    for tile, corners in zip(island["hexes"], shape.corners_of, strict=False):
        tile["corners"] = words(corners, SITE_WORDS)
    for at, site in zip(shape.intersections, island["sites"], strict=False):
        near, hexes = shape.next_to[at], shape.hexes_around[at]
        ways = [number[path_between(at, other)] for other in near]
        site["next_to"], site["paths"] = words(near, SITE_WORDS), words(ways, PATH_WORDS)
        site["way_count"], site["hex_count"] = len(ways), len(hexes)
        site["ways"][: len(ways)], site["leads_to"][: len(ways)] = ways, near
        site["hexes"][: len(hexes)] = hexes
    return layout


def holding(setup: Setup, seat: int, cards: int) -> Setup:
    """The same, but with these among the player's cards that were only counted."""
    setup, unknown = setup.copy(), list(setup.unknown_cards)
    name_cards(setup.states.view(np.recarray)[0], unknown, seat, cards)
    return replace(setup, unknown_cards=tuple(unknown))


def around_trade(setup: Setup, names: Sequence[str], transfers: Sequence[Transfer]) -> tuple[Setup, Setup]:
    """Before it and after it. In both, the parties are known to have had what they give."""
    given = {names.index(each.giver): packed(given_by(each.giver, transfers)) for each in transfers}
    for seat, cards in given.items():
        setup = holding(setup, seat, cards)
    if setup.state["phase"] == phases.REPLYING:
        setup.state["phase"], setup.state["actor"] = phases.AFTER_ROLL, setup.state["mover"]
    after, (first, second) = setup.copy(), given
    for giver, taker in ((first, second), (second, first)):
        after.state["players"][giver]["hand"] += given[taker] - given[giver]
    return setup, after


def at_turn_of(setup: Setup, seat: int, phase: int) -> Setup:
    """As if the player had just rolled, and nothing had come of it."""
    setup = setup.copy()
    state = setup.state
    if state["mover"] != seat:
        state["has_played_card"], state["offers"], state["refusals"] = False, 0, 0
    state["mover"], state["actor"], state["phase"], state["has_rolled"] = seat, seat, phase, True
    state["players"]["to_discard"] = 0
    return setup


def players_in(setup: Setup, names: Sequence[str]) -> tuple[Player, ...]:
    """For the exact mathematics."""

    def player(name: str, record: Record) -> Player:
        settlements, cities = members(record["built"] & ~record["cities"]), members(record["cities"])
        roads = tuple(setup.island.shape.paths[at] for at in members(record["roads"]))
        hand, points = size(int(record["hand"])), int(record["points"])
        return Player(name, tuple(settlements), tuple(cities), roads, hand, points)

    return tuple(map(player, names, setup.state["players"]))
