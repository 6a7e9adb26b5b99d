"""A seeded set of shuffled Catan boards, as a config."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardmath.catan.board.checks.board import draft_problems, stranger
from boardmath.catan.board.config import CatanBoard, Seats
from boardmath.catan.board.dealing import Apart, passing_layout
from boardmath.catan.board.island import Island
from boardmath.catan.board.position import SEATS
from boardmath.catan.board.settings import Expansion, RobberRules
from boardmath.catan.board.terrain import RED_NUMBERS
from boardmath.core.config import Config, Problem, Whole
from boardmath.play.tournaments import Seed

MAX_BOARDS = 30_000
MAX_HEXES = 600_000
MAX_BOARDS_WITH_EXPANSION = 1000
HEXES_IN_A_BATCH = 4750
# Expansion takes about this many times as long as the rest.
_EXPANSION_WORK = 25


class GeneratedBoards(Config):
    """Many Catan boards, each a shuffle of one board's hexes and tokens."""

    references: ClassVar = {"board": CatanBoard}

    type: Literal["catan-generated"] = "catan-generated"
    board: CatanBoard
    """The board whose shape, hexes, tokens, harbors, pieces, goal and hand limit to use."""
    count: Annotated[Whole, Field(ge=1, le=MAX_BOARDS)] = 1000
    """How many boards. Raising it changes none of the earlier ones."""
    seed: Seed = 0
    """The same seed gives the same boards."""
    no_adjacent_6_and_8: bool = False
    """Keeps every 6 and 8 away from every other."""
    no_adjacent_like_terrain: bool = False
    """Keeps hexes of one terrain apart, deserts included."""
    no_adjacent_like_numbers: bool = False
    """Keeps equal numbers apart."""
    draft: Seats = 4
    """How many players get an opening placement by snake draft."""
    robber: RobberRules = RobberRules()
    """How the robber moves, and how a move is scored. It starts on the first desert."""
    expansion: Expansion | None = None
    """Also works out every player's expansion frontier, which is much slower."""

    @property
    def apart(self) -> Apart:
        return Apart(self.no_adjacent_6_and_8, self.no_adjacent_like_terrain, self.no_adjacent_like_numbers)

    def problems(self) -> Iterator[Problem]:
        island = self.board.island()
        if self.count > (most := MAX_HEXES // len(island.tiles)):
            yield Problem(("count",), f"a set holds at most {most:,} boards of {len(island.tiles)} hexes")
        elif self.expansion and self.count > MAX_BOARDS_WITH_EXPANSION:
            cause = f"with `expansion`, a set holds at most {MAX_BOARDS_WITH_EXPANSION:,} boards"
            yield Problem(("count",), cause)
        yield from draft_problems(self.draft, island.shape)
        for name in self.robber.threat:
            if name not in SEATS[: self.draft]:
                yield Problem(("robber", "threat", name), stranger(name, SEATS[: self.draft]))
        if passing_layout(island, self.apart) is None:
            yield from self._what_clashes(island)

    def _what_clashes(self, island: Island) -> Iterator[Problem]:
        reds = sum(tile.number in RED_NUMBERS for tile in island.tiles)
        terrain, most = island.hex_counts.most_common(1)[0]

        def clash(key: str, what: str) -> Problem:
            where = f"on the {len(island.tiles)} hexes of {self.board.name}"
            advice = "a long search found no such layout. Turn this off, or use another board"
            return Problem((key,), f"can't keep {what} apart {where}: {advice}")

        passes = partial(passing_layout, island)
        reds_clash = self.no_adjacent_6_and_8 and not passes(Apart(red_numbers=True))
        terrain_clashes = self.no_adjacent_like_terrain and not passes(Apart(like_terrain=True))
        if reds_clash:
            yield clash("no_adjacent_6_and_8", f"the 6s and 8s ({reds} tokens)")
        if self.no_adjacent_like_numbers and passes(replace(self.apart, like_numbers=False)):
            yield clash("no_adjacent_like_numbers", "like numbers")
        elif terrain_clashes:
            yield clash("no_adjacent_like_terrain", f"like terrain ({most} are {terrain})")
        elif not reds_clash:
            yield clash("no_adjacent_like_terrain", "both terrain and 6s and 8s")


@dataclass(frozen=True)
class Batch:
    """Some of a set's boards: one piece of work."""

    boards: GeneratedBoards
    indexes: range


def batches(boards: GeneratedBoards) -> list[Batch]:
    hexes = HEXES_IN_A_BATCH // (_EXPANSION_WORK if boards.expansion else 1)
    size, numbers = max(1, hexes // len(boards.board.island().tiles)), range(1, boards.count + 1)
    return [Batch(boards, numbers[first : first + size]) for first in range(0, boards.count, size)]
