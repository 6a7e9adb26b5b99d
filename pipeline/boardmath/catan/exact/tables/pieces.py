"""Each board's players, with their buildings and roads."""

from collections.abc import Iterator

import polars as pl
from polars import col

from boardmath.catan.board.position import Position
from boardmath.catan.board.terrain import RESOURCES, THROWS
from boardmath.catan.exact.tables.columns import BOARD, PLAYER, Row, intersection, point, totals
from boardmath.catan.exact.tables.island import INTERSECTIONS, PIPS_IN_36, PRODUCTION
from boardmath.core.columns import count, figure, text
from boardmath.core.table import Law, Table, close, lookup

BUILDINGS = Table(
    "catan.buildings",
    "The settlements and cities on each board, with where to draw them.",
    key=[BOARD, intersection("intersection", "Where it stands, as in catan.intersections.")],
    columns=[
        PLAYER,
        text("kind", "`settlement` or `city`.", one_of=["settlement", "city"]),
        count("pips", "Its cards in 36 rolls: the intersection's pips, doubled for a city.", "pips"),
        *point("it"),
    ],
    laws=[
        Law(
            "a building closes its intersection and takes its pips, twice for a city",
            ~col("is_open") & (col("pips") == col("site_pips") * (1 + (col("kind") == "city"))),
            [lookup(INTERSECTIONS, ["board", "intersection"], "is_open", site_pips="pips")],
        )
    ],
    may_be_empty=True,
)

_LENGTH_SQUARED = (col("to_x") - col("from_x")) ** 2 + (col("to_y") - col("from_y")) ** 2

ROADS = Table(
    "catan.roads",
    "The roads on each board, with where to draw them.",
    key=[BOARD, "from_intersection", "to_intersection"],
    columns=[
        intersection("from_intersection", "The end with the lower number."),
        intersection("to_intersection", "The other end."),
        PLAYER,
        *point("the first end", "from_x", "from_y"),
        *point("the other end", "to_x", "to_y"),
    ],
    laws=[Law("a road is one hex side long", close(_LENGTH_SQUARED, 1.0))],
    may_be_empty=True,
)

PLAYERS = Table(
    "catan.players",
    "Each player's pieces and production on each board.",
    key=[BOARD, PLAYER],
    columns=[
        count(
            "seat",
            "The place in the draft, or in the config's list of buildings.",
            "position from 1",
            at_least=1,
        ),
        count("settlements", "Settlements on the board.", "pieces"),
        count("cities", "Cities on the board.", "pieces"),
        count("roads", "Roads on the board.", "pieces"),
        count("points", "Victory points: as given, or else those of the buildings.", "points", at_least=1),
        count("hand", "Resource cards held. NULL if not given.", "cards", nullable=True),
        figure("threat", "How much it matters to block this player.", "weight"),
        count("pips", "Cards in 36 rolls.", "pips"),
        *PRODUCTION,
    ],
    laws=[
        PIPS_IN_36,
        Law("the resources add up to the production", close(pl.sum_horizontal(RESOURCES), col("production"))),
        Law("points cover the buildings", col("points") >= col("settlements") + 2 * col("cities")),
        Law(
            "a player's pips are those of their buildings",
            col("pips") == col("built_pips"),
            [totals(BUILDINGS, ["board", "player"], built_pips=pl.sum("pips"))],
        ),
    ],
    may_be_empty=True,
)


def building_rows(position: Position) -> Iterator[Row]:
    island = position.island
    for player in position.players:
        for site, cards in player.income.items():
            x, y = island.shape.intersection_xy[site]
            kind, pips = "city" if site in player.cities else "settlement", cards * island.site_pips[site]
            place: Row = {"intersection": site + 1, "x": x, "y": y}
            yield place | {"player": player.name, "kind": kind, "pips": pips}


def road_rows(position: Position) -> Iterator[Row]:
    xy = position.island.shape.intersection_xy
    for player in position.players:
        for a, b in player.roads:
            ends = dict(zip(("from_x", "from_y", "to_x", "to_y"), (*xy[a], *xy[b]), strict=True))
            yield {"from_intersection": a + 1, "to_intersection": b + 1, "player": player.name, **ends}


def player_rows(position: Position) -> Iterator[Row]:
    island = position.island
    for seat, player in enumerate(position.players, 1):
        yield {
            "player": player.name,
            "seat": seat,
            "settlements": len(player.settlements),
            "cities": len(player.cities),
            "roads": len(player.roads),
            "points": player.points,
            "hand": player.hand,
            "threat": position.threat(player.name),
            "pips": player.pips(island),
            "production": player.pips(island) / THROWS,
            **{resource: player.pips_of(island, resource) / THROWS for resource in RESOURCES},
        }
