"""The robber's odds on each number, and every hex of a board ranked for each player who might move it."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

import polars as pl
from polars import col

from boardmath.catan.board.position import Position
from boardmath.catan.board.terrain import NUMBERS
from boardmath.catan.exact.robber import ALREADY_THERE, TOO_UNFRIENDLY, RobberOdds, efficiency, robber_moves
from boardmath.catan.exact.tables.columns import (
    BOARD,
    HEX_COLUMN,
    HEX_ROW,
    NUMBER,
    NUMBER_OR_DESERT,
    PIPS_OF_NUMBER,
    Row,
)
from boardmath.catan.exact.tables.island import HEXES, TERRAIN, hex_cells
from boardmath.core.columns import count, figure, flag, probability, signed, text
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Table, close, lookup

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
    key=[KNIGHT_CHANCE, NUMBER, count("blocks", "Rolls blocked.", "rolls")],
    columns=[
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
        figure("scarcity", "One over tiles.", "weight", at_most=1),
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
    return as_frames(rows)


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
    exactly, at_least = float(odds.p_exactly(blocks)), float(odds.p_at_least(blocks))
    return _summary(odds) | {"blocks": blocks, "probability": exactly, "p_at_least": at_least}


def _grid(odds: RobberOdds, damage: int, tiles: int) -> Row:
    score = efficiency(float(odds.expected_blocks), damage, 1 / tiles)
    return _summary(odds) | {"damage": damage, "tiles": tiles, "scarcity": 1 / tiles, "efficiency": score}


_ROW_COUNTS = {
    ROBBER_ODDS: len(NUMBERS),
    ROBBER_KNIGHTS: len(NUMBERS) * len(KNIGHT_CHANCES),
    ROBBER_BLOCKS: len(NUMBERS) * len(KNIGHT_CHANCES) * len(BLOCKS),
    EFFICIENCY_GRID: len(NUMBERS) * len(DAMAGES) * len(TILES),
}
RECIPE = Recipe(None, list(_ROW_COUNTS), odds_tables, row_counts=lambda _: _ROW_COUNTS)


_MOVER = text("mover", "The player who moves the robber.", links_to="catan.players")
_SCORE = col("expected_blocks") * col("damage") * col("scarcity").fill_null(0)
_RISE = col("efficiency").diff().over("board", "mover", "legal", order_by="rank").fill_null(0)
_LEGAL_MOVES = col("legal").sum().over("board", "mover")

ROBBER_EFFICIENCY = Table(
    "catan.robber_efficiency",
    "Every hex, scored and ranked for each player who might move the robber, with whom to steal from.",
    key=[BOARD, _MOVER, HEX_ROW, HEX_COLUMN],
    columns=[
        TERRAIN,
        NUMBER_OR_DESERT,
        signed("damage", "rival_income − self_weight × own_income.", "weighted cards"),
        figure(
            "scarcity",
            "The resource's weight under the board's scarcity rule. NULL on a desert.",
            "weight",
            at_most=1,
            nullable=True,
        ),
        signed(
            "efficiency",
            "expected_blocks × damage × scarcity. A desert scores 0.",
            "weighted cards",
            caveat="Counts blocked production only, not the stolen card.",
        ),
        count("rank", "1 for the mover's best move. Hexes that aren't legal come last.", "rank", at_least=1),
        flag("legal", "Whether the robber may be moved here."),
        text(
            "barred_by",
            "Why it may not. NULL if it may.",
            one_of=[ALREADY_THERE, TOO_UNFRIENDLY],
            nullable=True,
        ),
        text(
            "steal_from",
            "The rival to rob: the largest known hand, then the greatest threat, "
            "then the most points. NULL if there is none.",
            nullable=True,
        ),
        figure(
            "rival_income",
            "The rivals' cards when the hex is rolled, each times their threat.",
            "weighted cards",
        ),
        count("own_income", "The mover's cards when the hex is rolled.", "cards", at_most=6),
        figure("self_weight", "How much the mover minds losing each of those.", "weight"),
        P_NO_EFFECT,
        EXPECTED_BLOCKS,
    ],
    laws=[
        Law("efficiency is blocks × damage × scarcity", close(col("efficiency"), _SCORE)),
        Law(
            "damage is the rivals' loss less the mover's",
            close(col("damage"), col("rival_income") - col("self_weight") * col("own_income")),
        ),
        GEOMETRIC,
        Law("the robber blocks at most 6p rolls", col("expected_blocks") <= PIPS_OF_NUMBER / 6 + 1e-12),
        Law("efficiency falls with rank", _RISE <= 1e-8),
        Law(
            "some move is legal, and legal moves rank first",
            (_LEGAL_MOVES > 0) & (col("legal") == (col("rank") <= _LEGAL_MOVES)),
        ),
        Law(
            "the robber must leave its hex",
            col("has_robber") == col("barred_by").eq_missing(ALREADY_THERE),
            [lookup(HEXES, HEXES.key, "has_robber")],
        ),
        Law("nobody robs themselves", col("steal_from").ne_missing(col("mover"))),
    ],
    may_be_empty=True,
    question="Where should I move the robber?",
)


def robber_frame(positions: Iterable[tuple[str, Position]]) -> pl.DataFrame:
    return ROBBER_EFFICIENCY.from_rows([row for each in positions for row in _rows(*each)])


def _rows(board: str, position: Position) -> Iterator[Row]:
    for mover in position.players:
        for rank, move in enumerate(robber_moves(position, mover), 1):
            row: Row = {"board": board, "mover": mover.name, "rank": rank, "legal": move.barred_by is None}
            yield row | hex_cells(position.island, move.hex) | move._asdict()
