"""From a hearing's trials to figures with their errors.

Every game gives a score from its look ahead, which is steady but keeps some of the evaluator's error. Long
games also give a *tail*, the rest of the way to the result, which corrects that error but is noisy. A figure
is the mean look ahead plus a share of the mean tail. The share is the usual one for a noisy measure of
something that is expected to be small, and it is 1 when every game is long.
"""

import math

from boardmath.core.compiled import jitable, outlined
from boardmath.core.intervals import Z
from boardmath.play.judge.docket import LASTING, NO_LINE, Docket, Finding, Sums

EARLY_DOUBT = 0.05
"""A variance counts one more game each way, so that it is never 0. This is how far off its look ahead is."""
CHANGE_BIAS_SHARE = 0.15
"""The look ahead also misses a change by about this share of it."""
TAIL_TO_BIAS = 36.0
"""Until a few tails say otherwise, their variance is taken to be this many times the squared bias."""
USUAL_ROUNDS = 50
"""Where games go on for longer than this, the look ahead misses by more, in proportion."""
UNSURPRISING = 4.0
"""A tail whose square is within this many times what was expected says nothing against the evaluator."""


@outlined
def add_batch(docket: Docket) -> None:
    """In the order of the games, so that the sums don't depend on who played them."""
    hearing = docket.hearing
    for game in range(hearing.batch):
        for line in range(hearing.line_count):
            first, sums, against = game * hearing.line_count, hearing.sums[line], hearing.against[line]
            own, other = docket.trials[first + line], docket.trials[first + max(0, against)]
            is_change, is_long = against != NO_LINE, game < hearing.batch_long
            sums.unfinished += is_long and own.is_unfinished
            sums.rounds += is_long * own.rounds
            for column in range(LASTING + 1):
                early = own.early[column] - is_change * other.early[column]
                sums.early[column] += early
                sums.early_squared[column] += early * early
                sums.stake[column] += own.stake[column]
                if is_long:
                    tail = own.late[column] - is_change * other.late[column] - early
                    sums.tail[column] += tail
                    sums.tail_squared[column] += tail * tail
                    sums.before_tail[column] += early
                    sums.early_by_tail[column] += early * tail
    hearing.played, hearing.played_long = (
        hearing.played + hearing.batch,
        hearing.played_long + hearing.batch_long,
    )
    docket.games_played += hearing.batch * hearing.line_count
    hearing.batch = hearing.batch_long = 0


@jitable
def _spread(total: float, squares: float, count: int) -> float:
    """The sum of squares about the mean."""
    return max(0.0, squares - total * total / max(1, count))


@jitable
def _length(docket: Docket) -> float:
    return docket.hearing.sums[0].rounds / max(1, docket.hearing.played_long)


@outlined
def _variances(docket: Docket, line: int, column: int) -> tuple[float, float, float]:
    """Those of the mean look ahead and of the mean tail, and the square of the bias to be expected."""
    hearing = docket.hearing
    sums, games, long = hearing.sums[line], hearing.played, hearing.played_long
    early = _spread(sums.early[column], sums.early_squared[column], games) / max(1, games - 1)
    if hearing.against[line] == NO_LINE:
        bias = (
            docket.stake_bias**2 * sums.stake[column] / games * max(1.0, _length(docket) / USUAL_ROUNDS) ** 2
        )
    else:
        bias = docket.change_bias**2 * early + (CHANGE_BIAS_SHARE * sums.early[column] / games) ** 2
    tail = _spread(sums.tail[column], sums.tail_squared[column], long) + 2 * TAIL_TO_BIAS * bias + 1e-9
    return early / games, tail / (long + 1) / max(1, long), bias


@outlined
def find(docket: Docket, line: int) -> None:
    hearing = docket.hearing
    sums, found, games, long = hearing.sums[line], hearing.found[line], hearing.played, hearing.played_long
    noise = expected = seen = 0.0
    for me in range(docket.players if long else 0):
        _, tail, bias = _variances(docket, line, me)
        noise, expected, seen = noise + tail, expected + bias, seen + (sums.tail[me] / long) ** 2
    surprise = max(0.0, seen / (noise + expected) - UNSURPRISING) if long else 0.0
    expected += surprise * (noise + expected)
    # One share serves all the players, so that their chances still add up.
    share = 1.0 if long == games else expected / (expected + noise) if long else 0.0
    doubt = docket.ways[hearing.way].doubt if long == games else EARLY_DOUBT
    for column in range(LASTING + 1):
        early, tail, bias = _variances(docket, line, column)
        if long == games:
            tail = _spread(sums.tail[column], sums.tail_squared[column], long) / max(1, long - 1) / long
        variance = early + 2 * share * _covariance(sums, column, long) / games + share**2 * tail
        variance = max(0.0, variance) + 2 * doubt**2 / max(1, games - 1) / games
        variance += (1 - share) ** 2 * (bias + surprise * (bias + tail))
        found.value[column] = sums.early[column] / games + share * sums.tail[column] / max(1, long)
        found.margin[column] = (Z + 2.5 / games) * math.sqrt(variance)  # about Student's
    usual = docket.chances.by_way[0].unfinished * (docket.chances.by_way[0].games > 0)
    found.games, found.unfinished = games, sums.unfinished / long if long else usual
    if hearing.against[line] == NO_LINE:
        _share_out(docket, found)
    if line == 0:
        hearing.surprise = surprise


@jitable
def _covariance(sums: Sums, column: int, long: int) -> float:
    if long < 2:
        return 0.0
    return (sums.early_by_tail[column] - sums.before_tail[column] * sums.tail[column] / long) / (long - 1)


@outlined
def _share_out(docket: Docket, found: Finding) -> None:
    """With the luck out, a hopeless player's mean can fall just below 0."""
    total = 0.0
    for me in range(docket.players):
        found.value[me] = max(0.0, found.value[me])
        total += found.value[me]
    for me in range(docket.players):
        found.value[me] /= total


@outlined
def keep_possible(docket: Docket, change: Finding) -> None:
    """Trims a change, so that the chances as things stand plus that change are chances too."""
    now = docket.chances.by_way[0]
    if not now.games:
        return
    for me in range(docket.players):
        change.value[me] += now.value[me]
    _share_out(docket, change)
    for me in range(docket.players):
        change.value[me] -= now.value[me]
