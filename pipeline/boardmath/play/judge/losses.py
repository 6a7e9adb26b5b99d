"""What a move that was played cost, against the best that the judge can find.

The first line is the move. Heats pick its *challenger*, and a final on other dice measures the gap. A gap
that is large enough to be pointed out is measured once more, so that being picked out doesn't inflate it.
"""

import math

from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.choices import DECIDED, add_moves
from boardmath.play.judge.docket import FRESH, HEATS, PRICING, Docket
from boardmath.play.judge.hearings import add_line, hear, weigh_chances

BRIEF, USUAL, THOROUGH = range(3)
"""A brief look tries only `expert`'s move. A thorough one also measures how far ahead a good move is."""
DOUBTFUL, BAD, VERY_BAD = 0.02, 0.04, 0.08
"""The losses at which GNU Backgammon gives these marks."""
WORTH_A_LOOK = 0.015
HEATS_SHARE, SECOND_LOOK, LONGEST_LOOK = 0.25, 3.0, 12
"""As multiples of the final's games. The second look goes on while its margin is over 2 points."""
GLANCE_ROUNDS, GLANCE_DOUBT = 2, 1.4
"""So short a look ahead keeps more of the evaluator's error, which widens its margins by this factor."""
_LISTED, _HEATS, _FINAL, _SECOND_LOOK = range(4)


@jitable
def open_loss(docket: Docket, count: int, own: int, rounds: int, weight: float) -> None:
    """`own` is the line of `expert`'s move. `weight` multiplies the effort."""
    loss = docket.loss
    loss.stage, loss.count, loss.own, loss.rounds, loss.weight = _LISTED, count, own, rounds, weight
    loss.has_choice, loss.challenger, loss.best, loss.grade = count > 1, own, 0, 0
    loss.value = loss.margin = 0.0


@outlined
def hear_loss(docket: Docket) -> bool:
    """Whether it has opened a hearing. If not, the loss is settled."""
    loss, found = docket.loss, docket.hearing.found[1]
    if loss.stage == _LISTED:
        if not loss.has_choice or (loss.depth == BRIEF and not loss.own):
            return False
        if not loss.own or (loss.count > 2 and loss.depth != BRIEF):
            add_moves(docket, 0, loss.count)
            return _open(docket, _HEATS, HEATS, HEATS_SHARE)
    elif loss.stage == _HEATS and not _pick_challenger(docket):
        return False
    if loss.stage <= _HEATS:
        add_moves(docket, 0, 1)
        add_line(docket, loss.challenger, 0)
        return _open(docket, _FINAL, FRESH, 1.0)
    value, margin = found.value[docket.decider], found.margin[docket.decider]
    if loss.stage == _FINAL and value > WORTH_A_LOOK:
        _open(docket, _SECOND_LOOK, PRICING, SECOND_LOOK)
        hearing = docket.hearing
        hearing.watched, hearing.aim, hearing.stops_when_clear = (
            1 << docket.decider,
            DOUBTFUL,
            loss.depth == BRIEF,
        )
        hearing.most_games = max(hearing.games, int(LONGEST_LOOK * docket.effort))
        return True
    loss.value, loss.margin, loss.best = value, margin, loss.challenger * (value > 0)
    if value > margin:
        loss.grade = int(value >= DOUBTFUL) + int(value >= BAD) + int(value >= VERY_BAD)
    return False


@jitable
def close_loss(docket: Docket, chance: float) -> None:
    """A player who has all but won or lost has no real choice, short of a mistake."""
    loss = docket.loss
    loss.has_choice &= loss.is_pair or loss.grade > 0 or DECIDED < chance < 1 - DECIDED


@outlined
def _open(docket: Docket, stage: int, dice: int, share: float) -> bool:
    docket.loss.stage = stage
    hear(docket, 0, dice, docket.effort * docket.loss.weight * share, docket.loss.rounds, 0)
    return True


@jitable
def _pick_challenger(docket: Docket) -> bool:
    """Whether one is worth a final. `expert`'s move is, unless another is well ahead of it."""
    loss, found, me, best = docket.loss, docket.hearing.found, docket.decider, 1
    for line in range(2, loss.count):
        best = line if found[line].value[me] > found[best].value[me] else best
    lead = found[best].value[me] - found[loss.own].value[me]
    loss.challenger = loss.own if loss.own and lead < found[best].margin[me] / 2 else best
    return loss.own > 0 or found[best].value[me] > 0 or loss.depth == THOROUGH


@outlined
def glance(docket: Docket) -> bool:
    """Everyone's chances, cheaply enough for every turn of a game. The first line is the position."""
    is_opened = weigh_chances(docket, GLANCE_ROUNDS, 0, math.inf)
    for me in range(0 if is_opened else docket.players):
        docket.chances.by_way[0].margin[me] *= GLANCE_DOUBT
    return is_opened
