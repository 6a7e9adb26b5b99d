"""Following a turn: its throws, and each thing that only the people at the table can tell."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.clerk import sheet as told
from boardmath.monopoly.clerk.sheet import Turn
from boardmath.monopoly.engine import events, record
from boardmath.monopoly.engine.record import BANK, Game
from boardmath.monopoly.engine.rules import debts, landing
from boardmath.monopoly.engine.rules.turn import is_one_double_too_many, serve_turn, throws_again


@outlined
def follow_throw(game: Game, turn: Turn, total: int, is_double: bool) -> None:
    me, square = turn.mover, game.squares[game.players[turn.mover].at]
    events.note(game, events.THROW, me, total, int(is_double))
    if turn.waits_for == told.A_RENT_THROW:
        rent = landing.rent_for(square, total, turn.rent_multiplier, turn.dice_multiplier)
        debts.pay(game, me, square.owner, rent, events.RENT)
        turn.waits_for = told.NOTHING
        return
    was_in_jail, turn.waits_for = game.players[me].in_jail, told.NOTHING
    turn.doubles = turn.doubles + 1 if is_double and not was_in_jail else 0
    if is_one_double_too_many(game, turn.doubles, turn.doubles > 0):
        landing.go_to_jail(game, me)
    elif not was_in_jail or serve_turn(game, me, is_double):
        follow_move(game, turn, total)


@outlined
def follow_move(game: Game, turn: Turn, steps: int) -> None:
    landing.advance(game, turn.mover, steps)
    turn.pips, turn.rent_multiplier, turn.dice_multiplier = steps, 1, landing.NO_MULTIPLIER
    turn.pips *= steps <= game.longest_throw
    _arrive(game, turn)


@outlined
def _arrive(game: Game, turn: Turn) -> None:
    me, square = turn.mover, game.squares[game.players[turn.mover].at]
    is_deed, turn.waits_for = square.kind <= record.UTILITY, told.NOTHING
    lacks_pips = landing.needs_throw(game, square, turn.dice_multiplier) or (
        square.kind == record.UTILITY and not turn.pips
    )
    if square.kind == record.DRAW:
        _wait_for_card(game, turn, square.deck)
    elif is_deed and square.owner == BANK:
        turn.waits_for = told.A_BUYER
    elif lacks_pips and landing.charges_rent(game, me, square):
        turn.waits_for = told.A_RENT_THROW
    elif square.kind == record.TAX and square.percent >= 0:
        turn.waits_for = told.A_TAX_CHOICE
    else:
        landing.obey_square(game, me, turn.pips, turn.rent_multiplier, turn.dice_multiplier)


@jitable
def _wait_for_card(game: Game, turn: Turn, deck: int) -> None:
    turn.waits_for, turn.deck = told.A_CARD if game.decks[deck].left else told.NOTHING, deck


@outlined
def follow_card(game: Game, turn: Turn, number: int) -> None:
    me, deck = turn.mover, game.decks[turn.deck]
    card, turn.waits_for = game.cards[deck.first + number], told.NOTHING
    events.note(game, events.CARD, me, turn.deck, number)
    deck.held[me] += card.action == record.JAIL_FREE
    if card.action == record.REDRAW:
        _wait_for_card(game, turn, card.target)
    elif card.action <= record.STEP:
        landing.move_by_card(game, me, card)
        turn.rent_multiplier, turn.dice_multiplier = card.rent_multiplier, card.dice_multiplier
        _arrive(game, turn)
    else:
        landing.obey_card(game, me, card)


@outlined
def next_to_throw(game: Game, turn: Turn) -> int:
    """Ends the turn if nothing is left of it. Until then, it is who will throw once all is settled."""
    me, is_out = turn.mover, game.players[turn.mover].bankrupt
    if turn.waits_for == told.A_THROW and not is_out:
        return me
    is_over = (turn.waits_for == told.NOTHING and game.unpaid.count == 0) or is_out
    goes_again = throws_again(game, me, turn.doubles > 0)
    for _ in range(0 if goes_again else 2 * game.player_count):
        me = (me + 1) % game.player_count
        if game.players[me].misses_turn and is_over:
            game.players[me].misses_turn = False
            events.note(game, events.MISSED_TURN, me, 0, 0)
        elif not game.players[me].bankrupt:
            break
    if is_over:
        turn.mover, turn.waits_for, turn.doubles = me, told.A_THROW, turn.doubles * goes_again
    return me
