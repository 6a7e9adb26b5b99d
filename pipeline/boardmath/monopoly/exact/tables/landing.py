"""Where tokens land: in the long run, from roll to roll, in the first turns and in the next one."""

from typing import Any

import numpy as np
import polars as pl
from polars import col

from boardmath.core import markov
from boardmath.core.columns import count, figure, probability, sums_to_1, text
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import Rows, as_frames
from boardmath.core.table import Law, Table, close, lookup
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import deed_sets, membership
from boardmath.monopoly.exact.movement import JAIL_POLICIES, JailPolicy, Landing, hit_odds, turns
from boardmath.monopoly.exact.opening import MOST_TURNS, OPENING_TURNS, opening_starts, turns_to_settle
from boardmath.monopoly.exact.rolls import MAX_STATES, State, has_matrix, roll_chain, second_eigenvalue
from boardmath.monopoly.exact.tables.boards import BOARDS, MISSES_TURNS, SQUARES, TURN_CARDS
from boardmath.monopoly.exact.tables.common import (
    BOARD,
    DEED_SET,
    EXACT_MODEL,
    IN_JAIL,
    JAIL_POLICY,
    PER_POLICY,
    POSITION,
    SQUARE,
)

_ROLLS = pl.when(jail_policy="leave").then("rolls_per_turn_leave").otherwise("rolls_per_turn_stay")

LANDING = Table(
    "monopoly.landing",
    "The long-run odds of each square, for a token that starts on position 0.",
    key=[BOARD, JAIL_POLICY, POSITION, IN_JAIL],
    columns=[
        SQUARE,
        probability("per_roll", "The share of rolls that end here, once any card has moved the token.",
                    caveat="A failed roll in jail counts, and ends in jail."),
        figure("per_turn", "Rolls that end here in a turn.", "landings per turn",
               caveat="Doubles give extra rolls, so a board's rows add up to its rolls per turn."),
        probability("end_of_turn", "The share of turns that end here."),
    ],
    laws=[
        Law("every roll ends somewhere", sums_to_1("per_roll", *PER_POLICY)),
        Law("every turn ends somewhere", sums_to_1("end_of_turn", *PER_POLICY)),
        Law("per_turn is per_roll times the rolls per turn, on a board in one piece",
            close(col("per_turn"), col("per_roll") * _ROLLS) | (col("closed_classes") > 1),
            given=[lookup(BOARDS, ["board"], "closed_classes", "^rolls_per_turn.*$")]),
        Law("a turn ends where one of its rolls did, or a missed turn where the one before it did",
            col("end_of_turn") <= col("per_turn") * (1 + MISSES_TURNS) + 1e-9, given=[TURN_CARDS]),
        Law("no roll ends on Go To Jail", (col("kind") != "go_to_jail") | (col("per_roll") == 0),
            given=[lookup(SQUARES, ["board", "position"], "kind")]),
    ],
    caveats=[EXACT_MODEL],
    question="Which Monopoly squares are landed on most?",
)  # fmt: skip


def _places(board: Board) -> tuple[list[int], dict[str, Any]]:
    """The board's places in table order, with prisoners after the jail square, and columns that name them."""
    size, jail = len(board.squares), board.jail
    order, positions = list(range(size)), list(range(size))
    if jail is not None:
        order.insert(jail + 1, size)
        positions.insert(jail + 1, jail)
    names = [board.squares[position].name for position in positions]
    return order, {"position": positions, "in_jail": [place == size for place in order], "square": names}


def place_count(board: Board) -> int:
    return len(board.squares) + (board.jail is not None)


def add_landing(rows: Rows, board: Board, policy: JailPolicy, odds: Landing) -> None:
    order, named = _places(board)
    rows.add(
        {"board": board.name, "jail_policy": policy},
        **named,
        per_roll=odds.per_roll[order].clip(max=1),
        per_turn=odds.per_turn[order],
        end_of_turn=odds.end_of_turn[order].clip(max=1),
    )


