"""Taking an entry: checking it, making it, and going on to the next decision."""

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KINDS, count, one
from boardmath.catan.engine.chance import pile_for, with_outcome
from boardmath.catan.engine.moves import kind_of, more_of
from boardmath.catan.engine.rules.building import pay
from boardmath.catan.engine.rules.dice import owed
from boardmath.catan.engine.rules.turn import leader, make
from boardmath.catan.engine.state import NOBODY, State
from boardmath.catan.steward import match as entries
from boardmath.catan.steward.match import GO_ON, MAX_ENTRIES, MAX_PLAN, OUTCOME, REFUSED, Match, Script
from boardmath.catan.steward.menu import is_legal_offer, list_menu, may_offer
from boardmath.core.bits import copy_record
from boardmath.core.compiled import compiled, inlined, jitable, outlined

_ENDS_DILEMMA = sum(
    1 << kind
    for kind in (
        *(moves.ROLL, moves.BUY_CARD, moves.END_TURN, moves.MOVE_ROBBER),
        *(moves.PLAY_KNIGHT, moves.PLAY_MONOPOLY, moves.OFFER, moves.ACCEPT, moves.DECLINE),
    )
)


@compiled
def take_quickly(matches: list[Match], entry: int) -> int:
    """`take`, for Python. With so few arguments, a call costs a fraction of the entry point's."""
    return take(matches[0], entry)


@outlined
def take(match: Match, entry: int) -> int:
    """Returns the player who is next, NOBODY if the game is over, or REFUSED if nothing has changed."""
    state = match.now
    if entry != GO_ON:
        if match.winner != NOBODY or not _is_legal(match, entry):
            return REFUSED
        _enter(match, entry, False)
    for seat in range(match.island.seats if match.hides_hands and not match.count else 0):
        state.players[seat].hidden = match.turn_start.players[seat].hidden = state.players[seat].hand
    while not (state.phase == phases.OVER or state.turns >= match.max_turns or match.count == MAX_ENTRIES):
        if match.is_catanatrons:
            state.players[state.actor].fresh = 0
        list_menu(match)
        if not match.is_live or match.menu.count > 1 or may_offer(match):
            return state.actor
        _enter(match, match.menu.each[0], True)
    match.menu.count, match.winner = 0, leader(match.island, state)
    return NOBODY


@jitable
def _is_legal(match: Match, entry: int) -> bool:
    state, kind, me = match.now, kind_of(entry), entries.player_of(entry)
    if kind == moves.OFFER:
        return is_legal_offer(match, entry)
    if kind == moves.DISCARD and state.phase == phases.DISCARDING:  # everyone discards at once
        player = state.players[me]
        return player.to_discard > 0 and count(player.hand, moves.what_of(entry)) > 0
    is_listed = False
    for each in range(match.menu.count):
        is_listed |= match.menu.each[each] == entries.without_outcome(entry)
    if match.is_live or not (is_listed and entries.has_outcome(entry)):
        return is_listed
    outcome = entries.outcome_of(entry)
    if kind == moves.ROLL:
        return 2 <= outcome <= 12
    return outcome < KINDS and count(pile_for(state, entries.chance_move(entry)), outcome) > 0


@outlined
def _enter(match: Match, entry: int, is_forced: bool) -> None:
    state, kind = match.now, kind_of(entry)
    state.actor = entries.player_of(entry)
    _note_dilemma(match, entry, is_forced)
    if match.is_live and entries.has_outcome(entry):
        outcome = more_of(with_outcome(match.key, state, entries.chance_move(entry)))
        entry = entries.without_outcome(entry) | outcome << OUTCOME
    bank = state.bank
    make_entry(match, state, entry)
    if match.is_catanatrons and kind == moves.ROLL:
        _take_back_rations(match, bank, entries.outcome_of(entry))
    match.entries[match.count], match.count = entry, match.count + 1
    if kind == moves.END_TURN or match.turn_start.phase <= phases.FIRST_ROADS:
        copy_record(match.turn_start, state)
        match.turn_from = match.count


@inlined
def make_entry(match: Match, state: State, entry: int) -> None:
    if kind_of(entry) > moves.BUY_CARD:
        make(match.island, state, entries.first_move(entry), match.trail)
    if entries.has_outcome(entry):
        make(match.island, state, entries.chance_move(entry) | entries.outcome_of(entry) << 16, match.trail)


@outlined
def _take_back_rations(match: Match, bank: int, number: int) -> None:
    state = match.now
    for kind in range(KINDS):
        paid = count(bank, kind) - count(state.bank, kind)
        for seat in range(match.island.seats):
            if count(owed(match.island, state, state.players[seat], number), kind) > paid:
                pay(state, state.players[seat], paid * one(kind))


@jitable
def _note_dilemma(match: Match, entry: int, is_forced: bool) -> None:
    state, dilemma, kind = match.now, match.dilemma, kind_of(entry)
    is_same_sort = (kind == moves.DISCARD) == (dilemma.position.phase == phases.DISCARDING)
    goes_on = dilemma.is_open and dilemma.player == state.actor and is_same_sort and kind != moves.OFFER
    if is_forced and not goes_on:
        dilemma.is_open = False
        return
    if not goes_on or dilemma.script.count == MAX_PLAN:
        dilemma.number, dilemma.player, dilemma.script.count = match.count, state.actor, 0
        copy_record(dilemma.position, state)
    add_to_script(dilemma.script, entry)
    dilemma.is_open = _ENDS_DILEMMA >> kind & 1 == 0 and state.phase != phases.FIRST_ROADS


@inlined
def add_to_script(script: Script, entry: int) -> None:
    script.moves[script.count], script.count = entries.first_move(entry), script.count + 1
    if kind_of(entry) == moves.MOVE_ROBBER and entries.has_outcome(entry):
        script.moves[script.count], script.count = entries.chance_move(entry), script.count + 1
