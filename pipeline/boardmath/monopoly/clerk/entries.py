"""Entering one thing that happened. What follows from it is in the game's log."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.clerk import dealings, turns
from boardmath.monopoly.clerk import sheet as told
from boardmath.monopoly.clerk.checks import check_position
from boardmath.monopoly.clerk.sheet import Sheet, sheet_of
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.noting import note_down
from boardmath.monopoly.engine.record import BANK, NOBODY, Game
from boardmath.monopoly.engine.rules import debts, deeds, landing
from boardmath.monopoly.engine.rules.turn import buy_way_out
from boardmath.monopoly.judge.case import Case
from boardmath.monopoly.judge.lines import lay_out, make_trade


@outlined
def enter(game: Game, case: Case) -> None:
    """A trade's terms are the case's spare ones. `LOOK` changes nothing, and says what can be done."""
    sheet, position = sheet_of(game), case.position
    sheet.refusal.count = 0
    check_position(game, position, sheet.refusal)
    if sheet.refusal.count:
        return
    lay_out(game, case)
    game.mover, game.logging, game.is_followed = sheet.turn.mover, True, True
    if sheet.happening == told.LOOK:
        for place in range(game.deed_count):
            dealings.describe(game, int(game.deeds[place]), sheet.deeds[game.deeds[place]])
        for me in range(game.player_count):
            sheet.raisable[me] = deeds.raisable(game, me)
    elif sheet.happening <= told.END_TURN:
        _follow_turn(game, sheet)
    else:
        _follow_dealing(game, case, sheet)
    if sheet.happening != told.LOOK and not sheet.refusal.count:
        dealings.drop_settled(game)
        is_known = position.to_move != NOBODY or sheet.happening <= told.END_TURN
        position.to_move = turns.next_to_throw(game, sheet.turn) if is_known else NOBODY
        note_down(game, position)
    game.logging = game.is_followed = False


@jitable
def _follow_turn(game: Game, sheet: Sheet) -> None:
    turn, what, me = sheet.turn, sheet.happening, sheet.turn.mover
    at = game.players[me].at
    if what == told.THROW:
        turns.follow_throw(game, turn, sheet.subject, sheet.amount != 0)
    elif what == told.MOVE_TO:
        game.players[me].in_jail, turn.doubles = False, 0
        turns.follow_move(game, turn, (sheet.subject - at - 1) % game.square_count + 1)
    elif what == told.DRAW:
        turns.follow_card(game, turn, sheet.subject)
    elif what == told.LEAVE_JAIL:
        buy_way_out(game, me, sheet.subject != 0)
    elif what == told.PASS_GO:
        deeds.transfer(game, BANK, sheet.player, game.rules.salary, events.SALARY)
    else:
        turn.waits_for, turn.doubles = told.NOTHING, turn.doubles * (what != told.END_TURN)
        if what == told.SELL_DEED:
            dealings.follow_sale(game, sheet, at)
        elif what == told.CHOOSE_TAX:
            debts.pay_penalty(game, me, landing.tax(game, me, sheet.subject != 0), events.TAX)
        elif what == told.GO_TO_JAIL:
            landing.go_to_jail(game, me)


@jitable
def _follow_dealing(game: Game, case: Case, sheet: Sheet) -> None:
    what = sheet.happening
    if what == told.PAY and sheet.player == BANK:
        deeds.transfer(game, BANK, sheet.subject, sheet.amount, events.CARD_MONEY)
    elif what == told.PAY:
        debts.pay(game, sheet.player, sheet.subject, sheet.amount, events.CARD_MONEY)
    elif what in (told.SETTLE, told.WAIVE):
        dealings.settle_debt(game, sheet)
    elif what == told.GO_BANKRUPT:
        debts.go_bankrupt(game, sheet.player, sheet.subject)
    elif what == told.TRADE:
        dealings.check_trade(game, case, case.terms, sheet.refusal)
        if not sheet.refusal.count:
            make_trade(game, case.terms)
    elif what <= told.LIFT:
        dealings.follow_banking(game, sheet)
    elif what == told.SET_OWNER:
        dealings.set_owner(game, sheet.subject, sheet.player, sheet.refusal)
    else:
        dealings.set_level(game, sheet.subject, sheet.amount)
    if sheet.turn.waits_for == told.A_BUYER and game.squares[game.players[sheet.turn.mover].at].owner != BANK:
        sheet.turn.waits_for = told.NOTHING