_PLACE = [*PER_POLICY, "position", "in_jail"]
_WHICH = f"Only named boards have rows, and only those with up to {MAX_STATES:,} states: about 400 squares."

STATES = Table(
    "monopoly.states",
    "The states of each board's chain that a token can reach: where a roll ends, and the doubles thrown.",
    key=[BOARD, JAIL_POLICY, text("state", "Its name, which sorts by position.")],
    columns=[
        count("state_index", "Its row and column in the matrix. Tokens start in 0.", "place"),
        POSITION,
        IN_JAIL,
        count("doubles", "Doubles thrown in a row this turn. 0 if none lead to jail.", "rolls"),
        count("failed_rolls", "A prisoner's failed tries for doubles.", "rolls"),
        probability("long_run", "The long-run share of rolls that end in it."),
    ],
    laws=[
        Law("a square's states add up to its landing odds, which are found turn by turn",
            close(col("long_run").sum().over(_PLACE), col("per_roll"), 1e-11),
            given=[lookup(LANDING, _PLACE, "per_roll")]),
    ],
    caveats=[EXACT_MODEL, _WHICH],
    may_be_empty=True,
)  # fmt: skip

TRANSITIONS = Table(
    "monopoly.transitions",
    "Each board's transition matrix, for one roll. A pair with no row has no chance.",
    key=[
        BOARD,
        JAIL_POLICY,
        text("from_state", "Where the token is.", links_to="monopoly.states"),
        text("to_state", "Where the roll, and any card, leaves it.", links_to="monopoly.states"),
    ],
    columns=[probability("probability", "The chance of that, in one roll.")],
    laws=[
        Law("each row of the matrix adds up to 1",
            close(col("probability").sum().over(*PER_POLICY, "from_state"), 1, 1e-12)),
    ],
    caveats=[EXACT_MODEL, _WHICH],
    may_be_empty=True,
)  # fmt: skip


def transitions(board: Board) -> Frames:
    listed, steps = Rows(STATES), Rows(TRANSITIONS)
    for policy in JAIL_POLICIES if has_matrix(board) else ():
        labels, (states, matrix) = {"jail_policy": policy}, roll_chain(board, policy)
        shares = markov.long_run(matrix, np.eye(len(states))[0]).clip(max=1)
        names, (rows, columns) = pl.Series([state.name(board) for state in states]), np.nonzero(matrix)
        fields = dict(zip(State._fields, zip(*states, strict=True), strict=True))
        listed.add(labels, state=names, state_index=range(len(states)), long_run=shares, **fields)
        steps.add(labels, from_state=names[rows], to_state=names[columns], probability=matrix[rows, columns])
    return as_frames({STATES: listed, TRANSITIONS: steps}, board=board.name)


_HIT, _LANDINGS = col("p_hit"), col("expected_landings")
_TURN = count("turn", "The player's turn.", "turns", pl.Int16, at_least=1, at_most=OPENING_TURNS)
_UNSETTLED = f"Null if that takes over {MOST_TURNS:,} turns or never happens, as on a periodic board."

OPENING = Table(
    "monopoly.opening",
    f"The odds of each square on each of the first {OPENING_TURNS} turns from position 0.",
    key=[BOARD, JAIL_POLICY, _TURN, POSITION, IN_JAIL],
    columns=[
        SQUARE,
        probability("p_hit", "The chance that at least one of the turn's rolls ends here."),
        figure("per_turn", "Expected rolls of this turn that end here.", "landings per turn"),
        probability("end_of_turn", "The chance that the turn ends here."),
    ],
    laws=[
        Law("every turn ends somewhere", sums_to_1("end_of_turn", *PER_POLICY, "turn")),
        Law("a hit is at most as likely as the expected landings", col("per_turn") + 1e-9 >= _HIT),
        Law("a hit is at least as likely as ending there, unless turns can be missed",
            (col("end_of_turn") - 1e-9 <= _HIT) | MISSES_TURNS, given=[TURN_CARDS]),
    ],
    caveats=[EXACT_MODEL],
)  # fmt: skip

