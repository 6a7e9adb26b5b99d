"""Choosing among moves: heats on one set of dice, and then a final on another.

In both hearings the first line is `expert`'s own move, and the rest are set against it.
"""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.docket import LASTING, MAX_CHOICES, NO_LINE, Docket, Finding, Ranking
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import add_line, clear_lines

DECIDED = 0.05
"""A game is lost, or won, with a chance this near to 0, or to 1."""
LASTING_EFFORT = 160.0
TRIFLE = 0.01
"""No more chance than this is given up to last longer, or to end the game sooner."""


@outlined
def add_moves(docket: Docket, first: int, count: int) -> None:
    clear_lines(docket)
    for each in range(count):
        add_line(docket, first + each, 0 if each else NO_LINE)


@outlined
def rank(docket: Docket, ranking: Ranking, most: int) -> None:
    """The best few of a hearing's moves for the decider. Of equals, the earlier comes first."""
    hearing, me, ranking.count = docket.hearing, docket.decider, 0
    for column in range(LASTING + 1):
        hearing.found[0].value[column] = hearing.found[0].margin[column] = 0.0
    for line in range(hearing.line_count):
        found, place = hearing.found[line], ranking.count
        ranking.count = min(most, place + 1)
        while place and ranking.changes[place - 1].value[me] < found.value[me]:
            if place < most:
                ranking.lines[place] = ranking.lines[place - 1]
                copy_record(ranking.changes[place], ranking.changes[place - 1])
            place -= 1
        if place < most:
            ranking.lines[place] = hearing.lines[line]
            copy_record(ranking.changes[place], found)


@outlined
def add_finalists(docket: Docket, ranking: Ranking, most: int) -> None:
    """After the heats: `expert`'s move, and the best of the others that aren't clearly worse."""
    own, me = docket.hearing.lines[0], docket.decider
    rank(docket, ranking, MAX_CHOICES)
    add_moves(docket, own, 1)
    for place in range(ranking.count):
        change, count = ranking.changes[place], docket.hearing.line_count
        has_hope = change.value[me] + change.margin[me] > ranking.changes[0].value[me]
        if ranking.lines[place] != own and count < most and (has_hope or count < 3):
            add_line(docket, ranking.lines[place], 0)


@outlined
def final_effort(docket: Docket, usual: float) -> float:
    """In a game that is lost or won, how long it lasts may decide, and that takes more games to tell."""
    chance = docket.chances.by_way[0].value[docket.decider]
    return max(usual, min(LASTING_EFFORT, 8 * docket.effort) * (min(chance, 1 - chance) < DECIDED))


@outlined
def decide(docket: Docket, ranking: Ranking) -> None:
    """After the final. `expert`'s move keeps first place against one that may well be ahead by luck alone."""
    me, first = docket.decider, ranking.changes[0]
    rank(docket, ranking, MAX_CHOICES)
    ranking.is_close = ranking.count > 1 and _is_within(ranking.changes[0], ranking.changes[1], me)
    for place in range(ranking.count if first.value[me] < first.margin[me] / 2 else 0):
        if ranking.lines[place] == docket.hearing.lines[0]:
            _put_first(ranking, place)
    chance = docket.chances.by_way[0].value[me] + ranking.changes[0].value[me]
    if min(chance, 1 - chance) < DECIDED:
        _break_tie(docket, ranking, 1.0 if chance < DECIDED else -1.0)
    for place in range(ranking.count):
        keep_possible(docket, ranking.changes[place])
    _keep_order(docket, ranking)


@jitable
def _is_within(better: Finding, worse: Finding, me: int) -> bool:
    return abs(better.value[me] - worse.value[me]) <= max(better.margin[me], worse.margin[me])


@outlined
def _break_tie(docket: Docket, ranking: Ranking, liking: float) -> None:
    """A move that is as good takes first place if it lasts longer or ends the game sooner."""
    me, best, first = docket.decider, 0, ranking.changes[0]
    for place in range(1, ranking.count):
        other, held = ranking.changes[place], ranking.changes[best]
        is_level = _is_within(first, other, me) and first.value[me] - other.value[me] < TRIFLE
        # A risky move also ends a won game sooner, so that takes more proof.
        least = other.margin[LASTING] / (4 if liking > 0 else 1)
        if is_level and liking * (other.value[LASTING] - held.value[LASTING]) > least:
            best = place
    _put_first(ranking, best)


@outlined
def _put_first(ranking: Ranking, chosen: int) -> None:
    line, spare = ranking.lines[chosen], ranking.changes[MAX_CHOICES]
    copy_record(spare, ranking.changes[chosen])
    for place in range(chosen, 0, -1):
        ranking.lines[place] = ranking.lines[place - 1]
        copy_record(ranking.changes[place], ranking.changes[place - 1])
    ranking.lines[0] = line
    copy_record(ranking.changes[0], spare)


@jitable
def _keep_order(docket: Docket, ranking: Ranking) -> None:
    """A move that was passed over is called level with the one before it, and the best with `expert`'s."""
    me = docket.decider
    if ranking.changes[0].value[me] < 0:
        for each in range(docket.players):
            ranking.changes[0].value[each] = 0.0
    for place in range(1, ranking.count):
        change, before = ranking.changes[place], ranking.changes[place - 1]
        for each in range(docket.players if change.value[me] > before.value[me] else 0):
            change.value[each] = before.value[each]


@outlined
def settle_unopposed(docket: Docket, ranking: Ranking, line: int) -> None:
    """For a decision with only one move, which needs no games."""
    add_moves(docket, line, 1)
    rank(docket, ranking, 1)
    ranking.is_close, ranking.changes[0].games = False, 0
