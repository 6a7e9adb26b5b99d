"""The line that a script of moves leads to. Whatever it leaves open, `expert` decides."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.record import BANK, LEAVE, STAY, TAX, UTILITY, Event, Game, Offer
from boardmath.monopoly.engine.rules import buildings, debts, deeds, landing
from boardmath.monopoly.engine.rules.business import manage
from boardmath.monopoly.engine.rules.trades import is_legal, parties_to
from boardmath.monopoly.judge.case import Case, Line, Terms
from boardmath.monopoly.judge.lines import lay_out, make_trade, noted_line, refuse
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import Script
from boardmath.monopoly.steward.questions import AS_ENTRY


@jitable
def is_about_trade(script: Script) -> bool:
    return kinds.OFFER <= script.each[0].kind <= kinds.DECLINE


@outlined
def terms_of(case: Case, offer: Offer) -> Terms:
    terms, terms.count = case.terms, offer.count
    for index in range(offer.count):
        terms.deeds[index], terms.takers[index] = offer.deeds[index], offer.takers[index]
    for me in range(case.docket.players):
        terms.cash[me], terms.jail_cards[me] = offer.cash[me], offer.jail_cards[me]
    return terms


@outlined
def is_sound(game: Game, case: Case) -> bool:
    """Whether the move that was played can be judged. At a real table, people bend the rules."""
    script, me = case.scripts[0], case.player
    kind, here = script.each[0].kind, game.squares[case.position.at[me]]
    lay_out(game, case)
    if is_about_trade(script):
        parties = parties_to(game, script.offer)
        return parties >> me & 1 == 1 and is_legal(game, script.offer, parties)
    if kinds.BUY <= kind <= kinds.BID:
        square = game.squares[script.each[0].subject]
        return square.kind <= UTILITY and square.owner == BANK
    if kind in (kinds.PAY_FLAT_TAX, kinds.PAY_PERCENT):
        return here.kind == TAX and here.percent >= 0
    return kinds.BUILD <= kind <= kinds.STAY_IN_JAIL


@outlined
def scripted_line(game: Game, case: Case, index: int) -> Line:
    """An offer is taken to be accepted. The trade that was played is ruled out in every other line."""
    script, me = case.scripts[index], case.player
    kind, position, builds = script.each[0].kind, int(script.each[0].subject), False
    lay_out(game, case)
    if kind in (kinds.OFFER, kinds.ACCEPT):
        make_trade(game, terms_of(case, script.offer))
    elif kind in (kinds.BUY, kinds.PASS):
        debts.sell_deed(game, me, position, kind == kinds.BUY)
    elif kind == kinds.BID:
        debts.auction(game, position, me, script.each[0].amount)
    elif kind in (kinds.PAY_FLAT_TAX, kinds.PAY_PERCENT):
        debts.pay_penalty(game, me, landing.tax(game, me, kind == kinds.PAY_PERCENT), events.TAX)
    elif kind <= kinds.DONE:
        builds = _deal_with_bank(game, me, script)
    line = noted_line(game, case, index)
    if is_about_trade(case.scripts[0]):
        refuse(game, case, line, terms_of(case, case.scripts[0].offer))
    if builds or kind in (kinds.LEAVE_JAIL, kinds.STAY_IN_JAIL):
        line.builder, line.has_built = me, True
    if kind in (kinds.LEAVE_JAIL, kinds.STAY_IN_JAIL):
        line.move.jail = LEAVE if kind == kinds.LEAVE_JAIL else STAY
    for step in range(script.count if builds else 0):
        if script.each[step].kind != kinds.DONE:
            taken, line.move.count = line.move.steps[line.move.count], line.move.count + 1
            taken.action, taken.position = script.each[step].kind - AS_ENTRY, script.each[step].subject
    line.layout = _layout(game) + line.move.jail
    return line


@outlined
def settled_line(game: Game, case: Case) -> None:
    """The position, once any cash that is owed in it has been raised."""
    case.trade_count = 0
    lay_out(game, case)
    for me in range(game.player_count):
        debts.raise_cash(game, me, 0, BANK)
    noted_line(game, case, 0)


@jitable
def _deal_with_bank(game: Game, me: int, script: Script) -> bool:
    """False if that is to meet a debt."""
    is_debt = game.players[me].cash < 0
    for step in range(script.count):
        _take(game, me, script.each[step])
    if is_debt:
        debts.raise_cash(game, me, 0, BANK)
    elif script.each[script.count - 1].kind != kinds.DONE:
        game.is_question = True
        manage(game, me)
        game.is_question = False
    return not is_debt


@jitable
def _take(game: Game, me: int, step: Event) -> None:
    position = int(step.subject) * (kinds.BUILD <= step.kind < kinds.DONE)
    square = game.squares[position]
    if step.kind == kinds.BUILD and buildings.can_build(game, me, square):
        if square.house_cost <= game.players[me].cash:
            buildings.build(game, position, square.house_cost)
    elif step.kind == kinds.SELL and buildings.can_sell(game, me, square):
        buildings.sell(game, position)
    elif step.kind == kinds.MORTGAGE and deeds.can_mortgage(game, me, square):
        deeds.set_mortgage(game, position, True)
    elif step.kind == kinds.LIFT and deeds.can_lift(game, me, square):
        deeds.set_mortgage(game, position, False)


@jitable
def _layout(game: Game) -> int:
    """A number that two lines share if they leave the same deeds, buildings and cash."""
    layout = 0
    for place in range(game.deed_count):
        square = game.squares[game.deeds[place]]
        layout = (layout * 1_000_003 + 16 * square.owner + 2 * square.houses + square.mortgaged) % (
            2**40 - 87
        )
    for me in range(game.player_count):
        layout = (layout * 1_000_003 + 7 * game.players[me].cash + game.players[me].jail_cards) % (2**40 - 87)
    return 3 * layout


@outlined
def begin_script(case: Case, index: int, kind: int, subject: int, amount: int) -> Script:
    script = case.scripts[index]
    script.count = 0
    copy_record(script.offer, case.scripts[0].offer)
    add_move(case, script, kind, subject, amount)
    return script


@outlined
def add_move(case: Case, script: Script, kind: int, subject: int, amount: int) -> None:
    if script.count < kinds.MAX_STEPS:
        entry, script.count = script.each[script.count], script.count + 1
        entry.kind, entry.player, entry.subject, entry.amount = kind, case.player, subject, amount
