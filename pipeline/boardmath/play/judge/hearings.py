"""Playing some lines on the same dice, a batch at a time, and for longer where the error is large."""

import math

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.docket import LASTING, MAX_TRIALS, NO_LINE, STANDING, Docket
from boardmath.play.judge.findings import add_batch, find
from boardmath.play.judge.verdicts import name_favorite

FEWEST_GAMES, FEWEST_LONG = 4, 3
HARDER, HARDER_ON_A_CHOICE = 8, 3
"""Where the error is large, it plays up to this many times the games."""
AMPLE, MOST_FOR_A_CHOICE = 100.0, 5000.0
"""Efforts. See `choice_effort`."""
SURPRISE = 2.0
"""Beyond this, the look ahead is not relied on."""


@jitable
def choice_effort(docket: Docket) -> float:
    """Differences are smaller than chances, so below an ample effort they are cut back less."""
    return max(docket.effort, math.sqrt(docket.effort * AMPLE))


@jitable
def search_effort(docket: Docket) -> float:
    return min(choice_effort(docket), MOST_FOR_A_CHOICE)


@jitable
def clear_lines(docket: Docket) -> None:
    docket.hearing.line_count = 0


@outlined
def add_line(docket: Docket, line: int, against: int) -> int:
    """Returns its place in the hearing."""
    hearing = docket.hearing
    hearing.lines[hearing.line_count], hearing.against[hearing.line_count] = line, against
    hearing.line_count += 1
    return hearing.line_count - 1


@outlined
def hear(docket: Docket, way: int, dice: int, effort: float, rounds: int, all_long_from: int) -> None:
    hearing = docket.hearing
    hearing.way, hearing.dice, hearing.rounds, hearing.all_long_from = way, dice, rounds, all_long_from
    hearing.games = hearing.most_games = max(FEWEST_GAMES, math.ceil(effort * docket.ways[way].worth))
    hearing.played = hearing.played_long = hearing.batch = hearing.batch_long = 0
    for line in range(hearing.line_count):
        sums = hearing.sums[line]
        sums.unfinished = sums.rounds = 0
        for k in range(LASTING + 1):
            sums.early[k] = sums.early_squared[k] = sums.stake[k] = sums.tail[k] = 0.0
            sums.tail_squared[k] = sums.before_tail[k] = sums.early_by_tail[k] = 0.0


@outlined
def insist(docket: Docket, watched: int, aim: float) -> None:
    """Lets a hearing go on while a change is in doubt, and its margin is over `aim` ÷ √effort."""
    hearing = docket.hearing
    hearing.watched, hearing.aim = watched, aim / math.sqrt(choice_effort(docket))
    hearing.most_games, hearing.stops_when_clear = HARDER_ON_A_CHOICE * hearing.games, True


@outlined
def insist_on(docket: Docket, watched: int, precision: float) -> None:
    """Makes a hearing go on, with whole games, until its margins are so narrow."""
    hearing = docket.hearing
    hearing.watched, hearing.aim, hearing.all_long_from = watched, precision, 1
    hearing.most_games, hearing.stops_when_clear = 2**39, False


@outlined
def weigh_chances(docket: Docket, rounds: int, all_long_from: int, aim: float) -> bool:
    """The matter of who is winning, in each way of playing on. The game's first line is the position."""
    hearing, way = docket.hearing, docket.step
    if way:
        copy_record(docket.chances.by_way[way - 1], hearing.found[0])
    if way <= 1:
        docket.disagreement = 0.0
    for me in range(docket.players if way == 1 and hearing.surprise > SURPRISE else 0):
        docket.disagreement += abs(hearing.sums[0].tail[me]) / hearing.played_long / docket.players
    if way == docket.way_count:
        name_favorite(docket)
        return False
    clear_lines(docket)
    add_line(docket, 0, NO_LINE)
    hear(docket, way, STANDING, docket.effort, rounds, all_long_from)
    if way == 0 and docket.ways[0].looks_ahead:
        hearing.watched, hearing.aim = -1, aim / math.sqrt(docket.effort)
        hearing.most_games, hearing.stops_when_clear = HARDER * hearing.games, False
    return True


@outlined
def next_batch(docket: Docket) -> int:
    """Takes in the last batch, and returns the trials of the next. With none, the findings are ready."""
    hearing = docket.hearing
    if hearing.batch:
        add_batch(docket)
        if hearing.played == hearing.games:
            for line in range(hearing.line_count):
                find(docket, line)
            _work_harder(docket)
    hearing.batch = min(hearing.games - hearing.played, MAX_TRIALS // max(1, hearing.line_count))
    hearing.batch_long = max(0, min(hearing.batch, _long_games(docket) - hearing.played_long))
    return hearing.batch * hearing.line_count


@jitable
def _long_games(docket: Docket) -> int:
    hearing = docket.hearing
    if not hearing.all_long_from:
        return 0
    if docket.disagreement or not docket.ways[hearing.way].looks_ahead:
        return hearing.games
    long = int(hearing.games * min(1.0, hearing.games / hearing.all_long_from))
    return long if long >= FEWEST_LONG else 0


@jitable
def _work_harder(docket: Docket) -> None:
    hearing, widest = docket.hearing, 0.0
    for line in range(hearing.line_count if hearing.games < hearing.most_games else 0):
        found = hearing.found[line]
        for me in range(docket.players if hearing.against[line] != NO_LINE or hearing.line_count == 1 else 0):
            is_settled = hearing.stops_when_clear and abs(found.value[me]) > found.margin[me]
            if hearing.watched >> me & 1 and not is_settled:
                widest = max(widest, found.margin[me])
    if widest > hearing.aim:
        more = min(4.0, max(1.1, (widest / hearing.aim) ** 2))
        hearing.games = min(hearing.most_games, math.ceil(hearing.games * more))
