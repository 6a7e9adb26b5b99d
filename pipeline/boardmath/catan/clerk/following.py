"""Making the moves that were made at the table, and noting the result on the sheet.

A hand that is only counted is made up of whatever the move shows it to have held, and is counted again after.
One that isn't given can pay for anything, and stays so.
"""

from boardmath.catan.clerk.ledger import UNSEEN
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.arranging import arrange
from boardmath.catan.engine.cards import KNIGHT, beyond, count, one, size
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, move_of, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.dice import call_for_discards
from boardmath.catan.engine.rules.legal import cost_of, list_moves
from boardmath.catan.engine.rules.turn import exchange, make
from boardmath.catan.engine.sheet import EXACT, NOT_GIVEN, UNSTATED, Holding
from boardmath.catan.engine.state import NOBODY, State
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.reasons import Reasons, give, phrase

_LACKS = phrase("{player}'s hand lacks {cards} for that. If the hand is wrong, correct it first")
_TOO_FEW = phrase("{player} holds only {#card}. If that count is wrong, correct it first")
_FORBIDDEN = phrase("the rules don't allow that now")
_SECOND_CARD = phrase("{player} has played a development card in this turn already")


@outlined
def follow(game: Game, refusal: Reasons) -> None:
    sheet, state = game.sheet, game.start
    sheet.turn.offer = 0
    arrange(game)
    game.ledger.untold = 0
    for seat in range(game.island.seats if state.phase > phases.FIRST_ROADS else 0):
        if sheet.holdings[seat].hand_count == NOT_GIVEN:
            game.ledger.untold |= 1 << seat
            sheet.holdings[seat].hand_count = game.unknown_cards[seat]
        state.players[seat].hand += game.unknown_cards[seat]
    for step in range(game.ledger.move_count):
        if not refusal.count:
            _make(game, state, game.ledger.moves[step], refusal)
    _note_down(game, state)


@outlined
def _show(game: Game, me: int, cards: int, refusal: Reasons) -> None:
    player = game.start.players[me]
    if game.sheet.holdings[me].hand_count >= 0:
        if size(player.hand) < size(cards) and not game.ledger.untold >> me & 1:
            give(refusal, _TOO_FEW, me, size(player.hand))
        player.hand = cards + max(0, size(player.hand) - size(cards))
    elif beyond(cards, player.hand):
        give(refusal, _LACKS, me, beyond(cards, player.hand))


@jitable
def _make(game: Game, state: State, move: int, refusal: Reasons) -> None:
    kind, what = kind_of(move), what_of(move)
    if kind == moves.ROLL and state.phase in (phases.AFTER_ROLL, phases.BETWEEN_TURNS):
        _end_turn(game, state)
    is_card = moves.PLAY_KNIGHT <= kind < moves.OFFER
    if state.phase == phases.BEFORE_ROLL and kind != moves.ROLL and not is_card:
        state.phase, state.has_rolled = phases.AFTER_ROLL, True  # nobody said what was rolled
    me, is_free = state.actor, state.phase not in (phases.AFTER_ROLL, phases.BETWEEN_TURNS)
    player, holding = state.players[me], game.sheet.holdings[me]
    if kind == moves.OFFER:
        _show(game, me, given_in(move), refusal)
        _show(game, what, asked_in(move), refusal)
        exchange(state, me, move)
        return
    if kind in (moves.ROAD, moves.SETTLEMENT, moves.CITY, moves.BUY_CARD) and not is_free:
        _show(game, me, cost_of(kind), refusal)
    elif kind == moves.BANK_TRADE:
        _show(game, me, count(player.rates, what) * one(what), refusal)
    elif kind == moves.DISCARD and what == UNSEEN:
        holding.hand_count = 0
        _discard_unseen(game, state)
        return
    elif kind == moves.STEAL and more_of(move) == UNSEEN:
        holding.hand_count = game.sheet.holdings[what].hand_count = 0
        _show(game, what, one(0), refusal)
        move = move_of(moves.STEAL, what, 0)
    elif kind == moves.STEAL:
        _show(game, what, one(more_of(move)), refusal)
    elif is_card and state.has_played_card:
        give(refusal, _SECOND_CARD, me)
    elif is_card and holding.card_count > 0:
        player.cards, holding.card_count = one(_card_of(kind)), holding.card_count - 1
    if not (refusal.count or _is_legal(game, state, move_of(kind, what, 0) if kind <= moves.STEAL else move)):
        give(refusal, _FORBIDDEN)
    if not refusal.count:
        _make_legal(game, state, move)


