"""Every hex, ranked for every player who might move the robber."""

from collections.abc import Iterable, Iterator

import polars as pl
from polars import col

from boardmath.catan.board.position import Position
from boardmath.catan.exact.robber import ALREADY_THERE, TOO_UNFRIENDLY, robber_moves
from boardmath.catan.exact.tables import columns
from boardmath.catan.exact.tables.columns import BOARD, HEX_COLUMN, HEX_ROW, Row
from boardmath.catan.exact.tables.island import HEXES, TERRAIN, hex_cells
from boardmath.catan.exact.tables.robber_odds import EXPECTED_BLOCKS, GEOMETRIC, P_NO_EFFECT
from boardmath.core.columns import count, figure, flag, text
from boardmath.core.table import Column, Law, Table, close, lookup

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
        columns.NUMBER_OR_DESERT,
        Column("damage", pl.Float64, "rival_income − self_weight × own_income.", unit="weighted cards"),
        Column(
            "scarcity",
            pl.Float64,
            "The resource's weight under the board's scarcity rule. NULL on a desert.",
            unit="weight",
            at_least=0,
            at_most=1,
            nullable=True,
        ),
        Column(
            "efficiency",
            pl.Float64,
            "expected_blocks × damage × scarcity. A desert scores 0.",
            unit="weighted cards",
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
        Column(
            "own_income",
            pl.Int32,
            "The mover's cards when the hex is rolled.",
            unit="cards",
            at_least=0,
            at_most=6,
        ),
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
        Law(
            "the robber blocks at most 6p rolls", col("expected_blocks") <= columns.PIPS_OF_NUMBER / 6 + 1e-12
        ),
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
    headline=True,
)


def robber_frame(positions: Iterable[tuple[str, Position]]) -> pl.DataFrame:
    return ROBBER_EFFICIENCY.from_rows([row for each in positions for row in _rows(*each)])


def _rows(board: str, position: Position) -> Iterator[Row]:
    for mover in position.players:
        for rank, move in enumerate(robber_moves(position, mover), 1):
            row: Row = {"board": board, "mover": mover.name, "rank": rank, "legal": move.barred_by is None}
            yield row | hex_cells(position.island, move.hex) | move._asdict()
