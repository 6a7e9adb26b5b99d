"""A Catan board as a config: its hexes, pieces and players."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

from boardmath.catan.board.catanatron.ways import CatanatronWays
from boardmath.catan.board.components import (
    MAX_HAND_LIMIT,
    MAX_PLAYED_ROADS,
    MAX_PLAYERS,
    MAX_POINTS_TO_WIN,
    POINTS_TO_WIN,
    SAFE_HAND,
    SHORTEST_LONGEST_ROAD,
    SMALLEST_LARGEST_ARMY,
    Box,
    box_for,
)
from boardmath.catan.board.hands import Development, Standing, Trade, Transfer, Turn, total
from boardmath.catan.board.island import Harbor, Island, harbor_name, lay_island, usual_harbors
from boardmath.catan.board.position import SEATS, Player, Position, snake_draft
from boardmath.catan.board.settings import Expansion, Pieces, RobberRules
from boardmath.catan.board.terrain import ANY, LETTERED_TOKENS, read_tile, resource_called
from boardmath.core.config import Config, Model, Name, Whole
from boardmath.core.words import quoted

MAX_ROWS = 20
NOBODY = "nobody"


def _upper(value: object) -> object:
    return value.upper() if isinstance(value, str) else value


def _row_and_column(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("expected a row and a column, such as [2, 3]")
    return value


Hex = Annotated[tuple[Whole, Whole], BeforeValidator(_row_and_column)]
TileText = Annotated[str, StringConstraints(max_length=40)]
Row = Annotated[tuple[TileText, ...], Field(min_length=1, max_length=MAX_ROWS)]
Side = Annotated[Literal["NE", "E", "SE", "SW", "W", "NW"], BeforeValidator(_upper)]
Corner = Annotated[Literal["N", "NE", "SE", "S", "SW", "NW"], BeforeValidator(_upper)]
Seats = Annotated[Whole, Field(ge=0, le=len(SEATS))]


class Building(Model):
    player: Name
    """Its owner. Without `seats`, the board's players are those who own a building."""
    kind: Literal["settlement", "city"]
    """A settlement takes one card from a hex that is rolled, and a city two."""
    hex: Hex
    """The row and column of any hex that it touches, counting from 1."""
    corner: Corner
    """The corner of that hex."""

    def __str__(self) -> str:
        return f"{self.player}'s {self.kind} at {list(self.hex)} {self.corner}"


class Road(Model):
    player: Name
    """Its owner."""
    hex: Hex
    """The row and column of either hex that it borders, counting from 1."""
    side: Side
    """The side of that hex."""

    def __str__(self) -> str:
        return f"{self.player}'s road at {list(self.hex)} {self.side}"


def _harbor_kind(value: object) -> object:
    is_any = str(value).strip().casefold() in (ANY, "3:1", "generic", "?")
    return ANY if is_any else resource_called(str(value))


class HarborPlace(Model):
    hex: Hex
    """The row and column of the land hex that it lies beside."""
    side: Side
    """The side of that hex, which must be on the coast."""
    resource: Annotated[
        Literal["any", "lumber", "brick", "wool", "grain", "ore"], BeforeValidator(_harbor_kind)
    ]
    """What it takes at 2:1, or `any` for 3:1."""

    def __str__(self) -> str:
        return f"the {harbor_name(self.resource)} harbor at {list(self.hex)} {self.side}"


def in_the_lead(sizes: dict[str, int], least: int) -> tuple[int, list[str]]:
    """The size of road or army that an award takes now, and who has one that large."""
    most = max([least, *sizes.values()])
    return most, [name for name, size in sizes.items() if size == most]


def _listed_harbors(value: object) -> object:
    if isinstance(value, str) and value.strip().casefold() != "usual":
        raise ValueError(f"expected a list of harbors, or `usual`, not {quoted(value)}")
    return None if isinstance(value, str) else value


