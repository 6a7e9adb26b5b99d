"""The first turns of a game, before a token has forgotten that it started on position 0."""

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.exact.movement import Landing, Turn

OPENING_TURNS = 30
SETTLED = 0.01
MOST_TURNS = 10_000

_NEVER_SEEN = 1e-9  # odds this small count as 0, for squares that are only visited early
_BLOCK = 256


def opening_starts(turn: Turn, count: int) -> Floats:
    """Row t holds the odds of starting turn t + 1 in each state."""
    starts = np.zeros((count, len(turn.transition)))
    starts[0, 0] = 1
    for t in range(1, count):
        starts[t] = starts[t - 1] @ turn.transition
    return starts


def turns_to_settle(turn: Turn, long_run: Landing) -> tuple[int | None, int | None]:
    """The first turn from which landings stay within 1% of the long run: on every square, and overall.

    Overall, the gap is the share of a turn's landings that would have to move. The largest relative gap
    between states never grows, so the search can stop once it is under 1%. None if that hasn't happened by
    `MOST_TURNS` and the gap is still open, as on a periodic board.
    """
    landings = turn.landings(np.eye(len(turn.transition)))
    settled, starts = [1, 1], opening_starts(turn, _BLOCK)
    leap = np.linalg.matrix_power(turn.transition, _BLOCK)
    for seen in range(0, 2 * MOST_TURNS, _BLOCK):
        gaps = np.abs(starts @ landings - long_run.per_turn)
        on_a_square = (gaps > SETTLED * long_run.per_turn + _NEVER_SEEN).any(axis=1)
        overall = gaps.sum(axis=1) / 2 > SETTLED * long_run.rolls_per_turn
        for measure, apart in enumerate((on_a_square, overall)):
            if apart.any():
                settled[measure] = seen + int(np.flatnonzero(apart)[-1]) + 2
        allowed = SETTLED * long_run.turn_starts + _NEVER_SEEN / len(landings)
        if (np.abs(starts[-1] - long_run.turn_starts) <= allowed).all():
            return settled[0], settled[1]
        starts = starts @ leap
    every_square, on_the_whole = (count if count <= MOST_TURNS else None for count in settled)
    return every_square, on_the_whole
