"""Everything that follows from solving a board's chain once: for one board, or a batch of variants."""

from collections.abc import Sequence

from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import Rows, as_frames
from boardmath.core.table import Table
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import STREET_LEVELS
from boardmath.monopoly.exact.movement import turns
from boardmath.monopoly.exact.tables import income
from boardmath.monopoly.exact.tables.balance import BALANCE, LEVELS, balance
from boardmath.monopoly.exact.tables.boards import BOARDS, CARDS, SQUARES, add_board, add_cards, add_squares
from boardmath.monopoly.exact.tables.income import GROUP_EPT, PROPERTY_EPT
from boardmath.monopoly.exact.tables.landing import LANDING, add_landing, place_count

LONG_RUN_TABLES = [BOARDS, SQUARES, CARDS, LANDING, PROPERTY_EPT, GROUP_EPT, BALANCE]


def board_long_run(board: Board) -> Frames:
    return long_run_tables([board])


def long_run_tables(boards: Sequence[Board], base: Board | None = None) -> Frames:
    """`base` is the board that these are variants of, if they are."""
    rows = {table: Rows(table) for table in LONG_RUN_TABLES}
    for board in boards:
        solved = {policy: (turn, turn.long_run()) for policy, turn in turns(board).items()}
        for policy, (_, odds) in solved.items():
            add_landing(rows[LANDING], board, policy, odds)
        income.add_income(rows[PROPERTY_EPT], rows[GROUP_EPT], board, solved)
        add_board(rows[BOARDS], board, {policy: odds for policy, (_, odds) in solved.items()}, base)
        add_squares(rows[SQUARES], board)
        add_cards(rows[CARDS], board)
    frames = as_frames(rows)
    frames[PROPERTY_EPT] = income.with_payback(frames[PROPERTY_EPT])
    frames[GROUP_EPT] = income.with_ranks(income.with_payback(frames[GROUP_EPT]))
    return frames | {BALANCE: balance(boards, frames[GROUP_EPT])}


def long_run_counts(board: Board) -> dict[Table, int]:
    owned, groups = [len(board.positions_of(kind)) for kind in ("railroad", "utility")], len(board.groups())
    return {
        PROPERTY_EPT: 2 * (len(STREET_LEVELS) * len(board.streets()) + sum(count**2 for count in owned)),
        GROUP_EPT: 2 * (len(STREET_LEVELS) * groups + sum(count > 0 for count in owned)),
        BOARDS: 1,
        SQUARES: len(board.squares),
        CARDS: sum(map(len, board.decks.values())),
        LANDING: 2 * place_count(board),
        BALANCE: 2 * len(LEVELS) * groups,
    }


RECIPE = Recipe(Board, LONG_RUN_TABLES, board_long_run, row_counts=long_run_counts)