HarborList = Annotated[tuple[HarborPlace, ...], Field(max_length=100)] | None
Harbors = Annotated[
    HarborList, BeforeValidator(_listed_harbors, json_schema_input_type=HarborList | Literal["usual"])
]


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
    """Cards, knights and points, by player."""
    harbors: Harbors = None
    """A list, or `usual`: the usual ones on an island of a usual shape, and otherwise none. That is the
    default, with a notice."""
    seats: Annotated[tuple[Name, ...], Field(max_length=MAX_PLAYERS)] = ()
    """The players in the order of play. By default, as they first come in `buildings`."""
    to_move: Name | None = None
    """Whose turn it is. By default, the first seat's."""
    turn: Turn = Turn()
    """How far that turn has got. By default, the dice are still to be rolled."""
    longest_road: Name | None = None
    """Who has it, or `nobody` if it was set aside when a road was cut. Needed only after a tie."""
    largest_army: Name | None = None
    """Who has it. Needed only after a tie."""
    played_cards: Development = Field(default={})
    """Monopoly, Road Building and Year of Plenty cards that have been played."""
    trades: Annotated[tuple[Trade, ...], Field(max_length=20)] = ()
    """Trades for `boardmath advise` to judge."""
    robber: Robber = Robber()
    """Where the robber is, how it moves, and how a move is scored."""
    pieces: Pieces = Pieces()
    """Each player's pieces in all."""
    points_to_win: Annotated[Whole, Field(ge=3, le=MAX_POINTS_TO_WIN)] = POINTS_TO_WIN
    """The first player to have so many on their own turn wins."""
    hand_limit: Annotated[Whole, Field(ge=1, le=MAX_HAND_LIMIT)] = SAFE_HAND
    """A 7 takes half of any hand with more cards than this."""
    expansion: Expansion = Expansion()
    """How far the expansion frontier looks ahead."""
    catanatron: SkipJsonSchema[CatanatronWays | None] = None
    """Filled in from a game that Catanatron saved."""

    @property
    def player_names(self) -> list[str]:
        owners = dict.fromkeys(each.player for each in self.buildings)
        return list(self.seats or SEATS[: self.draft] or owners)

    @property
    def names_in_play(self) -> list[str]:
        """An empty island is played by four."""
        return self.player_names or list(SEATS[:4])

    @property
    def box(self) -> Box:
        return box_for(len(self.names_in_play))

    @property
    def ways(self) -> CatanatronWays:
        """Those of the printed rules, unless Catanatron saved the game."""
        return self.catanatron or CatanatronWays()

    @property
    def mover(self) -> str:
        return self.to_move or self.names_in_play[0]

    @property
    def army_holder(self) -> str | None:
        armies = {name: each.knights for name, each in self.players.items()}
        _, leaders = in_the_lead(armies, SMALLEST_LARGEST_ARMY)
        return self.largest_army or next(iter(leaders), None)

    @property
    def has_measurable_roads(self) -> bool:
        """The time to find the longest grows exponentially."""
        return max(Counter(each.player for each in self.roads).values(), default=0) <= MAX_PLAYED_ROADS

    def road_holder(self, position: Position) -> str | None:
        if self.longest_road or not self.has_measurable_roads:
            return self.longest_road if self.longest_road in self.names_in_play else None
        _, leaders = in_the_lead(position.road_lengths(), SHORTEST_LONGEST_ROAD)
        return leaders[0] if len(leaders) == 1 else None

    @property
    def partner(self) -> str | None:
        """Whom the offer on the table is made to."""
        names = [name for each in self.turn.offer or () for name in (each.giver, each.to)]
        return next((name for name in names if name != self.mover), None)

    @property
    def must_confirm(self) -> bool:
        """Whether the answers to the offer are in, and the mover is to pick a partner or cancel it."""
        return self.partner in self.turn.accepted_by

    def offer_to(self, name: str) -> tuple[Transfer, ...]:
        """The offer on the table, with this partner."""
        return tuple(
            each.model_copy(update={"to" if each.giver == self.mover else "giver": name})
            for each in self.turn.offer or ()
        )

    def standing(self, name: str) -> Standing:
        return self.players.get(name, Standing())

    def placed_in_draft(self) -> int | None:
        """The settlements placed, if some are still to be.

        The pieces that `draft` lays are a yardstick. They are played with only if the file goes on from them.
        """
        if self.draft:
            return None if self.players or self.to_move or self.trades or self.turn != Turn() else 0
        owned = Counter(each.player for each in self.buildings)
        has_grown = max(owned.values(), default=0) > 2 or any(each.kind == "city" for each in self.buildings)
        return None if has_grown or owned.total() == 2 * len(self.names_in_play) else owned.total()

    def island(self) -> Island:
        rows = [[read_tile(text) for text in row] for row in self.rows]
        island = lay_island(rows, LETTERED_TOKENS[self.spiral] if self.spiral else ())
        stated = tuple(Harbor(each.hex, each.side, each.resource) for each in self.harbors or ())
        return replace(island, harbors=usual_harbors(island.shape) if self.harbors is None else stated)

    def position(self) -> Position:
        island = self.island()
        drafted = zip(snake_draft(island, self.draft), self.player_names, strict=False)
        placed = [replace(player, name=name) for player, name in drafted]
        placed = placed or [self._placed(island, name) for name in self.player_names]
        robber = island.shape.hex_at[self.robber.hex] if self.robber.hex else island.first_desert
        bare = Position(island, tuple(placed), robber, self.robber, self.pieces)
        holders = [self.road_holder(bare), self.army_holder]
        return replace(bare, players=tuple(self._with_standing(each, holders) for each in placed))

    def _placed(self, island: Island, name: str) -> Player:
        def sites(kind: str) -> tuple[int, ...]:
            owned = [b for b in self.buildings if b.player == name and b.kind == kind]
            return tuple(island.shape.corner(b.hex, b.corner) for b in owned)

        roads = tuple(island.shape.side(road.hex, road.side) for road in self.roads if road.player == name)
        return Player(name, sites("settlement"), sites("city"), roads)

    def _with_standing(self, player: Player, holders: list[str | None]) -> Player:
        standing = self.standing(player.name)
        hand = None if standing.hand is None else total(standing.hand)
        awards = 2 * holders.count(player.name)
        points = player.points + awards if standing.points is None else standing.points
        return replace(player, hand=hand, stated_points=points)
