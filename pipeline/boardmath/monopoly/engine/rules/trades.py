"""Trades: putting offers, haggling over them and carrying them out."""

import numpy as np

from boardmath.core.compiled import jitable, outlined
from boardmath.core.streams import below, mix
from boardmath.monopoly.engine import decisions, events
from boardmath.monopoly.engine.record import BANK, NOBODY, Game, Offer
from boardmath.monopoly.engine.rules import debts, decks, deeds
from boardmath.monopoly.evaluator.luck import mark_table
from boardmath.monopoly.evaluator.repute import size_up

HAGGLING_STEPS = 5


@jitable
def trade(game: Game, me: int) -> None:
    agreed = bargain(game, me)
    if agreed != NOBODY:
        strike(game, me, game.offers[agreed])
    clear_offers(game)


@outlined
def bargain(game: Game, me: int) -> int:
    """The mover's offers are put in order. Returns the first that every other party accepts, or NOBODY."""
    game.offer_count = 0
    game.players[me].quiet_until = game.rounds + decisions.propose(game, me)
    for index in range(game.offer_count):
        offer = game.offers[index]
        parties = parties_to(game, offer)
        if not is_legal(game, offer, parties):
            raise ValueError("a strategy proposed a trade against the rules")
        if _is_refused(game, offer):
            continue
        size_up(game, offer, 1 << me)
        if all_accept(game, offer, parties & ~(1 << me)):
            _haggle(game, me, offer, parties)
            return index
    return NOBODY


@outlined
def strike(game: Game, me: int, offer: Offer) -> None:
    size_up(game, offer, parties_to(game, offer))
    carry_out(game, me, offer)
    if game.weighs_luck:
        mark_table(game)


@jitable
def clear_offers(game: Game) -> None:
    """A strategy writes these only where it uses them."""
    for index in range(game.offer_count):
        for each in range(BANK):
            game.offers[index].slack[each] = game.offers[index].jail_cards[each] = 0


@jitable
def _is_refused(game: Game, offer: Offer) -> bool:
    for each in range(game.refused.count if game.rounds <= game.refused_until else 0):
        refused, whole = game.refused.keys[each], 0
        for index in range(offer.count):
            position, taker = offer.deeds[index], offer.takers[index]
            whole += transfer_key(position, taker)
            if refused == -transfer_key(int(game.squares[position].group), taker):
                return True
        if refused == whole:
            return True
    return False


@jitable
def transfer_key(position: int, taker: int) -> int:
    return 1 + below(mix(np.uint64(1 + position * BANK + taker)), 2**32 - 1)


@jitable
def _haggle(game: Game, me: int, offer: Offer, parties: int) -> None:
    """Lowers an accepted offer to the opening price if that is taken, and otherwise by bisection."""
    for each in range(game.player_count):
        cut = offer.slack[each] if each != me else 0
        for _ in range(HAGGLING_STEPS if cut > 0 else 0):
            offer.cash[each], offer.cash[me] = offer.cash[each] - cut, offer.cash[me] + cut
            if not (is_legal(game, offer, parties) and all_accept(game, offer, parties & ~(1 << me))):
                offer.cash[each], offer.cash[me] = offer.cash[each] + cut, offer.cash[me] - cut
            elif cut == offer.slack[each]:
                break
            cut //= 2


@jitable
def parties_to(game: Game, offer: Offer) -> int:
    """A bit for each player who gives or gets something."""
    parties = 0
    for index in range(offer.count):
        parties |= 1 << offer.takers[index] | 1 << game.squares[offer.deeds[index]].owner
    for each in range(game.player_count):
        parties |= ((offer.cash[each] | offer.jail_cards[each]) != 0) << each
    return parties


@jitable
def is_legal(game: Game, offer: Offer, parties: int) -> bool:
    """Players who are still in trade cash and jail cards that they have, and deeds from unbuilt groups."""
    balance = cards = 0
    for each in range(game.player_count):
        player = game.players[each]
        balance, cards = balance + offer.cash[each], cards + offer.jail_cards[each]
        is_short = (player.cash + offer.cash[each] < 0) | (player.jail_cards + offer.jail_cards[each] < 0)
        if is_short or (player.bankrupt and parties >> each & 1):
            return False
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        if game.groups[square.group].houses or square.owner == offer.takers[index]:
            return False
    return balance == cards == 0 and parties >> game.player_count == 0


@jitable
def all_accept(game: Game, offer: Offer, parties: int) -> bool:
    for each in range(game.player_count):
        if parties >> each & 1 and not decisions.accept(game, each, offer):
            return False
    return True


@outlined
def carry_out(game: Game, me: int, offer: Offer) -> None:
    game.trades += 1
    events.note(game, events.TRADE, me, 0, 0)
    for index in range(offer.count):
        events.note(game, events.TRADE_DEED, offer.takers[index], offer.deeds[index], 0)
    for each in range(game.player_count):
        game.players[each].cash += offer.cash[each]
        if offer.cash[each]:
            events.note(game, events.TRADE_CASH, each, 0, offer.cash[each])
    _pass_jail_cards(game, offer)
    for index in range(offer.count):
        deeds.hand_over(game, offer.deeds[index], offer.takers[index])
    for places in range(game.player_count):
        each = deeds.seated_after(game, me, places)
        owed = deeds.interest_due(game, offer, each)
        if owed and game.alive > 1:
            debts.pay(game, each, BANK, owed, events.INTEREST)


@jitable
def _pass_jail_cards(game: Game, offer: Offer) -> None:
    """Givers and takers are matched in the players' order."""
    giver = given = 0
    for each in range(game.player_count):
        if offer.jail_cards[each]:
            events.note(game, events.TRADE_JAIL_CARDS, each, 0, offer.jail_cards[each])
        for _ in range(offer.jail_cards[each]):
            while given >= -offer.jail_cards[giver]:
                giver, given = giver + 1, 0
            decks.pass_jail_card(game, giver, each)
            given += 1
