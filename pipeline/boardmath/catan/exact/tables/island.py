"""Each board's hexes, resources and intersections."""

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
    Row,
    intersection,
    intersections,
    point,
    production,
    totals,
)
from boardmath.core.columns import count, figure, flag, text
from boardmath.core.table import Law, Table, close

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
