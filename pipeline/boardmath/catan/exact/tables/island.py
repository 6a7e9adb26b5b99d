"""What is on each board: its hexes, resources, intersections and harbors, and its players' pieces."""

import math
from collections.abc import Iterator

import polars as pl
from polars import col

from boardmath.catan.board.island import Island
from boardmath.catan.board.position import Position
from boardmath.catan.board.shape import CORNERS, SIDES
from boardmath.catan.board.terrain import ANY, DESERT, RESOURCES, THROWS
from boardmath.catan.exact.tables.columns import (
    BOARD,
    HEX_COLUMN,
    HEX_ROW,
    NUMBER_OR_DESERT,
    PIPS_OF_NUMBER,
    PLAYER,
    Row,
    intersection,
    intersections,
    point,
    production,
)
from boardmath.core.columns import count, figure, flag, text
from boardmath.core.table import Law, Table, close, lookup, totals

_HEX = [BOARD, HEX_ROW, HEX_COLUMN]
TERRAIN = text("resource", "What the hex produces, or `desert`.", one_of=[*RESOURCES, DESERT])
PRODUCTION = [
    production("production", "Cards of all resources."),
    *(production(resource, f"Cards of {resource}.") for resource in RESOURCES),
]
PIPS_IN_36 = Law("production is pips in 36", close(col("production") * THROWS, col("pips")))

HEXES = Table(
    "catan.hexes",
    "Every land hex of every board, with where to draw it.",
    key=_HEX,
    columns=[
        TERRAIN,
        NUMBER_OR_DESERT,
        count("pips", "The dots on the token: the throws in 36 that give its number.", "pips"),
        flag("has_robber", "Whether the robber stands here."),
        *point("the middle of the hex"),
        intersections("corners", "Its six intersections, clockwise from the top."),
    ],
    laws=[
        Law("only a desert lacks a token", (col("resource") == DESERT) == col("number").is_null()),
        Law("a token's pips count its throws", col("pips") == PIPS_OF_NUMBER),
        Law("there is at most one robber", col("has_robber").sum().over("board") <= 1),
        Law("a hex has six corners", col("corners").list.n_unique() == 6),
    ],
)

RESOURCE_SUPPLY = Table(
    "catan.resources",
    "How plentiful each resource is on each board.",
    key=[BOARD, text("resource", "A resource that the board has.", one_of=RESOURCES)],
    columns=[
        count("hexes", "Hexes that produce it.", "hexes", at_least=1),
        count("pips", "The pips on those hexes.", "pips", at_least=1),
        figure("scarcity", "One over its hexes: the robber's `tiles` rule.", "weight"),
        figure("rarity", "The average resource's pips over its own: above 1 if it is rolled less.", "weight"),
    ],
    laws=[
        Law(
            "a resource's pips are those of its hexes",
            col("pips") == col("hex_pips"),
            [totals(HEXES, ["board", "resource"], hex_pips=pl.sum("pips"))],
        ),
        Law("scarcity is one over the hexes", close(col("scarcity") * col("hexes"), 1.0)),
        Law(
            "rarity evens out the supply",
            close(col("rarity") * col("pips"), col("pips").mean().over("board")),
        ),
    ],
)

INTERSECTIONS = Table(
    "catan.intersections",
    "What a settlement would produce on every intersection of every board. A city produces twice that.",
    key=[BOARD, intersection("intersection", "Numbered from 1, from the top down and left to right.")],
    columns=[
        HEX_ROW,
        HEX_COLUMN,
        text("corner", "Which corner it is of that hex, the first that it touches.", one_of=CORNERS),
        text("touches", "The hexes around it, such as `ore 10, wool 2, brick 6`."),
        flag("is_open", "Whether the distance rule lets anyone settle here."),
        count("pips", "The pips on the hexes around it.", "pips", at_most=15),
        *PRODUCTION,
        count("resources", "How many different resources it produces.", "resources"),
        figure(
            "scarcity_weighted",
            "Production, each resource times its scarcity in catan.resources.",
            "weighted cards per roll",
        ),
        figure(
            "rarity_weighted",
            "Production, each resource times its rarity in catan.resources.",
            "weighted cards per roll",
        ),
        *point("it"),
    ],
    laws=[
        PIPS_IN_36,
        Law("production is the sum of the resources", close(col("production"), pl.sum_horizontal(RESOURCES))),
        Law(
            "every hex pays six intersections",
            col("pips").sum().over("board") == 6 * col("hex_pips"),
            [totals(HEXES, ["board"], hex_pips=pl.sum("pips"))],
        ),
        Law(
            "weighting by rarity keeps the board's total",
            close(col("rarity_weighted").sum().over("board"), col("production").sum().over("board")),
        ),
    ],
)


HARBORS = Table(
    "catan.harbors",
    "The harbors of each board.",
    key=[*_HEX, text("side", "The side of that land hex on which it lies.", one_of=SIDES)],
    columns=[
        text("resource", "What it takes at 2:1, or `any` for 3:1.", one_of=[ANY, *RESOURCES]),
        intersections("intersections", "The two sites that it serves."),
        *point("the middle of its side"),
    ],
    caveats=[
        "A board that lists none has the usual ones for its shape. The 5 to 6 player island's are made up."
    ],
    may_be_empty=True,
)


def hex_cells(island: Island, h: int) -> Row:
    (row, column), (terrain, number) = island.shape.cells[h], island.tiles[h]
    return {"hex_row": row, "hex_column": column, "resource": terrain, "number": number}


def hex_rows(position: Position) -> Iterator[Row]:
    island = position.island
    for h, (x, y) in enumerate(island.shape.hex_xy):
        place: Row = {"x": x, "y": y, "corners": [corner + 1 for corner in island.shape.corners_of[h]]}
        yield hex_cells(island, h) | place | {"pips": island.hex_pips[h], "has_robber": h == position.robber}


def resource_rows(position: Position) -> Iterator[Row]:
    island = position.island
    for resource, pips in island.supply.items():
        hexes, rarity = island.hex_counts[resource], island.rarity[resource]
        yield {"resource": resource, "hexes": hexes, "pips": pips, "scarcity": 1 / hexes, "rarity": rarity}


def intersection_rows(position: Position) -> Iterator[Row]:
    island, shape = position.island, position.island.shape
    nothing = dict.fromkeys(RESOURCES, 0.0)
    for site, yields in enumerate(island.site_yields):
        ((row, column), corner), (x, y) = shape.address(site), shape.intersection_xy[site]
        cards = {resource: pips / THROWS for resource, pips in yields.items()}
        yield {
            "intersection": site + 1,
            "hex_row": row,
            "hex_column": column,
            "corner": corner,
            "touches": island.describe(site),
            "is_open": site in position.open_sites,
            "pips": island.site_pips[site],
            "production": island.site_pips[site] / THROWS,
            **nothing,
            **cards,
            "resources": len(cards),
            "scarcity_weighted": math.fsum([n / island.hex_counts[r] for r, n in cards.items()]),
            "rarity_weighted": math.fsum([n * island.rarity[r] for r, n in cards.items()]),
            "x": x,
            "y": y,
        }


def harbor_rows(position: Position) -> Iterator[Row]:
    shape = position.island.shape
    for cell, side, resource in position.island.harbors:
        ends = shape.side(cell, side)
        x, y = (sum(shape.intersection_xy[end][axis] for end in ends) / 2 for axis in (0, 1))
        place: Row = {"hex_row": cell[0], "hex_column": cell[1], "side": side, "x": x, "y": y}
        yield place | {"resource": resource, "intersections": [end + 1 for end in ends]}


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
