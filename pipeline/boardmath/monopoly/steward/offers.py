"""Offers: those that a strategy has in mind, those on the menu, and putting one to the other parties."""

from boardmath.core.bits import bits_in, clear_record, copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions
from boardmath.monopoly.engine.record import MAX_OFFER_DEEDS, NOBODY, NOWHERE, Game, Group, Offer
from boardmath.monopoly.engine.rules import trades
from boardmath.monopoly.engine.rules.deeds import places_of, seated_after
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import DRAFTS, MOST_DRAFTS, MOST_ON_MENU, ON_MENU, RUNNING, match_of
from boardmath.monopoly.steward.questions import yes_or_no
from boardmath.monopoly.steward.script import allow

MARKUP = 2
"""The menu offers so many times the printed price for the deeds that complete a set."""


@outlined
def draft_offers(game: Game, me: int) -> None:
    """The strategy's first few, and then the one that it would settle on with its rivals' strategies."""
    match = match_of(game)
    agreed = trades.bargain(game, me) if match.status == RUNNING else NOBODY
    for index in range(game.offer_count if match.status == RUNNING else 0):
        if index == agreed or (match.draft_count < MOST_DRAFTS - 1 and not NOBODY < agreed < index):
            copy_record(match.offers[DRAFTS + match.draft_count], game.offers[index])
            match.draft_count += 1
    trades.clear_offers(game)


@outlined
def is_legal_offer(game: Game, me: int, offer: Offer) -> bool:
    parties = trades.parties_to(game, offer)
    return parties >> me & 1 == 1 and bits_in(parties) > 1 and trades.is_legal(game, offer, parties)


@outlined
def put_offer(game: Game, me: int, place: int) -> bool:
    """Whether everyone accepts it. The trade is then made."""
    offer = match_of(game).offers[place]
    parties = trades.parties_to(game, offer)
    for places in range(1, game.player_count):
        each = seated_after(game, me, places)
        if parties >> each & 1:
            suggested: bool = decisions.accept(game, each, offer)
            if not yes_or_no(game, kinds.FOR_TRADE, each, place, kinds.ACCEPT, kinds.DECLINE, suggested):
                match_of(game).reluctant |= suggested << each
                return False
    trades.strike(game, me, offer)
    return True


@outlined
def allow_offers(game: Game, me: int) -> None:
    """For each set that is split with one rival: to buy their part, and to swap for it."""
    match, listed = match_of(game), 0
    for rank in range(game.group_count):
        group = game.groups[game.ranked[rank]]
        rival = _sharer(game, group, me)
        for swaps in range(0 if rival == NOBODY else 2):
            given = _best_return(game, group, me, rival) if swaps else NOWHERE
            if listed == MOST_ON_MENU or (swaps and given == NOWHERE):
                continue
            offer = match.offers[ON_MENU + listed]
            clear_record(offer)
            price = _add_deeds(game, offer, group, rival, me)
            price = (
                price - _add_deeds(game, offer, game.groups[given], me, rival) if swaps else MARKUP * price
            )
            offer.cash[me], offer.cash[rival] = -price, price
            if is_legal_offer(game, me, offer):
                allow(match, kinds.OFFER, ON_MENU + listed, 0)
                listed += 1


@outlined
def _sharer(game: Game, group: Group, me: int) -> int:
    for rival in range(game.player_count if group.held[me] and group.count <= MAX_OFFER_DEEDS // 2 else 0):
        if rival != me and group.held[rival] and group.held[me] + group.held[rival] == group.count:
            return rival
    return NOBODY


@jitable
def _best_return(game: Game, wanted: Group, me: int, rival: int) -> int:
    for rank in range(game.color_count):
        group = game.groups[game.ranked[rank]]
        if group.first != wanted.first and _sharer(game, group, me) == rival:
            return int(game.ranked[rank])
    return NOWHERE


@outlined
def _add_deeds(game: Game, offer: Offer, group: Group, giver: int, taker: int) -> int:
    """Returns their printed price."""
    price = 0
    for place in places_of(group):
        square = game.squares[game.deeds[place]]
        if square.owner == giver:
            offer.deeds[offer.count], offer.takers[offer.count] = game.deeds[place], taker
            offer.count, price = offer.count + 1, price + square.price
    return price
