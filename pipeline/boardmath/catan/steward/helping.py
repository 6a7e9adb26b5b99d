"""What a match needs the whole engine for: setting out, a strategy's move, and the luck of an entry."""

from boardmath.catan.engine import moves
from boardmath.catan.engine.moves import kind_of, what_of
from boardmath.catan.engine.playing import choose, set_out
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.engine.state import NOBODY, STEALING
from boardmath.catan.evaluator.luck import weigh_luck
from boardmath.catan.steward import match as entries
from boardmath.catan.steward.match import NO_VICTIM, PLAYER
from boardmath.catan.steward.menu import with_rate
from boardmath.core.bits import copy_record
from boardmath.core.compiled import outlined


@outlined
def begin_match(game: Game, seed: int, number: int) -> None:
    """From `Game.start`, with any unknown cards dealt."""
    match = game.match
    set_out(game, seed, number, 0)
    copy_record(match.island, game.island)
    copy_record(match.now, game.now)
    copy_record(match.turn_start, game.now)
    match.key, match.choices, match.max_turns = game.key, game.choices, game.max_turns
    match.count = match.turn_from = 0
    match.winner, match.dilemma.number, match.dilemma.is_open = NOBODY, -1, False


@outlined
def suggest(game: Game) -> int:
    """What the first entrant would choose. It thinks through the turn again, to recall its plans."""
    match, mind, me = game.match, game.mind, game.match.now.actor
    copy_record(game.island, match.island)
    copy_record(game.now, match.turn_start)
    game.key, game.script_length, mind.plan_length, mind.offers_are_fresh = match.key, 0, 0, False
    for seat in range(match.island.seats):
        copy_record(game.seated[seat], game.entrants[0])
    game.choices = match.choices
    for each in range(match.count):
        entry = match.entries[each]
        if each >= match.turn_from:
            _recall(game, me, entry, game.choices)
        game.choices += 1 + (kind_of(entry) == moves.MOVE_ROBBER and entries.has_outcome(entry))
    move = with_rate(game.now.players[me], _chosen(game))
    if kind_of(move) == moves.MOVE_ROBBER:
        make(game.island, game.now, move, game.trail)
        move |= (what_of(_chosen(game)) if game.now.phase == STEALING else NO_VICTIM) << 16
    return move | me << PLAYER


@outlined
def _chosen(game: Game) -> int:
    return choose(game)


@outlined
def _recall(game: Game, me: int, entry: int, choices: int) -> None:
    game.now.actor = entries.player_of(entry)
    if kind_of(entry) > moves.BUY_CARD:
        _follow(game, me, entries.first_move(entry), 0)
    if entries.has_outcome(entry):
        _follow(game, me, entries.chance_move(entry), entries.outcome_of(entry))
    game.choices = choices


@outlined
def _follow(game: Game, me: int, move: int, outcome: int) -> None:
    mind, is_mine = game.mind, game.now.actor == me
    if not is_mine or _chosen(game) != move:
        mind.plan_length = 0
        mind.offers_are_fresh &= not is_mine
    mind.offers_are_fresh &= kind_of(move) == moves.OFFER or kind_of(move) == moves.DECLINE
    make(game.island, game.now, move | outcome << 16, game.trail)


@outlined
def weigh_entry(game: Game, entry: int) -> None:
    """Adds to the outcome's luck, for an entry with an outcome that is legal in `Game.now`."""
    if kind_of(entry) == moves.MOVE_ROBBER:
        make(game.island, game.now, entries.first_move(entry), game.trail)
    weigh_luck(game, entries.chance_move(entry) | entries.outcome_of(entry) << 16)