@jitable
def _card_of(play: int) -> int:
    return KNIGHT if play == moves.PLAY_KNIGHT else play - moves.PLAY_KNIGHT + 1


@jitable
def _is_legal(game: Game, state: State, move: int) -> bool:
    list_moves(game.island, state, game.legal)
    is_listed = False
    for each in range(game.legal.count):
        is_listed |= game.legal.each[each] == move
    return is_listed


@jitable
def _make_legal(game: Game, state: State, move: int) -> None:
    sheet, kind, me = game.sheet, kind_of(move), state.actor
    player, holding = state.players[me], sheet.holdings[me]
    is_unseen = kind == moves.BUY_CARD and (more_of(move) == UNSEEN or holding.card_count > 0)
    for seat in range(game.island.seats if kind == moves.PLAY_MONOPOLY else 0):
        if seat != me and sheet.holdings[seat].hand_count >= 0:  # nobody can tell what they hand over
            state.players[seat].hand = size(state.players[seat].hand) * one(int(what_of(move) == 0))
    if kind == moves.END_TURN:
        _end_turn(game, state)
    else:
        make(game.island, state, moves.BUY_CARD if is_unseen else move, game.trail)
    if is_unseen:
        holding.card_count, player.cards, player.fresh = max(0, holding.card_count) + size(player.cards), 0, 0
    elif moves.PLAY_KNIGHT < kind < moves.OFFER:
        sheet.played += one(_card_of(kind))
    _note_piece(holding, kind, what_of(move))
    _discard_unseen(game, state)


@outlined
def _end_turn(game: Game, state: State) -> None:
    while state.phase in (phases.AFTER_ROLL, phases.BETWEEN_TURNS):
        make(game.island, state, moves.END_TURN, game.trail)


@outlined
def _discard_unseen(game: Game, state: State) -> None:
    for seat in range(game.island.seats if state.phase == phases.DISCARDING else 0):
        if game.sheet.holdings[seat].hand_count >= 0:
            player = state.players[seat]
            player.hand, player.to_discard = size(player.hand) - player.to_discard, 0
            call_for_discards(game.island, state)


@jitable
def _note_piece(holding: Holding, kind: int, place: int) -> None:
    if kind == moves.ROAD:
        holding.roads[holding.road_count], holding.road_count = place, holding.road_count + 1
    elif kind == moves.SETTLEMENT:
        building, holding.building_count = (
            holding.buildings[holding.building_count],
            holding.building_count + 1,
        )
        building.site, building.is_city = place, False
    for each in range(holding.building_count if kind == moves.CITY else 0):
        holding.buildings[each].is_city |= holding.buildings[each].site == place


@jitable
def _note_down(game: Game, state: State) -> None:
    sheet, turn = game.sheet, game.sheet.turn
    sheet.robber, sheet.longest_road, sheet.largest_army = (
        state.robber,
        state.longest_road,
        state.largest_army,
    )
    if state.phase <= phases.FIRST_ROADS:
        return
    turn.mover, turn.rolled, turn.card_played = state.mover, state.has_rolled, state.has_played_card
    turn.move_robber = state.phase == phases.MOVING_ROBBER
    turn.free_roads = state.free_roads * (state.phase == phases.FREE_ROADS)
    turn.builder = state.actor if state.phase == phases.BETWEEN_TURNS else NOBODY
    turn.refusals, turn.trades_made = state.refusals, state.offers - state.refusals
    for seat in range(game.island.seats):
        player, holding = state.players[seat], sheet.holdings[seat]
        is_counted = holding.hand_count >= 0 and player.hand != 0
        holding.hand, holding.hand_count = player.hand, size(player.hand) if is_counted else EXACT
        holding.cards, holding.card_count = (
            player.cards,
            holding.card_count if holding.card_count > 0 else EXACT,
        )
        holding.hand_count = NOT_GIVEN if game.ledger.untold >> seat & 1 else holding.hand_count
        holding.fresh = player.fresh * (seat == state.mover)
        holding.knights, holding.to_discard = player.knights, player.to_discard
        holding.points = holding.points if holding.points == UNSTATED else player.points
