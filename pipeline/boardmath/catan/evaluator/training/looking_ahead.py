"""Labelling the moments of a game as the judge would, and looking again where the network is furthest out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import Umpire, steady_wins
from boardmath.catan.evaluator.weights import ESTATE, HAND

FADING = 0.9
"""TD(λ)'s λ, for each turn."""
TURNS_AHEAD, TURNS_KEPT = 13, 6

Found = tuple[NDArray[np.float16], NDArray[np.float32]]


def marks_of(table: Umpire) -> Any:
    return table.game["marks"][: table.game["mark_count"]]


def labels_of(marks: Any, last: Any, fading: float) -> Any:
    """A label is a fading mean of the later moments' chances, each less the luck that came in between.

    What follows a whim says nothing of how an expert would have done.
    """
    luck = marks["luck"][:, : len(last)]
    fair, labels, later = marks["chances"][:, : len(last)] - luck, np.empty_like(luck), last
    ends = np.append(marks["follows_whim"][1:], False).tolist()
    for at in reversed(range(len(marks))):
        labels[at] = later = fair[at] if ends[at] else later
        later = fading * later + (1 - fading) * fair[at]
    return labels + luck


def found_in(table: Umpire, labels: Any, kept: NDArray[np.bool_]) -> Found:
    """Of the game just played. A moment that a whim follows has only its own figure for a label."""
    marks, seats = marks_of(table), table.setup.seats
    kept = kept & ~np.append(marks["follows_whim"][1:], table.game["had_whim"])
    rows = marks["rows"][kept, :seats].copy().view(np.float32).reshape(-1, seats, ESTATE + HAND)
    return rows.astype(np.float16), labels[kept].astype(np.float32)


def probe(table: Umpire, labels: Any, seed: int, game: int) -> Iterator[Found]:
    """That turn is played again as `expert` would, and on a whim. Both go on with the same fresh dice."""
    marks, setup, whim = marks_of(table), table.setup, float(table.game["whim"])
    at = int(np.abs(labels - marks["chances"][:, : setup.seats]).max(axis=1).argmax())
    start = replace(setup, states=marks["state"][at : at + 1].copy())
    turn = int(start.state["turns"])
    table.start_from(start)
    table.game["whim"] = 1.0
    other = table.play_until(BEFORE_ROLL, turn + 1, seed, game)
    table.game["whim"] = 0.0
    for each in [start, other] if other else [start]:
        table.start_from(each)
        table.play_until(BEFORE_ROLL, turn + TURNS_AHEAD, seed, game)
        marks, outcome = marks_of(table), table.games["outcome"]
        if outcome["finished"][0]:
            last, horizon = steady_wins(outcome, setup.seats)[0], len(marks)
        else:
            last, horizon = (marks["chances"][-1] - marks["luck"][-1])[: setup.seats], TURNS_KEPT
        yield found_in(table, labels_of(marks, last, FADING), np.arange(len(marks)) < horizon)
    table.game["whim"] = whim
