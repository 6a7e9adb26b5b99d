"""The moves that are worth judging at each kind of decision, as `expert` ranks them. Its own comes first."""

import math

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KINDS, beyond, count
from boardmath.catan.engine.moves import kind_of, more_of, move_of, what_of
from boardmath.catan.engine.record import MAX_OPTIONS, Game, consider
from boardmath.catan.engine.rules.legal import list_moves
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.engine.state import State
from boardmath.catan.judge.case import Case, Line
from boardmath.catan.judge.trials import deal
from boardmath.catan.steward.match import NO_VICTIM, Script
from boardmath.catan.strategies.expert.draft import draft_move
from boardmath.catan.strategies.expert.robber import plan_discards, weigh_robberies
from boardmath.catan.strategies.expert.search import plan_turn, write_plan
from boardmath.catan.strategies.expert.trading import MOST_OFFERS
from boardmath.catan.strategies.view import look
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined

BEST_FEW, MOST_CANDIDATES, OPENINGS = 5, 10, 6
"""After the best few come the best of each other sort: another first step, or another victim."""


@outlined
def plain_line(case: Case, index: int) -> Line:
    line = case.lines[index]
    copy_record(line.start, case.position)
    line.script.count, line.is_made, line.trade, line.is_traded = 0, False, 0, False
    return line


@outlined
def view_of(game: Game, case: Case, me: int) -> State:
    """The position as the player sees it, with its hidden cards dealt in one way."""
    deal(game, case, plain_line(case, 0), 0, 0)
    game.now.actor, game.mind.judge = me, 0
    game.now.players[me].fresh += beyond(case.barred_cards, game.now.players[me].fresh)
    game.now.has_played_card |= case.unknown_development[me] > 0
    look(game.island, game.now, game.mind.seen)
    return game.mind.seen


@jitable
def _add(script: Script, move: int) -> None:
    script.moves[script.count] = move
    script.count += 1


@outlined
def list_candidates(game: Game, case: Case, me: int) -> int:
    """Fills the first lines, and returns how many: none if the player has no decision, or no known hand."""
    found = _list_all(game, case, me)
    while found > 1 and 0 < case.widest_gap < case.lines[0].merit - case.lines[found - 1].merit:
        found -= 1
    return found


@jitable
def _log_odds(chance: float) -> float:
    return math.inf if chance >= 1 else math.log(chance / (1 - chance))


@jitable
def _list_all(game: Game, case: Case, me: int) -> int:
    state = case.position
    if state.phase <= phases.FIRST_ROADS:
        return _list_openings(game, case, me)
    if state.players[me].to_discard:
        return 0 if case.unknown_cards[me] else _list_discards(game, case, me)
    if state.actor != me or view_of(game, case, me).phase == phases.OVER:
        return 0
    if state.phase == phases.MOVING_ROBBER:
        return _list_robberies(game, case)
    needs_hand = state.phase == phases.AFTER_ROLL or state.phase == phases.BETWEEN_TURNS
    return 0 if needs_hand and case.unknown_cards[me] else _list_turns(game, case)


@outlined
def _list_turns(game: Game, case: Case) -> int:
    """Ways to play the rest of the turn with no offers, as far as the first card that is drawn or taken."""
    mind, found, sorts = game.mind, 0, 0
    plan_turn(game, mind.seen)
    mind.options.count = 0
    for node in range(mind.node_count):
        if mind.nodes[node].worth >= 0:
            consider(mind.options, node, mind.nodes[node].worth, MAX_OPTIONS)
    for each in range(mind.options.count):
        mind.plan_length, line = 0, plain_line(case, found)
        line.start.offers = MOST_OFFERS * line.start.has_rolled
        line.merit = _log_odds(mind.options.worths[each])
        write_plan(game, mind.options.moves[each])
        sort = 0
        for step in range(mind.plan_length - 1, -1, -1):
            _add(line.script, mind.plan[step])
            kind = kind_of(mind.plan[step])
            sort = kind + 1 if not sort and kind != moves.BANK_TRADE else sort
            if kind == moves.PLAY_MONOPOLY:
                break
        is_wanted = found < BEST_FEW or not sorts >> sort & 1 or mind.options.moves[each] == 0
        if is_wanted and _is_new(case, found) and found < MOST_CANDIDATES:
            found, sorts = found + 1, sorts | 1 << sort
    return found


