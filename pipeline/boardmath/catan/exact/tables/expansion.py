"""What each player could build next, one building at a time and as a frontier of whole plans."""

from collections.abc import Iterable

import polars as pl
from polars import col

from boardmath.catan.board.position import Position
from boardmath.catan.board.terrain import RESOURCES, THROWS
from boardmath.catan.exact.expansion import Plan, Planner
from boardmath.catan.exact.tables.columns import BOARD, PLAYER, Row, intersection, intersections, production
from boardmath.catan.exact.tables.island import INTERSECTIONS
from boardmath.core.columns import count, figure, rises, text
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Table, close, lookup

_COST = count("cost", "Resource cards spent: 2 a road, 4 a settlement, 5 a city.", "cards")
_GAIN = production("production_gain", "Production added.")
_STILL = "Rivals build nothing meanwhile, and every resource card counts the same."
_GENERATED = "Generated boards have rows only if their config has `expansion`."
_IS_CITY = col("kind") == "city"

EXPANSION_OPTIONS = Table(
    "catan.expansion_options",
    "Every settlement that a player could reach and every city that they could build, each on its own.",
    key=[BOARD, PLAYER, intersection("intersection", "Where to build, as in catan.intersections.")],
    columns=[
        text("kind", "A new `settlement`, or an upgrade to a `city`.", one_of=["settlement", "city"]),
        count("roads", "The fewest new roads that reach it.", "pieces"),
        _COST,
        _GAIN,
        figure(
            "payback_rolls",
            "Rolls until it has produced its cost. NULL if it produces nothing.",
            "rolls",
            nullable=True,
        ),
    ],
    laws=[
        Law("the cost is that of the building and its roads", col("cost") == 4 + _IS_CITY + 2 * col("roads")),
        Law(
            "a settlement needs an open site, and any building gains the site's production",
            (col("is_open") != _IS_CITY) & close(col("production_gain"), col("production")),
            [lookup(INTERSECTIONS, ["board", "intersection"], "is_open", "production")],
        ),
    ],
    caveats=[_STILL, _GENERATED],
    may_be_empty=True,
)

_ROADS, _SETTLEMENTS, _CITIES = (col(name).list.len() for name in ("roads_to", "settlements", "cities"))

EXPANSION_FRONTIER = Table(
    "catan.expansion_frontier",
    "Each player's plans of roads, settlements and cities that gain more production than any cheaper plan.",
    key=[BOARD, PLAYER, _COST],
    columns=[
        _GAIN,
        count("points_gain", "Victory points added by the buildings.", "points"),
        intersections("settlements", "Where to build new settlements."),
        intersections("cities", "Which settlements, old or new, to make cities."),
        intersections("roads_from", "Where each new road starts, in an order that can be built."),
        intersections("roads_to", "Where each of those roads ends."),
        *(count(f"{resource}_cost", f"The {resource} in the cost.", "cards") for resource in RESOURCES),
        count(
            "complete_to",
            "The cost up to which no better plan exists: the config's expansion.max_cost, "
            "or less where the search would be too long.",
            "cards",
        ),
    ],
    laws=[
        Law(
            "the frontier rises",
            rises("production_gain", "board", "player", order_by="cost"),
        ),
        Law("a plan costs what its pieces do", col("cost") == 2 * _ROADS + 4 * _SETTLEMENTS + 5 * _CITIES),
        Law(
            "the resources add up to the cost",
            col("cost") == pl.sum_horizontal(f"{resource}_cost" for resource in RESOURCES),
        ),
        Law("no plan is dearer than the search went", col("cost") <= col("complete_to")),
    ],
    caveats=[_STILL, _GENERATED, "Plans go on until the pieces run out, even past the points that win."],
    may_be_empty=True,
)


def expansion_frames(positions: Iterable[tuple[str, Position]], max_cost: int) -> Frames:
    options: list[Row] = []
    frontier: list[Row] = []
    for board, position in positions:
        for player in progress(position.players, "Players' plans"):
            planner = Planner(position, player)
            whose = {"board": board, "player": player.name}
            options += [whose | _option(plan) for plan in planner.options()]
            plans, complete_to = planner.frontier(max_cost)
            frontier += [whose | _plan(plan, planner) | {"complete_to": complete_to} for plan in plans]
    return as_frames({EXPANSION_OPTIONS: options, EXPANSION_FRONTIER: frontier})


def _option(plan: Plan) -> Row:
    (site,) = plan.settlements or plan.cities
    return {
        "intersection": site + 1,
        "kind": "city" if plan.cities else "settlement",
        "roads": plan.road_count,
        "cost": plan.cost,
        "production_gain": plan.pips / THROWS,
        "payback_rolls": plan.cost * THROWS / plan.pips if plan.pips else None,
    }


def _plan(plan: Plan, planner: Planner) -> Row:
    roads = planner.network.route(plan.settlements)
    return {
        "cost": plan.cost,
        "production_gain": plan.pips / THROWS,
        "points_gain": len(plan.settlements) + len(plan.cities),
        "settlements": sorted(site + 1 for site in plan.settlements),
        "cities": sorted(site + 1 for site in plan.cities),
        "roads_from": [start + 1 for start, _ in roads],
        "roads_to": [end + 1 for _, end in roads],
        **{f"{resource}_cost": plan.cards(kind) for kind, resource in enumerate(RESOURCES)},
    }
