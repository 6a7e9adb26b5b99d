"""What the judge does next. Each matter's function is called again after each hearing that it opens."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import BANK, LEAVE, NOBODY, STAY, Game
from boardmath.monopoly.judge import case as kinds
from boardmath.monopoly.judge.case import AIM, LONG_FROM, ROUNDS, Case
from boardmath.monopoly.judge.exchanges import list_exchanges
from boardmath.monopoly.judge.lines import plain_line
from boardmath.monopoly.judge.losses import weigh_loss
from boardmath.monopoly.judge.moves import weigh_moves
from boardmath.monopoly.judge.offers import weigh_offers
from boardmath.monopoly.judge.sales import list_bids, read_bid
from boardmath.monopoly.judge.scripts import settled_line
from boardmath.monopoly.judge.trades import swap_plan, weigh_price, weigh_trades
from boardmath.play.judge.choices import add_moves
from boardmath.play.judge.docket import FRESH, PRICING
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import (
    hear,
    insist_on,
    next_batch,
    weigh_chances,
)
from boardmath.play.judge.losses import glance

CHANCES_LONG_FROM = 130
_PRICED = (kinds.PRICES, kinds.PRICES_AFTER_PLAN)


@outlined
def deliberate(game: Game, case: Case) -> int:
    """Returns the trials that are to be played next, or 0 when all that was asked is settled."""
    docket = case.docket
    while True:
        trials = next_batch(docket)
        if trials:
            return trials
        if _weigh(game, case):
            docket.step += 1
        elif not (docket.goes_on and _next_matter(game, case)):
            return 0


@jitable
def _weigh(game: Game, case: Case) -> bool:
    """Whether it has opened a hearing."""
    matter, subject = case.docket.matter, case.docket.subject
    if matter == kinds.CHANCES:
        return _weigh_chances(game, case)
    if matter in (kinds.TRADES, kinds.TRADES_AFTER_PLAN) or matter in _PRICED:
        return _weigh_stated(game, case, matter in _PRICED, int(matter >= kinds.TRADES_AFTER_PLAN))
    if matter == kinds.MOVES:
        return weigh_moves(game, case, subject)
    if matter == kinds.BIDS:
        return _weigh_bids(game, case)
    if matter == kinds.OFFERS:
        return weigh_offers(game, case)
    if matter == kinds.COMPARE:
        return _compare(game, case)
    if matter == kinds.JAIL:
        return _weigh_jail(game, case, subject)
    if matter == kinds.LOSS:
        return weigh_loss(game, case)
    if matter == kinds.GLANCE:
        settled_line(game, case)
        return glance(case.docket)
    list_exchanges(game, case)
    return False


@jitable
def _next_matter(game: Game, case: Case) -> bool:
    docket, docket.step = case.docket, 0
    if docket.matter in _PRICED and docket.subject + 1 < case.trade_count * game.player_count:
        docket.subject += 1
        return True
    docket.matter += 1
    docket.subject = 0 if docket.matter in _PRICED else case.advised
    return docket.matter < kinds.OFFERS + case.searches


@outlined
def _weigh_chances(game: Game, case: Case) -> bool:
    plain_line(game, case, 0)
    if weigh_chances(case.docket, ROUNDS, CHANCES_LONG_FROM, AIM):
        return True
    case.advised = case.position.to_move if case.player == NOBODY else case.player
    case.advised = case.docket.favorite if case.advised == NOBODY else case.advised
    return False


@outlined
def _weigh_stated(game: Game, case: Case, is_priced: bool, stage: int) -> bool:
    if stage == kinds.AFTER_PLAN:
        swap_plan(game, case)
    is_opened = weigh_price(game, case, stage) if is_priced else weigh_trades(game, case, stage)
    if stage == kinds.AFTER_PLAN:
        swap_plan(game, case)
    return is_opened


@outlined
def _weigh_bids(game: Game, case: Case) -> bool:
    """`subject` counts through the deeds and the players.

    A small change in cash can tip how experts play, by more than a deed is worth. So no round is played.
    """
    docket, count = case.docket, game.player_count
    if docket.step:
        case.bids[game.deeds[docket.subject // count]].by_player[docket.subject % count] = read_bid(case)
    for each in range(docket.subject + 1 if docket.step else 0, game.deed_count * count):
        position, me = int(game.deeds[each // count]), each % count
        is_asked = (case.player == NOBODY or case.player == me) and not case.position.bankrupt[me]
        if is_asked and case.position.owners[position] == BANK:
            docket.subject = each
            list_bids(game, case, me, position)
            hear(docket, 0, PRICING, 0.0, 0, 0)
            return True
    return False


@outlined
def _compare(game: Game, case: Case) -> bool:
    """Lines that the caller has filled in, each against the position. `subject` has a bit for each player
    whose margins are to be within the docket's precision."""
    docket = case.docket
    for each in range(case.compared + 1):
        if docket.step == 0:
            copy_record(game.start, case.lines[each].start if each else case.position)
            copy_record(plain_line(game, case, each).start, game.start)
        elif each:
            keep_possible(docket, docket.hearing.found[each])
    if docket.step:
        return False
    add_moves(docket, 0, case.compared + 1)
    hear(docket, 0, FRESH, case.compare_effort, case.compare_rounds, LONG_FROM)
    if docket.subject:
        insist_on(docket, docket.subject, docket.precision)
    return True


@outlined
def _weigh_jail(game: Game, case: Case, me: int) -> bool:
    """Leaving against staying, and nothing else."""
    if case.docket.step:
        return False
    for leaves in range(2):
        line = plain_line(game, case, leaves)
        line.builder, line.move.jail = me, LEAVE if leaves else STAY
    add_moves(case.docket, 0, 2)
    hear(case.docket, 0, FRESH, case.compare_effort, case.compare_rounds, LONG_FROM)
    return True
