"""Everything that follows from solving a board's chain once: for one board, or a batch of variants."""

from collections.abc import Sequence

import polars as pl

from boardmath.core.rows import Rows
from boardmath.core.table import Table
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import expected_rents
from boardmath.monopoly.exact.movement import turns
from boardmath.monopoly.exact.tables import income
from boardmath.monopoly.exact.tables.balance import BALANCE, LEVELS, balance
from boardmath.monopoly.exact.tables.boards import BOARDS, CARDS, SQUARES, add_board, add_cards, add_squares
from boardmath.monopoly.exact.tables.common import place_count
from boardmath.monopoly.exact.tables.landing import LANDING, add_landing

LONG_RUN_TABLES = [BOARDS, SQUARES, CARDS, LANDING, income.PROPERTY_EPT, income.GROUP_EPT, BALANCE]


def board_long_run(board: Board) -> dict[Table, pl.DataFrame]:
    return long_run_tables([board])


def long_run_tables(boards: Sequence[Board], base: Board | None = None) -> dict[Table, pl.DataFrame]:
    """`base` is the board that these are variants of, if they are."""
    rows = {table: Rows(table) for table in LONG_RUN_TABLES if table is not BALANCE}
    for board in boards:
        deeds, odds = income.deeds_of(board), {}
        for policy, turn in turns(board).items():
            landing = odds[policy] = turn.long_run()
            add_landing(rows[LANDING], board, policy, landing)
            ept = expected_rents(turn, landing.turn_starts)
            per_roll = expected_rents(turn, landing.roll_weights)
            income.add_income(rows[income.PROPERTY_EPT], rows[income.GROUP_EPT], deeds, policy, ept, per_roll)
        add_board(rows[BOARDS], board, odds, base)
        add_squares(rows[SQUARES], board)
        add_cards(rows[CARDS], board)
    frames = {table: each.frame() for table, each in rows.items()}
    frames[income.PROPERTY_EPT] = income.with_payback(frames[income.PROPERTY_EPT])
    frames[income.GROUP_EPT] = income.with_ranks(income.with_payback(frames[income.GROUP_EPT]))
    return frames | {BALANCE: balance(boards, frames[income.GROUP_EPT])}


def long_run_counts(board: Board) -> dict[Table, int]:
    return income.income_row_counts(board) | {
        BOARDS: 1,
        SQUARES: len(board.squares),
        CARDS: sum(map(len, board.decks.values())),
        LANDING: 2 * place_count(board),
        BALANCE: 2 * len(LEVELS) * len(board.groups()),
    }
