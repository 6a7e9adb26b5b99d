"""Answering a question from the turn's script, or else leaving it open."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.noting import note_down
from boardmath.monopoly.engine.record import BANK, Event, Game, Start
from boardmath.monopoly.engine.rules.deeds import seated_after
from boardmath.monopoly.evaluator.luck import ledger_of
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import MAX_SCRIPT, MAX_STEPS, REFUSED, RUNNING, WAITING, Match, match_of


@jitable
def write(entry: Event, kind: int, me: int, subject: int, amount: int) -> None:
    entry.kind, entry.player, entry.subject, entry.amount = kind, me, subject, amount


@outlined
def pose(game: Game, question: int, me: int, subject: int, amount: int) -> bool:
    """Opens a question with an empty menu. False if an earlier one is still open."""
    match = match_of(game)
    if match.status == RUNNING:
        match.question, match.menu_count, match.may_offer = question, 0, False
        write(match.asked, 0, me, subject, amount)
    return match.status == RUNNING


@outlined
def allow(match: Match, kind: int, subject: int, amount: int) -> None:
    write(match.menu[match.menu_count], kind, int(match.asked.player), subject, amount)
    match.menu_count += 1


@outlined
def answer(game: Game, kind: int, subject: int, amount: int) -> Event:
    """Given the move that is suggested. The caller must `settle` whatever it returns."""
    match, me = match_of(game), int(match_of(game).asked.player)
    write(match.suggested, kind, me, subject, amount)
    if match.cursor == match.count:
        if match.count == MAX_SCRIPT:
            raise ValueError("a turn has more moves than can be recorded")
        if not (match.is_live if match.question == kinds.FOR_CHANCE else match.autopilot >> me & 1 == 1):
            match.status = WAITING
            note_standing(game, match)
            return match.suggested
        if kind == kinds.OFFER:
            copy_record(match.offers[match.offers_made], match.offers[subject])
            subject = match.offers_made
        write(match.script[match.count], kind, me, subject, amount)
        match.count += 1
    return match.script[match.cursor]


@outlined
def is_listed(match: Match, entry: Event) -> bool:
    found = False
    for each in range(match.menu_count):
        found |= is_same(match.menu[each], entry)
    return found


@jitable
def is_same(one: Event, other: Event) -> bool:
    return one.kind == other.kind and one.subject == other.subject


@outlined
def settle(game: Game, entry: Event, is_legal: bool) -> bool:
    """Whether the entry stands."""
    match = match_of(game)
    if match.status == RUNNING and not (is_legal and entry.player == match.asked.player):
        match.status = REFUSED
    if match.status == RUNNING:
        if kinds.FOR_CHANCE < match.question < kinds.FOR_MOVE:
            _note_dilemma(game, match, entry)
        elif kinds.FOR_CLAIM <= match.question <= kinds.FOR_COUNT and match.last_step == match.cursor - 1:
            match.last_step = match.cursor  # the building that they interrupt is still one decision
        match.cursor += 1
    return match.status == RUNNING


@outlined
def choice(game: Game, kind: int, subject: int, amount: int) -> Event:
    """For a question whose answers are all on its menu."""
    match, entry = match_of(game), answer(game, kind, subject, amount)
    return entry if settle(game, entry, is_listed(match, entry)) else match.suggested


@outlined
def note_standing(game: Game, match: Match) -> None:
    _note_position(game, match, match.position)
    match.told = game.event_count
    for me in range(game.player_count):
        match.luck[me] = ledger_of(game).luck[me]


@outlined
def _note_position(game: Game, match: Match, position: Start) -> None:
    note_down(game, position)
    for place in range(game.deed_count):
        deed, owner = game.deeds[place], game.squares[game.deeds[place]].owner
        if owner != BANK and game.players[owner].bankrupt:  # and is still to be auctioned
            position.owners[deed], position.mortgaged[deed] = BANK, False
    is_next = match.throws_again and not game.players[game.mover].in_jail
    places = 0 if is_next or match.question == kinds.FOR_JAIL else 1
    while game.players[seated_after(game, game.mover, places)].bankrupt:
        places += 1
    position.to_move = seated_after(game, game.mover, places)


@jitable
def _note_dilemma(game: Game, match: Match, entry: Event) -> None:
    """A run of dealings with the bank is one decision."""
    dilemma, number, me = match.dilemma, match.saved.moves + match.cursor, int(entry.player)
    script, is_debt = dilemma.script, match.question == kinds.FOR_CASH
    goes_on = match.last_step == match.cursor - 1 and entry.kind <= kinds.DONE and me == dilemma.player
    goes_on &= is_debt == (dilemma.position.cash[me] < 0) and script.count < MAX_STEPS
    if not goes_on or number == match.opens_at:
        dilemma.number, dilemma.player, script.count, script.reluctant = number, me, 0, match.reluctant
        dilemma.may_offer = match.question == kinds.FOR_BUSINESS and me == game.mover and game.turns > 0
        _note_position(game, match, dilemma.position)
        if is_debt:
            dilemma.position.cash[me] -= match.asked.amount
        if is_debt and match.asked.subject < BANK:
            dilemma.position.cash[match.asked.subject] += match.asked.amount
        if kinds.OFFER <= entry.kind <= kinds.DECLINE:
            place = entry.subject if entry.kind == kinds.OFFER else match.asked.subject
            copy_record(script.offer, match.offers[place])
    copy_record(script.each[script.count], entry)
    script.count, dilemma.last = script.count + 1, number
    if entry.kind < kinds.DONE:
        match.last_step = match.cursor