@jitable
def _is_new(case: Case, index: int) -> bool:
    script = case.lines[index].script
    for earlier in range(index):
        other = case.lines[earlier].script
        is_same = other.count == script.count
        for step in range(script.count):
            is_same &= other.moves[step] == script.moves[step]
        if is_same:
            return False
    return True


@outlined
def _list_robberies(game: Game, case: Case) -> int:
    options, found, victims = game.mind.options, 0, 0
    weigh_robberies(game, game.mind.seen, game.mind.seen.mover)
    for each in range(options.count):
        at, victim = what_of(options.moves[each]), more_of(options.moves[each])
        is_wanted = found < MOST_CANDIDATES - 2 or not victims >> victim & 1
        if is_wanted and found < MOST_CANDIDATES and not case.barred_hexes >> at & 1:
            script = plain_line(case, found).script
            case.lines[found].merit = _log_odds(options.worths[each])
            _add(script, move_of(moves.MOVE_ROBBER, at, 0))
            if victim != NO_VICTIM:
                _add(script, move_of(moves.STEAL, victim, 0))
            found, victims = found + 1, victims | 1 << victim
    return found


@outlined
def _list_discards(game: Game, case: Case, me: int) -> int:
    options = game.mind.options
    plan_discards(game, view_of(game, case, me))
    for each in range(options.count):
        line = plain_line(case, each)
        line.is_made, line.merit = True, options.worths[each]
        for kind in range(KINDS):
            for _ in range(count(options.moves[each], kind)):
                line.start.actor = me  # everyone discards at once
                _add(line.script, move_of(moves.DISCARD, kind, 0))
                make(game.island, line.start, move_of(moves.DISCARD, kind, 0), game.trail)
    return options.count


@outlined
def _experts_placing(game: Game, state: State) -> int:
    list_moves(game.island, state, game.legal)
    look(game.island, state, game.mind.seen)
    return draft_move(game, game.mind.seen)


@outlined
def _list_openings(game: Game, case: Case, me: int) -> int:
    """The player's next placing, once experts have made those before it. Experts then finish the draft."""
    state, choices, found = case.draft, game.script, 0
    view_of(game, case, me)
    copy_record(state, case.position)
    while state.phase <= phases.FIRST_ROADS and state.actor != me:
        make(game.island, state, _experts_placing(game, state), game.trail)
    if state.phase > phases.FIRST_ROADS:
        return 0
    _experts_placing(game, state)
    tried = min(OPENINGS, game.mind.options.count)
    for each in range(tried):
        choices[each] = game.mind.options.moves[each]
        case.lines[each].merit = _log_odds(game.mind.options.worths[each])
    for each in range(tried):
        line = plain_line(case, found)
        copy_record(line.start, state)
        line.merit = case.lines[each].merit
        _add(line.script, choices[each])
        finish_draft(game, line, me)
        found += not _has_same_pieces(case, found, me)
    return found


@outlined
def finish_draft(game: Game, line: Line, me: int) -> None:
    """The player follows the script, which gains whatever placings of theirs it lacks."""
    step, line.is_made = 0, True
    while line.start.phase <= phases.FIRST_ROADS:
        is_mine = line.start.actor == me
        if is_mine and step == line.script.count:
            _add(line.script, _experts_placing(game, line.start))
        move = line.script.moves[step] if is_mine else _experts_placing(game, line.start)
        make(game.island, line.start, move, game.trail)
        step += is_mine


@jitable
def _has_same_pieces(case: Case, index: int, me: int) -> bool:
    """The same pair can be reached from either of its sites."""
    mine = case.lines[index].start.players[me]
    for earlier in range(index):
        other, differ = case.lines[earlier].start.players[me], 0
        for word in range(len(mine.built)):
            differ |= mine.built[word] ^ other.built[word]
        for word in range(len(mine.roads)):
            differ |= mine.roads[word] ^ other.roads[word]
        if not differ:
            return True
    return False
