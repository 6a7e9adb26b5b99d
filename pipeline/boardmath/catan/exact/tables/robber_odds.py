"""The robber's odds on each number, which hold on any board."""

import math
from fractions import Fraction
from itertools import product

import polars as pl
from polars import col

from boardmath.catan.board.terrain import NUMBERS
from boardmath.catan.exact.robber_odds import RobberOdds, efficiency
from boardmath.catan.exact.tables.columns import NUMBER, PIPS_OF_NUMBER, Row
from boardmath.core.columns import count, figure, probability
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.table import Column, Law, Table, close, lookup

KNIGHT_CHANCES = [Fraction(percent, 100) for percent in range(0, 51, 5)]
BLOCKS = range(21)
DAMAGES = range(7)  # a hex has room for three cities
TILES = range(1, 7)

KNIGHT_CHANCE = probability("knight_chance", "Chance, before each roll, that a knight moves the robber.")
P_NO_EFFECT = probability("p_no_effect", "Chance that the robber is moved on before it blocks a roll.")
EXPECTED_BLOCKS = figure(
    "expected_blocks", "Rolls blocked on average before the robber is moved on.", "rolls"
)
GEOMETRIC = Law(
    "the chance of no effect is that of a geometric count with this mean",
    close(col("p_no_effect") * (1 + col("expected_blocks")), 1.0),
)

ROBBER_ODDS = Table(
    "catan.robber_odds",
    "What the robber achieves on each number before the next 7 moves it.",
    key=[NUMBER],
    columns=[probability("p_roll", "Chance of rolling the number."), P_NO_EFFECT, EXPECTED_BLOCKS],
    laws=[
        Law("a number's chance is its pips in 36", close(col("p_roll") * 36, PIPS_OF_NUMBER)),
        Law("the robber blocks 6p rolls", close(col("expected_blocks"), 6 * col("p_roll"))),
        GEOMETRIC,
    ],
    caveats=["Ignores knights: see catan.robber_knights."],
)

ROBBER_KNIGHTS = Table(
    "catan.robber_knights",
    "What the robber achieves on each number when a knight may move it before a 7 does.",
    key=[KNIGHT_CHANCE, NUMBER],
    columns=[
        P_NO_EFFECT,
        EXPECTED_BLOCKS,
        figure("sd_blocks", "Standard deviation of the rolls blocked.", "rolls"),
        figure(
            "expected_rolls", "Rolls made on average while it stays, counting a 7 that moves it.", "rolls"
        ),
    ],
    laws=[
        GEOMETRIC,
        Law(
            "blocks are the number's share of the rolls",
            close(col("expected_blocks") * 36, col("expected_rolls") * PIPS_OF_NUMBER),
        ),
        Law(
            "more knights mean fewer blocks",
            (col("expected_blocks").diff().over("number", order_by="knight_chance") < 0).fill_null(True),
        ),
    ],
    caveats=["The chance of a knight is the same before every roll, whoever's turn it is."],
)

_P_FEWER = (col("probability").cum_sum() - col("probability")).over(
    "knight_chance", "number", order_by="blocks"
)

ROBBER_BLOCKS = Table(
    "catan.robber_blocks",
    "The distribution of the rolls that the robber blocks before a 7 or a knight moves it.",
    key=[KNIGHT_CHANCE, NUMBER, "blocks"],
    columns=[
        count("blocks", "Rolls blocked.", "rolls"),
        probability("probability", "Chance of exactly this many."),
        probability("p_at_least", "Chance of this many or more."),
    ],
    laws=[
        Law("probabilities sum to 1 with the tail", close(_P_FEWER + col("p_at_least"), 1.0)),
        Law(
            "after any block, the chance of no more is the chance of no effect",
            close(col("probability") / col("p_at_least"), col("p_no_effect")),
            [lookup(ROBBER_KNIGHTS, ROBBER_KNIGHTS.key, "p_no_effect")],
        ),
    ],
    caveats=[f"Stops at {BLOCKS[-1]} blocks, where p_at_least holds the rest."],
)

EFFICIENCY_GRID = Table(
    "catan.efficiency_grid",
    "The robber's efficiency for every number, damage and scarcity, with no knights.",
    key=[NUMBER, "damage", "tiles"],
    columns=[
        count("damage", "Cards that rivals lose on each blocked roll: 1 a settlement, 2 a city.", "cards"),
        count("tiles", "Hexes that have the resource. Take 1 to ignore scarcity.", "hexes", at_least=1),
        Column("scarcity", pl.Float64, "One over tiles.", unit="weight", at_least=0, at_most=1),
        figure("efficiency", "Expected blocks × damage × scarcity.", "weighted cards"),
    ],
    laws=[
        Law("scarcity is one over the tiles", close(col("scarcity") * col("tiles"), 1.0)),
        Law(
            "efficiency is 6p × damage × scarcity",
            close(col("efficiency"), PIPS_OF_NUMBER / 6 * col("damage") * col("scarcity")),
        ),
    ],
)


def odds_tables(_: None) -> Frames:
    plain = [RobberOdds(number) for number in NUMBERS]
    knights = [RobberOdds(number, chance) for chance in KNIGHT_CHANCES for number in NUMBERS]
    rows = {
        ROBBER_ODDS: [_summary(odds) for odds in plain],
        ROBBER_KNIGHTS: [_summary(odds) for odds in knights],
        ROBBER_BLOCKS: [_blocks(odds, n) for odds in knights for n in BLOCKS],
        EFFICIENCY_GRID: [_grid(*each) for each in product(plain, DAMAGES, TILES)],
    }
    return {table: table.from_rows(each) for table, each in rows.items()}


def _summary(odds: RobberOdds) -> Row:
    return {
        "knight_chance": float(odds.knight_chance),
        "number": odds.number,
        "p_roll": float(odds.p_roll),
        "p_no_effect": float(odds.p_no_effect),
        "expected_blocks": float(odds.expected_blocks),
        "sd_blocks": math.sqrt(odds.variance),
        "expected_rolls": float(odds.expected_blocks / odds.p_roll),
    }


def _blocks(odds: RobberOdds, blocks: int) -> Row:
    return {
        "knight_chance": float(odds.knight_chance),
        "number": odds.number,
        "blocks": blocks,
        "probability": float(odds.p_exactly(blocks)),
        "p_at_least": float(odds.p_at_least(blocks)),
    }


def _grid(odds: RobberOdds, damage: int, tiles: int) -> Row:
    score = efficiency(float(odds.expected_blocks), damage, 1 / tiles)
    key: Row = {"number": odds.number, "damage": damage, "tiles": tiles}
    return key | {"scarcity": 1 / tiles, "efficiency": score}


_ROW_COUNTS = {
    ROBBER_ODDS: len(NUMBERS),
    ROBBER_KNIGHTS: len(NUMBERS) * len(KNIGHT_CHANCES),
    ROBBER_BLOCKS: len(NUMBERS) * len(KNIGHT_CHANCES) * len(BLOCKS),
    EFFICIENCY_GRID: len(NUMBERS) * len(DAMAGES) * len(TILES),
}
RECIPE = Recipe(None, list(_ROW_COUNTS), odds_tables, row_counts=lambda _: _ROW_COUNTS)
