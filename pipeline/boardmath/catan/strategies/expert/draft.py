"""The opening. A move is judged by the finished draft that it leads to, with the player's best next."""

import math

from boardmath.catan.engine.chance import any_fraction
from boardmath.catan.engine.moves import NO_MOVE, SETTLEMENT, move_of, what_of
from boardmath.catan.engine.record import MAX_OPTIONS, Game, Options, consider
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.engine.state import FIRST_ROADS, FIRST_SETTLEMENTS, NOBODY, SITE_WORDS, State
from boardmath.catan.evaluator.network import evaluate
from boardmath.catan.strategies.sites import find_needs, plain_placement, worth_of
from boardmath.core.bits import copy_record, lowest_bit
from boardmath.core.compiled import jitable, outlined

FIRST_SITES, SECOND_SITES, PARTNER_SITES = 10, 14, 4
"""How many of the best sites by rule of thumb are weighed: for each pick, and as a first pick's partner."""
ANSWERS = 6
"""How many are weighed for each of a lone rival's two picks."""


@outlined
def draft_move(game: Game, view: State) -> int:
    mind, best, most = game.mind, NO_MOVE, -math.inf
    found, mind.options.count = game.legal, 0
    if view.phase == FIRST_SETTLEMENTS:
        _shortlist(game, view, FIRST_SITES if view.placed < game.island.seats else SECOND_SITES, mind.offers)
    for each in range(mind.offers.count if view.phase == FIRST_SETTLEMENTS else found.count):
        move = mind.offers.moves[each] if view.phase == FIRST_SETTLEMENTS else found.each[each]
        worth = _worth(game, view, move)
        consider(mind.options, move, worth, MAX_OPTIONS)
        if game.draft_noise and view.phase == FIRST_SETTLEMENTS:
            worth -= game.draft_noise * math.log(-math.log(any_fraction(game)))
        if worth > most:
            best, most = move, worth
    return best


@jitable
def _shortlist(game: Game, state: State, most: int, sites: Options) -> None:
    find_needs(game.island, state.players[state.actor], game.mind.needs)
    sites.count = 0
    for word in range(SITE_WORDS):
        free = state.free[word]
        while free:
            move = move_of(SETTLEMENT, 64 * word + lowest_bit(free), 0)
            consider(sites, move, worth_of(game.island, game.mind.needs, what_of(move)), most)
            free &= free - 1


@jitable
def _worth(game: Game, view: State, move: int) -> float:
    mind, me = game.mind, view.actor
    copy_record(mind.ahead, view)
    make(game.island, mind.ahead, move, game.trail)
    if game.island.seats == 2 and view.placed == 0:
        _answer_with_a_pair(game, mind.ahead, 1 - me)
    _draft_plainly(game, mind.ahead, me)
    if mind.ahead.phase != FIRST_SETTLEMENTS:
        return _finished(game, mind.ahead, me)
    _shortlist(game, mind.ahead, PARTNER_SITES, mind.shortlist)
    best = 0.0
    for each in range(mind.shortlist.count):
        copy_record(mind.tried, mind.ahead)
        _settle(game, mind.tried, mind.shortlist.moves[each], NOBODY)
        best = max(best, _finished(game, mind.tried, me))
    return best


@outlined
def _answer_with_a_pair(game: Game, state: State, rival: int) -> None:
    """A lone rival settles twice running, and can shut the first player out of a resource on purpose."""
    mind, best, most = game.mind, (NO_MOVE, NO_MOVE), -math.inf
    _draft_plainly(game, state, rival)
    _shortlist(game, state, ANSWERS, mind.answers)
    for first in range(mind.answers.count):
        copy_record(mind.answered, state)
        _settle(game, mind.answered, mind.answers.moves[first], rival)
        _shortlist(game, mind.answered, ANSWERS, mind.shortlist)
        for second in range(mind.shortlist.count):
            copy_record(mind.tried, mind.answered)
            _settle(game, mind.tried, mind.shortlist.moves[second], NOBODY)
            worth = _finished(game, mind.tried, rival)
            if worth > most:
                best, most = (mind.answers.moves[first], mind.shortlist.moves[second]), worth
    _settle(game, state, best[0], rival)
    make(game.island, state, best[1], game.trail)


@jitable
def _settle(game: Game, state: State, move: int, until: int) -> None:
    make(game.island, state, move, game.trail)
    _draft_plainly(game, state, until)


@jitable
def _finished(game: Game, state: State, me: int) -> float:
    evaluate(game, state, game.mind.scene, 0)
    return game.mind.scene.chances[me]


@outlined
def _draft_plainly(game: Game, state: State, until: int) -> None:
    """Until that player is to settle, or to the end."""
    while state.phase == FIRST_ROADS or (state.phase == FIRST_SETTLEMENTS and state.actor != until):
        make(game.island, state, plain_placement(game.island, state, game.mind.needs), game.trail)