SETTLING = Table(
    "monopoly.settling",
    "How many turns from position 0 the long-run odds take to be right within 1%.",
    key=[BOARD, JAIL_POLICY],
    columns=[
        count("turns_every_square", "The first turn from which every square's landings stay within 1% of its "
              f"own long-run figure. {_UNSETTLED}", "turns", at_least=1, nullable=True),
        count("turns_overall", "The first turn from which under 1% of all landings are out of place. "
              f"{_UNSETTLED}", "turns", at_least=1, nullable=True),
        figure("second_eigenvalue", "The second largest modulus among the eigenvalues of "
               "`monopoly.transitions`. Each roll leaves about this share of the gap to the long run. Null "
               "for a board with no rows there.", "ratio", at_most=1, nullable=True),
    ],
    laws=[
        Law("the board settles overall no later than on every square",
            (col("turns_overall") <= col("turns_every_square")) | col("turns_every_square").is_null()),
    ],
)  # fmt: skip

RISK = Table(
    "monopoly.next_turn_risk",
    "From every square, the chance of landing on each group during the next turn.",
    key=[BOARD, JAIL_POLICY, POSITION, IN_JAIL, "failed_rolls", "color_group"],
    columns=[
        count("failed_rolls", "A prisoner's failed tries for doubles so far. 0 for everyone else.", "rolls"),
        DEED_SET,
        SQUARE,
        probability("p_hit", "The chance that at least one of the turn's rolls ends on the group."),
        figure("expected_landings", "Expected rolls that end on it: doubles can hit it twice.", "landings"),
    ],
    laws=[
        Law("a hit is at most as likely as the expected landings", _HIT <= _LANDINGS + 1e-9),
        Law("a group that is landed on can be hit", (_HIT > 0) | (_LANDINGS < 1e-12)),
        Law("a prisoner who stays has one roll, unless a card gives another",
            ~col("in_jail") | (col("jail_policy") == "leave") | close(_HIT, _LANDINGS)
            | col("roll_again").fill_null(False), given=[TURN_CARDS]),
    ],
    caveats=[EXACT_MODEL],
    may_be_empty=True,
)  # fmt: skip


def opening(board: Board) -> Frames:
    rows, settling = Rows(OPENING), Rows(SETTLING)
    order, named = _places(board)
    for policy, turn in turns(board).items():
        starts = opening_starts(turn, OPENING_TURNS + 1)
        landings, ends = turn.landings(starts), turn.places(starts).clip(max=1)
        # Jail ends a turn, so nobody lands in it twice.
        hits = np.column_stack([starts @ hit_odds(turn, np.eye(turn.size)), landings[:, -1]]).clip(max=1)
        for t in range(OPENING_TURNS):
            rows.add(
                {"jail_policy": policy, "turn": t + 1},
                **named,
                p_hit=hits[t, order],
                per_turn=landings[t, order],
                end_of_turn=ends[t + 1, order],
            )
        every_square, overall = turns_to_settle(turn, turn.long_run())
        second = second_eigenvalue(roll_chain(board, policy)[1]) if has_matrix(board) else None
        turns_taken = {"turns_every_square": every_square, "turns_overall": overall}
        settling.add({"jail_policy": policy, "second_eigenvalue": second} | turns_taken)
    return as_frames({OPENING: rows, SETTLING: settling}, board=board.name)


def opening_counts(board: Board) -> dict[Table, int]:
    return {OPENING: 2 * OPENING_TURNS * place_count(board), SETTLING: 2}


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


RECIPES = [
    Recipe(Board, [OPENING, SETTLING], opening, row_counts=opening_counts),
    Recipe(Board, [STATES, TRANSITIONS], transitions),
    Recipe(Board, [RISK], next_turn_risk, row_counts=risk_counts),
]
