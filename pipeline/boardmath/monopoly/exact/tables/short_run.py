"""The next turn and the first few, where the long-run odds don't apply."""

import numpy as np
import polars as pl

from boardmath.core.columns import count, figure, probability
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Table, close
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import deed_sets, membership
from boardmath.monopoly.exact.movement import hit_odds, turns
from boardmath.monopoly.exact.opening import MOST_TURNS, OPENING_TURNS, opening_starts, turns_to_settle
from boardmath.monopoly.exact.rolls import has_matrix, roll_chain, second_eigenvalue
from boardmath.monopoly.exact.tables import common
from boardmath.monopoly.exact.tables.boards import MISSES_TURNS, TURN_CARDS

_HIT, _LANDINGS = pl.col("p_hit"), pl.col("expected_landings")
_UNSETTLED = f"Null if that takes over {MOST_TURNS:,} turns or never happens, as on a periodic board."

OPENING = Table(
    "monopoly.opening",
    f"The odds of each square on each of the first {OPENING_TURNS} turns from position 0.",
    key=[common.BOARD, common.JAIL_POLICY, "turn", "position", "in_jail"],
    columns=[
        Column("turn", pl.Int16, "The player's turn.", unit="turns", at_least=1, at_most=OPENING_TURNS),
        common.POSITION,
        common.IN_JAIL,
        common.SQUARE,
        probability("p_hit", "The chance that at least one of the turn's rolls ends here."),
        figure("per_turn", "Expected rolls of this turn that end here.", "landings per turn"),
        probability("end_of_turn", "The chance that the turn ends here."),
    ],
    laws=[
        Law("every turn ends somewhere",
            close(pl.col("end_of_turn").sum().over(*common.PER_POLICY, "turn"), 1)),
        Law("a hit is at most as likely as the expected landings", pl.col("per_turn") + 1e-9 >= _HIT),
        Law("a hit is at least as likely as ending there, unless turns can be missed",
            (pl.col("end_of_turn") - 1e-9 <= _HIT) | MISSES_TURNS, given=[TURN_CARDS]),
    ],
    caveats=[common.EXACT_MODEL],
)  # fmt: skip

SETTLING = Table(
    "monopoly.settling",
    "How many turns from position 0 the long-run odds take to be right within 1%.",
    key=[common.BOARD, common.JAIL_POLICY],
    columns=[
        count("turns_every_square", "The first turn from which every square's landings stay within 1% of its "
              f"own long-run figure. {_UNSETTLED}", "turns", at_least=1, nullable=True),
        count("turns_overall", "The first turn from which under 1% of all landings are out of place. "
              f"{_UNSETTLED}", "turns", at_least=1, nullable=True),
        Column("second_eigenvalue", pl.Float64, "The second largest modulus among the eigenvalues of "
               "`monopoly.transitions`. Each roll leaves about this share of the gap to the long run. Null "
               "for a board with no rows there.", unit="ratio", at_least=0, at_most=1, nullable=True),
    ],
    laws=[
        Law("the board settles overall no later than on every square",
            (pl.col("turns_overall") <= pl.col("turns_every_square"))
            | pl.col("turns_every_square").is_null()),
    ],
)  # fmt: skip

RISK = Table(
    "monopoly.next_turn_risk",
    "From every square, the chance of landing on each group during the next turn.",
    key=[common.BOARD, common.JAIL_POLICY, common.POSITION, common.IN_JAIL, "failed_rolls", "color_group"],
    columns=[
        count("failed_rolls", "A prisoner's failed tries for doubles so far. 0 for everyone else.", "rolls"),
        common.DEED_SET,
        common.SQUARE,
        probability("p_hit", "The chance that at least one of the turn's rolls ends on the group."),
        figure("expected_landings", "Expected rolls that end on it: doubles can hit it twice.", "landings"),
    ],
    laws=[
        Law("a hit is at most as likely as the expected landings", _HIT <= _LANDINGS + 1e-9),
        Law("a group that is landed on can be hit", (_HIT > 0) | (_LANDINGS < 1e-12)),
        Law("a prisoner who stays has one roll, unless a card gives another",
            ~pl.col("in_jail") | (pl.col("jail_policy") == "leave") | close(_HIT, _LANDINGS)
            | pl.col("roll_again").fill_null(False), given=[TURN_CARDS]),
    ],
    caveats=[common.EXACT_MODEL],
    may_be_empty=True,
)  # fmt: skip


def opening(board: Board) -> dict[Table, pl.DataFrame]:
    rows, settling = Rows(OPENING), Rows(SETTLING)
    order, named = common.places(board)
    for policy, turn in turns(board).items():
        labels = {"board": board.name, "jail_policy": policy}
        starts = opening_starts(turn, OPENING_TURNS + 1)
        landings, ends = turn.landings(starts), turn.places(starts).clip(max=1)
        # Jail ends a turn, so nobody lands in it twice.
        hits = np.column_stack([starts @ hit_odds(turn, np.eye(turn.size)), landings[:, -1]]).clip(max=1)
        for t in range(OPENING_TURNS):
            odds = {
                "p_hit": hits[t, order],
                "per_turn": landings[t, order],
                "end_of_turn": ends[t + 1, order],
            }
            rows.add(labels | {"turn": t + 1}, **named, **odds)
        every_square, overall = turns_to_settle(turn, turn.long_run())
        second = second_eigenvalue(roll_chain(board, policy)[1]) if has_matrix(board) else None
        turns_taken = {"turns_every_square": every_square, "turns_overall": overall}
        settling.add(labels | turns_taken | {"second_eigenvalue": second})
    return {OPENING: rows.frame(), SETTLING: settling.frame()}


def opening_counts(board: Board) -> dict[Table, int]:
    return {OPENING: 2 * OPENING_TURNS * common.place_count(board), SETTLING: 2}


def next_turn_risk(board: Board) -> pl.DataFrame:
    rows, sets, size = Rows(RISK), deed_sets(board), len(board.squares)
    targets, names = membership(sets, size), [each.name for each in sets]
    for policy, turn in turns(board).items():
        hits = hit_odds(turn, targets)
        landings = turn.landings(np.eye(len(hits)))[:, :size] @ targets
        states = [(position, False, 0, position) for position in range(size)]
        if board.jail is not None:
            states += [(board.jail, True, state - size, state) for state in range(size, turn.rolling_states)]
        for position, in_jail, failed_rolls, state in sorted(states):
            where = {"position": position, "in_jail": in_jail, "failed_rolls": failed_rolls}
            labels = {"board": board.name, "jail_policy": policy, "square": board.squares[position].name}
            rows.add(labels | where, color_group=names, p_hit=hits[state], expected_landings=landings[state])
    return rows.frame()


def risk_counts(board: Board) -> dict[Table, int]:
    prisoners = 0 if board.jail is None else 1 + board.rules.jail_turns
    return {RISK: (2 * len(board.squares) + prisoners) * len(deed_sets(board))}
