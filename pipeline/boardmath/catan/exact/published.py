"""The robber article's figures, beside ours."""

import polars as pl

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.shape import Cell
from boardmath.catan.exact.robber import RobberMove, robber_moves
from boardmath.catan.exact.tables.robber import ROBBER_ODDS
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS, Figure, printed_to, side_by_side
from boardmath.core.sources import CATAN_ROBBER

EXACT = 1e-12
ORE, GRAIN = (1, 1), (2, 1)  # on the beginners' island
_RACE = "The article argues from Poisson processes; a race between two totals of the dice gives the same."


def odds_figures(_: None, odds: pl.LazyFrame) -> pl.DataFrame:
    ours = {row["number"]: row for row in odds.collect().to_dicts()}
    claims = [
        ("chance of no effect on a 2, as a fraction", 6 / 7, ours[2]["p_no_effect"], EXACT),
        ("chance of no effect on a 2, as a decimal", 0.86, ours[2]["p_no_effect"], printed_to(2)),
        ("chance of no effect on an 8, as a fraction", 6 / 11, ours[8]["p_no_effect"], EXACT),
        ("chance of no effect on an 8, as a decimal", 0.55, ours[8]["p_no_effect"], printed_to(2)),
        ("rolls blocked on a 6", 5 / 6, ours[6]["expected_blocks"], EXACT),
    ]
    return side_by_side(Figure(CATAN_ROBBER, *claim, note=_RACE) for claim in claims)


def worked_examples(beginner: CatanBoard) -> pl.DataFrame:
    """The article's examples of damage and scarcity, set up on the beginners' island."""
    settlement, city = ("blue", "settlement", "N"), ("blue", "city", "S")
    mine = ("red", "settlement", "N")
    two_cities = _move(beginner, [city, ("blue", "city", "N")]).damage / _move(beginner, [settlement]).damage
    claims = [
        ("damage to one rival city and one settlement", 3, _move(beginner, [city, settlement]).damage),
        ("damage to two cities, as a multiple of one settlement's", 4, two_cities),
        ("scarcity of ore, by tiles", 1 / 3, _move(beginner, []).scarcity),
        ("scarcity of grain, by tiles", 1 / 4, _move(beginner, [], target=GRAIN).scarcity),
        ("scarcity of ore to a mover on one ore hex, by unoccupied tiles", 1 / 2,
         _move(beginner, [mine], scarcity="unoccupied_tiles").scarcity),
    ]  # fmt: skip
    return side_by_side(Figure(CATAN_ROBBER, name, theirs, ours or 0, EXACT) for name, theirs, ours in claims)


def _move(
    beginner: CatanBoard, on_ore: list[tuple[str, str, str]], target: Cell = ORE, scarcity: str = "tiles"
) -> RobberMove:
    """Red's move to the target, with these buildings on the ore hex and a red settlement far away."""
    buildings = [{"player": "red", "kind": "settlement", "hex": (5, 3), "corner": "S"}]
    buildings += [{"player": who, "kind": kind, "hex": ORE, "corner": corner} for who, kind, corner in on_ore]
    setup = {"rows": beginner.rows, "buildings": buildings, "robber": {"scarcity": scarcity}}
    position = CatanBoard.model_validate(setup).position()
    moves = robber_moves(position, position.players[0])
    return next(move for move in moves if position.island.shape.cells[move.hex] == target)


RECIPES = [
    Recipe(None, [REPRODUCTIONS], odds_figures, reads=[ROBBER_ODDS]),
    Recipe(CatanBoard, [REPRODUCTIONS], worked_examples, only="catan-beginner"),
]
