"""Scoring one trial. An engine opens it, marks it as the look ahead goes by, and closes it."""

from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.docket import LASTING, Docket, Trial

FADING = 0.8
"""Each round counts this much less toward how long a game lasts than the one before."""


@jitable
def line_of(docket: Docket, index: int) -> int:
    return docket.hearing.lines[index % docket.hearing.line_count]


@jitable
def game_number(docket: Docket, index: int) -> int:
    hearing = docket.hearing
    return (hearing.dice << 40) + docket.first_game + hearing.played + index // hearing.line_count


@jitable
def is_long(docket: Docket, index: int) -> bool:
    return index // docket.hearing.line_count < docket.hearing.batch_long


@outlined
def open_trial(docket: Docket, trial: Trial, marks: int) -> None:
    looks_ahead = docket.ways[docket.hearing.way].looks_ahead or not docket.hearing.all_long_from
    trial.marks, trial.marks_made = marks * looks_ahead, 0
    for column in range(LASTING + 1):
        trial.early[column] = trial.stake[column] = trial.late[column] = 0.0


@jitable
def mark(docket: Docket, trial: Trial, chances: list[float], luck: list[float], ended_in: int) -> None:
    """`ended_in` is the round in which the game ended for the decider, or -1 if it hasn't.

    A mean over several marks is steadier than the last, as the evaluator's error varies from turn to turn.
    """
    trial.marks_made += 1
    trial.early[LASTING] += (1.0 if ended_in < 0 else 1 - FADING**ended_in) / trial.marks
    for me in range(docket.players):
        trial.early[me] += (chances[me] - luck[me]) / trial.marks
        trial.stake[me] += chances[me] * (1 - chances[me]) / trial.marks


@jitable
def close_trial(docket: Docket, trial: Trial, winner: int, luck: list[float], ended_in: int) -> None:
    """For a game that is over. Its result stands in for any marks that are still to be made."""
    unmarked = 1 - trial.marks_made / trial.marks if trial.marks else 1.0
    trial.late[LASTING] = 1 - FADING**ended_in
    trial.early[LASTING] += unmarked * trial.late[LASTING]
    for me in range(docket.players):
        trial.late[me] = (me == winner) - luck[me]
        trial.early[me] += unmarked * trial.late[me]
