"""A Catan board as a config: its hexes, pieces and players."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from boardmath.catan.config.rules import MAX_PLAYERS, Expansion, Pieces, RobberRules
from boardmath.catan.config.terrain import LETTERED_TOKENS, read_tile
from boardmath.catan.maths.draft import SEATS, snake_draft
from boardmath.catan.maths.island import Island, lay_island
from boardmath.catan.maths.position import Player, Position
from boardmath.core.config import Config, Model, Name, Whole

MAX_ROWS = 20


def _upper(value: object) -> object:
    return value.upper() if isinstance(value, str) else value


def _row_and_column(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("expected a row and a column, such as [2, 3]")
    return value


Hex = Annotated[tuple[Whole, Whole], BeforeValidator(_row_and_column)]
TileText = Annotated[str, StringConstraints(max_length=40)]
Row = Annotated[tuple[TileText, ...], Field(min_length=1, max_length=MAX_ROWS)]
Seats = Annotated[Whole, Field(ge=0, le=len(SEATS))]


class Building(Model):
    player: Name
    """Its owner. The board's players are those who own a building."""
    kind: Literal["settlement", "city"]
    """A settlement takes one card from a hex that is rolled, and a city two."""
    hex: Hex
    """The row and column of any hex that it touches, counting from 1."""
    corner: Annotated[Literal["N", "NE", "SE", "S", "SW", "NW"], BeforeValidator(_upper)]
    """The corner of that hex."""


class Road(Model):
    player: Name
    """Its owner."""
    hex: Hex
    """The row and column of either hex that it borders, counting from 1."""
    side: Annotated[Literal["NE", "E", "SE", "SW", "W", "NW"], BeforeValidator(_upper)]
    """The side of that hex."""


class Standing(Model):
    """What the board doesn't show about a player."""

    hand: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    """Resource cards held."""
    points: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    """Victory points on show. By default, those of the player's buildings."""


class Robber(RobberRules):
    """Where the robber is, how it moves, and how a move is scored."""

    hex: Hex | None = None
    """The row and column of the hex that it must leave. By default, the first desert."""


class CatanBoard(Config):
    """One Catan board, at the start of a game or in the middle of one."""

    type: Literal["catan-board"] = "catan-board"
    rows: Annotated[tuple[Row, ...], Field(min_length=1, max_length=MAX_ROWS)]
    """Pointy-top hexes in centred rows, each like "ore 10", "desert" or "sea"."""
    spiral: Literal["base", "5-6"] | None = None
    """Lays this set's lettered tokens in a spiral. The rows then give no numbers."""
    buildings: Annotated[tuple[Building, ...], Field(max_length=200)] = ()
    """The settlements and cities on the board."""
    roads: Annotated[tuple[Road, ...], Field(max_length=480)] = ()
    """The roads on the board."""
    draft: Seats = 0
    """In place of buildings and roads: how many players get an opening placement by snake draft."""
    players: Annotated[dict[Name, Standing], Field(max_length=MAX_PLAYERS)] = Field(default={})
    """Hand sizes and points, by player."""
    robber: Robber = Robber()
    """Where the robber is, how it moves, and how a move is scored."""
    pieces: Pieces = Pieces()
    """Each player's pieces in all."""
    expansion: Expansion = Expansion()
    """How far the expansion frontier looks ahead."""

    @property
    def player_names(self) -> list[str]:
        return list(SEATS[: self.draft] or dict.fromkeys(building.player for building in self.buildings))

    def island(self) -> Island:
        rows = [[read_tile(text) for text in row] for row in self.rows]
        return lay_island(rows, LETTERED_TOKENS[self.spiral] if self.spiral else ())

    def position(self) -> Position:
        island = self.island()
        placed = snake_draft(island, self.draft) or [self._placed(island, n) for n in self.player_names]
        robber = island.shape.hex_at[self.robber.hex] if self.robber.hex else island.first_desert
        return Position(island, tuple(map(self._with_standing, placed)), robber, self.robber, self.pieces)

    def _placed(self, island: Island, name: str) -> Player:
        def sites(kind: str) -> tuple[int, ...]:
            owned = [b for b in self.buildings if b.player == name and b.kind == kind]
            return tuple(island.shape.corner(b.hex, b.corner) for b in owned)

        roads = tuple(island.shape.side(road.hex, road.side) for road in self.roads if road.player == name)
        return Player(name, sites("settlement"), sites("city"), roads)

    def _with_standing(self, player: Player) -> Player:
        standing = self.players.get(player.name, Standing())
        return replace(player, hand=standing.hand, stated_points=standing.points)
