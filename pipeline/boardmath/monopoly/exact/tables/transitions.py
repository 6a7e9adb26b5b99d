"""Each named board's transition matrix."""

import numpy as np
import polars as pl

from boardmath.core import markov
from boardmath.core.columns import count, probability, text
from boardmath.core.table import Law, Table, close, lookup
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.movement import JAIL_POLICIES
from boardmath.monopoly.exact.rolls import MAX_STATES, has_matrix, roll_chain
from boardmath.monopoly.exact.tables import common
from boardmath.monopoly.exact.tables.landing import LANDING

col = pl.col
_PLACE = [*common.PER_POLICY, "position", "in_jail"]
_WHICH = f"Only named boards have rows, and only those with up to {MAX_STATES:,} states: about 400 squares."

STATES = Table(
    "monopoly.states",
    "The states of each board's chain that a token can reach: where a roll ends, and the doubles thrown.",
    key=[common.BOARD, common.JAIL_POLICY, text("state", "Its name, which sorts by position.")],
    columns=[
        count("state_index", "Its row and column in the matrix. Tokens start in 0.", "place"),
        common.POSITION,
        common.IN_JAIL,
        count("doubles", "Doubles thrown in a row this turn. 0 if none lead to jail.", "rolls"),
        count("failed_rolls", "A prisoner's failed tries for doubles.", "rolls"),
        probability("long_run", "The long-run share of rolls that end in it."),
    ],
    laws=[
        Law("a square's states add up to its landing odds, which are found turn by turn",
            close(col("long_run").sum().over(_PLACE), col("per_roll"), 1e-11),
            given=[lookup(LANDING, _PLACE, "per_roll")]),
    ],
    caveats=[common.EXACT_MODEL, _WHICH],
    may_be_empty=True,
)  # fmt: skip

TRANSITIONS = Table(
    "monopoly.transitions",
    "Each board's transition matrix, for one roll. A pair with no row has no chance.",
    key=[
        common.BOARD,
        common.JAIL_POLICY,
        text("from_state", "Where the token is.", links_to="monopoly.states"),
        text("to_state", "Where the roll, and any card, leaves it.", links_to="monopoly.states"),
    ],
    columns=[probability("probability", "The chance of that, in one roll.")],
    laws=[
        Law("each row of the matrix adds up to 1",
            close(col("probability").sum().over(*common.PER_POLICY, "from_state"), 1, 1e-12)),
    ],
    caveats=[common.EXACT_MODEL, _WHICH],
    may_be_empty=True,
    headline=True,
)  # fmt: skip


def transitions(board: Board) -> dict[Table, pl.DataFrame]:
    made = {table: [table.empty()] for table in (STATES, TRANSITIONS)}
    for policy in JAIL_POLICIES if has_matrix(board) else ():
        states, matrix = roll_chain(board, policy)
        names, (rows, columns) = pl.Series([state.name(board) for state in states]), np.nonzero(matrix)
        frames = {
            STATES: pl.DataFrame([state._asdict() for state in states]).with_columns(
                state=names,
                state_index=np.arange(len(states)),
                long_run=markov.long_run(matrix, np.eye(len(states))[0]).clip(max=1),
            ),
            TRANSITIONS: pl.DataFrame(
                {"from_state": names[rows], "to_state": names[columns], "probability": matrix[rows, columns]}
            ),
        }
        for table, frame in frames.items():
            made[table].append(
                table.conform(frame.with_columns(board=pl.lit(board.name), jail_policy=pl.lit(policy)))
            )
    return {table: pl.concat(parts) for table, parts in made.items()}
