"""Where tokens land in the long run."""

import polars as pl

from boardmath.core.columns import probability
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.movement import JailPolicy, Landing
from boardmath.monopoly.exact.tables import common
from boardmath.monopoly.exact.tables.boards import BOARDS, MISSES_TURNS, SQUARES, TURN_CARDS

_BOARD = lookup(BOARDS, ["board"], "closed_classes", "^rolls_per_turn.*$")
_KIND = lookup(SQUARES, ["board", "position"], "kind")
_ROLLS = pl.when(jail_policy="leave").then("rolls_per_turn_leave").otherwise("rolls_per_turn_stay")

LANDING = Table(
    "monopoly.landing",
    "The long-run odds of each square, for a token that starts on position 0.",
    key=[common.BOARD, common.JAIL_POLICY, common.POSITION, common.IN_JAIL],
    columns=[
        common.SQUARE,
        probability("per_roll", "The share of rolls that end here, once any card has moved the token.",
                    caveat="A failed roll in jail counts, and ends in jail."),
        Column("per_turn", pl.Float64, "Rolls that end here in a turn.", unit="landings per turn", at_least=0,
               caveat="Doubles give extra rolls, so a board's rows add up to its rolls per turn."),
        probability("end_of_turn", "The share of turns that end here."),
    ],
    laws=[
        Law("every roll ends somewhere", close(pl.col("per_roll").sum().over(common.PER_POLICY), 1)),
        Law("every turn ends somewhere", close(pl.col("end_of_turn").sum().over(common.PER_POLICY), 1)),
        Law("per_turn is per_roll times the rolls per turn, on a board in one piece",
            close(pl.col("per_turn"), pl.col("per_roll") * _ROLLS) | (pl.col("closed_classes") > 1),
            given=[_BOARD]),
        Law("a turn ends where one of its rolls did, or a missed turn where the one before it did",
            pl.col("end_of_turn") <= pl.col("per_turn") * (1 + MISSES_TURNS) + 1e-9, given=[TURN_CARDS]),
        Law("no roll ends on Go To Jail", (pl.col("kind") != "go_to_jail") | (pl.col("per_roll") == 0),
            given=[_KIND]),
    ],
    caveats=[common.EXACT_MODEL],
    headline=True,
)  # fmt: skip


def add_landing(rows: Rows, board: Board, policy: JailPolicy, odds: Landing) -> None:
    order, named = common.places(board)
    rows.add(
        {"board": board.name, "jail_policy": policy},
        **named,
        per_roll=odds.per_roll[order].clip(max=1),
        per_turn=odds.per_turn[order],
        end_of_turn=odds.end_of_turn[order].clip(max=1),
    )
