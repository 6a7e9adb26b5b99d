"""The matter of what a move that was played cost: the moves to set against it, and why the best is."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions
from boardmath.monopoly.engine.record import MORTGAGE, NOBODY, Game
from boardmath.monopoly.engine.rules import buildings, trades
from boardmath.monopoly.engine.rules.deeds import mortgage_value, raisable, set_mortgage
from boardmath.monopoly.engine.rules.turn import can_buy_way_out
from boardmath.monopoly.evaluator.luck import chances_between_rounds
from boardmath.monopoly.judge.case import MAX_SCRIPTS, ROUNDS, TRADE_ROUNDS, Case
from boardmath.monopoly.judge.lines import lay_out, make_trade, set_line_out
from boardmath.monopoly.judge.plans import list_plans
from boardmath.monopoly.judge.reasons import (
    explain_move,
    explain_payment,
    explain_sale,
    explain_trade,
    take_side,
)
from boardmath.monopoly.judge.scripts import (
    add_move,
    begin_script,
    is_about_trade,
    is_sound,
    scripted_line,
    terms_of,
)
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.questions import AS_ENTRY, BIDS
from boardmath.play.judge.losses import close_loss, hear_loss, open_loss

OTHER_PLANS = 3
"""Beside `expert`'s and doing nothing."""


@outlined
def weigh_loss(game: Game, case: Case) -> bool:
    docket, played = case.docket, case.scripts[0]
    if docket.step == 0:
        docket.decider, case.trade_count = case.player, 0
        if not is_sound(game, case):
            open_loss(docket, 1, 0, ROUNDS, 1.0)
            return False
        count, own = _make_lines(game, case, 2 if docket.loss.is_pair else _list_scripts(game, case))
        is_trade = is_about_trade(played) or is_about_trade(case.scripts[own])
        open_loss(docket, count, own, TRADE_ROUNDS if is_trade else ROUNDS, 1.0)
    if hear_loss(docket):
        return True
    best, kind = docket.loss.best, case.scripts[docket.loss.best].each[0].kind
    docket.loss.is_about_trade = is_about_trade(case.scripts[best]) or is_about_trade(played)
    if docket.loss.is_about_trade:
        offer = case.scripts[best if is_about_trade(case.scripts[best]) else 0].offer
        explain_trade(game, case, terms_of(case, offer), case.why)
        take_side(case.why, case.player, kind in (kinds.OFFER, kinds.ACCEPT))
    elif kinds.BUY <= kind <= kinds.BID:
        explain_sale(game, case, case.lines[best], int(played.each[0].subject), kind == kinds.BID, case.why)
    elif case.lines[best].builder == NOBODY:
        explain_payment(game, case, case.lines[best], case.lines[0], case.why)
    else:
        explain_move(game, case, case.lines[best], docket.loss.has_choice, case.why)
    set_line_out(game, case.lines[best])
    close_loss(docket, chances_between_rounds(game)[case.player] if game.alive > 1 else 1.0)
    return False


@jitable
def _make_lines(game: Game, case: Case, scripts: int) -> tuple[int, int]:
    """Drops each that comes to the same as an earlier one. Returns how many are left, and `expert`'s."""
    count = own = 0
    for index in range(scripts):
        copy_record(case.scripts[count], case.scripts[index])
        layout, twin = scripted_line(game, case, count).layout, 0
        while case.lines[twin].layout != layout:
            twin += 1
        own, count = twin if index == 1 else own, count + (twin == count)
    return count, own


@jitable
def _list_scripts(game: Game, case: Case) -> int:
    """After the one that was played comes `expert`'s."""
    me, kind, subject = case.player, int(case.scripts[0].each[0].kind), int(case.scripts[0].each[0].subject)
    lay_out(game, case)
    if kind == kinds.BID:
        begin_script(case, 1, kind, subject, min(int(decisions.bid(game, me, subject)), raisable(game, me)))
        square = game.squares[subject]
        for each in range(1, len(BIDS)):  # a deed is worth its mortgage value, so making no bid is never best
            limit = max(mortgage_value(square), int(BIDS[each] * square.price))
            begin_script(case, 1 + each, kind, subject, min(raisable(game, me), limit))
        return 1 + len(BIDS)
    if kind > kinds.OFFER:
        return _list_two_answers(game, case, kind, subject)
    return _list_raising(game, case) if game.players[me].cash < 0 else _list_business(game, case)


@outlined
def _list_two_answers(game: Game, case: Case, kind: int, subject: int) -> int:
    me = case.player
    if kind <= kinds.DECLINE:
        yes, no, likes = kinds.ACCEPT, kinds.DECLINE, decisions.accept(game, me, case.scripts[0].offer)
    elif kind <= kinds.PASS:
        game.mover = me
        yes, no, likes = kinds.BUY, kinds.PASS, decisions.buy(game, me, subject)
    elif kind <= kinds.STAY_IN_JAIL:
        game.mover = me
        yes, no, likes = kinds.LEAVE_JAIL, kinds.STAY_IN_JAIL, decisions.leave_jail(game, me)
        if not (game.players[me].in_jail and can_buy_way_out(game, me)):
            return 1
    else:
        at = game.players[me].at
        yes, no, likes = kinds.PAY_PERCENT, kinds.PAY_FLAT_TAX, decisions.pay_percent(game, me, at)
    begin_script(case, 1, yes if likes else no, subject, 0)
    begin_script(case, 2, no if likes else yes, subject, 0)
    return 3


@outlined
def _list_raising(game: Game, case: Case) -> int:
    me, script = case.player, case.scripts[1]
    script.count = 0
    while game.players[me].cash < 0:
        action, position = decisions.raise_cash(game, me)
        add_move(case, script, action + AS_ENTRY, int(position), 0)
        if action == MORTGAGE:
            set_mortgage(game, position, True)
        else:
            buildings.sell(game, position)
    return 2


@outlined
def _list_business(game: Game, case: Case) -> int:
    me, count, is_offer = case.player, 1, case.scripts[0].each[0].kind == kinds.OFFER
    if is_offer and _is_a_harmless_try(game, case):
        return 1
    if case.searches and not is_offer:  # one offer doesn't rule out another
        lay_out(game, case)
        game.mover = me
        agreed = trades.bargain(game, me)
        reluctant = case.scripts[0].reluctant & ~(1 << me)
        if agreed != NOBODY and not trades.parties_to(game, game.offers[agreed]) & reluctant:
            copy_record(begin_script(case, count, kinds.OFFER, 0, 0).offer, game.offers[agreed])
            count += 1
        trades.clear_offers(game)
    plans = list_plans(game, case, me)
    stride = max(1, (plans - 2 + OTHER_PLANS - 1) // OTHER_PLANS)
    for plan in range(1 if is_offer else plans):
        if (plan < 2 or (plans - 1 - plan) % stride == 0) and count < MAX_SCRIPTS:
            move, script, script.count = case.lines[plan].move, case.scripts[count], 0
            for step in range(move.count):
                add_move(case, script, move.steps[step].action + AS_ENTRY, int(move.steps[step].position), 0)
            add_move(case, script, kinds.DONE, 0, 0)
            count += 1
    return count


@jitable
def _is_a_harmless_try(game: Game, case: Case) -> bool:
    """An offer that experts would refuse costs nothing, unless it would hurt its maker if it were taken."""
    me, offer = case.player, case.scripts[0].offer
    game.mover = me
    if trades.all_accept(game, offer, trades.parties_to(game, offer) & ~(1 << me)):
        return False
    before = chances_between_rounds(game)[me]
    make_trade(game, terms_of(case, offer))
    return chances_between_rounds(game)[me] >= before
