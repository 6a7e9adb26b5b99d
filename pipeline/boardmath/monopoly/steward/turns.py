"""Beginning a match, and playing its present turn as far as the script goes."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.noting import note_down
from boardmath.monopoly.engine.record import NOBODY, Game
from boardmath.monopoly.engine.rules.audit import audit
from boardmath.monopoly.engine.rules.business import do_business, let_everyone_build
from boardmath.monopoly.engine.rules.deeds import richest
from boardmath.monopoly.engine.rules.opening import set_out
from boardmath.monopoly.engine.rules.turn import take_turn
from boardmath.monopoly.evaluator.luck import ledger_of
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import GAME_OVER, RUNNING, TURN_OVER, Match, match_of
from boardmath.monopoly.steward.script import note_standing
from boardmath.monopoly.strategies import NAMES

_EXPERT = NAMES.index("expert")


@outlined
def begin_match(game: Game, seed: int, number: int) -> None:
    """From the start and the strategies in `Match.saved`. The dice are those of the game of that number."""
    match = match_of(game)
    _set_out(game, match, seed, number)
    match.saved.start.shuffle_seats, match.saved.start.to_move = False, game.order[0]
    copy_record(match.position, match.saved.start)
    copy_record(match.dilemma.position, match.saved.start)
    match.saved.has_begun, match.status, match.dilemma.number, match.opens_at = False, TURN_OVER, -1, -1
    match.saved.moves = match.count = match.reluctant = 0
    for me in range(game.player_count):
        ledger_of(game).luck[me] = 0.0
    _save(game, match)


@outlined
def play_turn(game: Game) -> None:
    """Once a turn is over, its script is left to be read until the next is played."""
    match, weighs_luck = match_of(game), game.weighs_luck
    if match.status == TURN_OVER:
        match.saved.moves, match.count = match.saved.moves + match.count, 0
    _restore(game, match)
    match.status, match.last_step, match.throws_again = RUNNING, -2, False
    match.cursor = match.offers_made = match.drafts_made = match.draft_count = 0
    # In an audit everyone is asked to build, whatever their strategy has said.
    game.is_stepped = game.logging = game.auditing = True
    game.has_ordinary_turns, game.weighs_luck = False, match.weighs_luck
    if match.saved.has_begun:
        seat = _next_seat(game, game.players[game.mover].seat + 1)
        game.rounds += seat == game.player_count
        me = game.order[_next_seat(game, 0) if seat == game.player_count else seat]
        take_turn(game, me)
        do_business(game, me)
    else:
        let_everyone_build(game)
    if match.status == RUNNING:
        _end_turn(game, match)
    game.is_stepped = game.logging = game.auditing = False
    game.weighs_luck = weighs_luck


@outlined
def _next_seat(game: Game, seat: int) -> int:
    while seat < game.player_count and game.players[game.order[seat]].bankrupt:
        seat += 1
    return seat


@jitable
def _end_turn(game: Game, match: Match) -> None:
    audit(game)
    is_last = _next_seat(game, game.players[game.mover].seat + 1) == game.player_count
    is_over = game.alive == 1 or (is_last and game.rounds >= match.max_rounds)
    match.status, match.winner = (GAME_OVER, richest(game)) if is_over else (TURN_OVER, NOBODY)
    match.question, match.throws_again, match.saved.has_begun = kinds.FOR_CHANCE, False, True
    note_standing(game, match)
    _save(game, match)


@outlined
def _set_out(game: Game, match: Match, seed: int, number: int) -> None:
    game.player_count, game.max_rounds, tables_of(game).experts = match.player_count, match.max_rounds, 0
    for me in range(game.player_count):
        copy_record(game.players[me], match.saved.players[me])
        tables_of(game).experts |= (game.players[me].strategy == _EXPERT) << me
    copy_record(game.start, match.saved.start)
    set_out(game, seed, number)


@outlined
def _save(game: Game, match: Match) -> None:
    saved = match.saved
    note_down(game, saved.start)
    saved.mover, saved.rounds, saved.turns = game.mover, game.rounds, game.turns
    saved.last_deal, saved.careless, saved.reluctant = game.last_deal, game.careless, match.reluctant
    for me in range(game.player_count):
        copy_record(saved.players[me], game.players[me])
        saved.order[me], saved.luck[me] = game.order[me], ledger_of(game).luck[me]
    for index in range(game.deck_count):
        deck = game.decks[index]
        copy_record(saved.decks[index], deck)
        for place in range(deck.first, deck.first + deck.count):
            saved.piles[place] = game.piles[place]


@jitable
def _restore(game: Game, match: Match) -> None:
    saved = match.saved
    _set_out(game, match, 0, 0)
    game.mover, game.rounds, game.turns = saved.mover, saved.rounds, saved.turns
    match.reluctant = saved.reluctant
    game.last_deal, game.careless, ledger_of(game).is_settled = saved.last_deal, saved.careless, False
    for me in range(game.player_count):
        copy_record(game.players[me], saved.players[me])
        game.order[me], ledger_of(game).luck[me] = saved.order[me], saved.luck[me]
    for index in range(game.deck_count):
        deck = game.decks[index]
        copy_record(deck, saved.decks[index])
        for place in range(deck.first, deck.first + deck.count):
            game.piles[place] = saved.piles[place]
