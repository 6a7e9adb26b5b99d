"""Boards for the Catan tests, and a plain geometry that shares no code with the product's."""

import math
import random
from functools import cache

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from tests.support import problems_of

CORNERS = ["N", "NE", "SE", "S", "SW", "NW"]
SIDES = ["NE", "E", "SE", "SW", "W", "NW"]
RESOURCES = ["lumber", "brick", "wool", "grain", "ore"]
NUMBERS = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]

builtin = cache(CATALOG.builtin)


@cache
def builtin_results(name):
    return Results(builtin(name) if name else None)


def board(**keys):
    """The beginners' island, with no pieces unless they are given."""
    return CatanBoard.model_validate({"name": "test", "rows": builtin("catan-beginner").rows} | keys)


def errors_of(config):
    return [each for each in problems_of(config) if each.severity == "error"]


def generated(**keys):
    return GeneratedBoards.model_validate({"name": "set", "board": builtin("catan-beginner")} | keys)


def building(player, row, column, corner, kind="settlement"):
    return {"player": player, "kind": kind, "hex": [row, column], "corner": corner}


def road(player, row, column, side):
    return {"player": player, "hex": [row, column], "side": side}


def pips(number):
    return sum(a + b == number for a in range(1, 7) for b in range(1, 7))


def centre(rows, cell):
    row, column = cell
    return (column - (len(rows[row - 1]) + 1) / 2) * math.sqrt(3), ((len(rows) + 1) / 2 - row) * 1.5


def corner_point(rows, cell, corner):
    (x, y), angle = centre(rows, cell), CORNERS.index(corner) * math.pi / 3
    return x + math.sin(angle), y + math.cos(angle)


def apart_by(distance, a, b):
    return math.isclose(math.dist(a, b), distance, abs_tol=1e-6)


def random_board(seed, lengths=(2, 3, 2), **keys):
    """A legal position on a small island with gaps, made by adding whatever the checks accept."""
    rng = random.Random(seed)

    def tile():
        return rng.choice(["sea", "desert", *(f"{r} {rng.choice(NUMBERS)}" for r in RESOURCES * 2)])

    rows = [[tile() for _ in range(length)] for length in lengths]
    rows[0][:2] = ["ore 6", "wool 9"]
    cells = [(r, c) for r, length in enumerate(lengths, 1) for c in range(1, length + 1)]
    data = {"rows": rows, "buildings": [], "roads": []} | keys

    def attempt(key, piece):
        if not errors_of(board(**data | {key: [*data[key], piece]})):
            data[key].append(piece)

    attempt("buildings", building("a", 1, 1, rng.choice(CORNERS)))
    for _ in range(rng.randint(1, 7)):
        kind = rng.choice(["settlement", "settlement", "city"])
        attempt("buildings", building(rng.choice("aabc"), *rng.choice(cells), rng.choice(CORNERS), kind))
    for _ in range(30):
        attempt("roads", road(rng.choice("abc"), *rng.choice(cells), rng.choice(SIDES)))
    return board(**data)
