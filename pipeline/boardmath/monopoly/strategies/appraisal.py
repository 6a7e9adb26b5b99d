"""The part of valuing a trade that doesn't depend on its price."""

from typing import Annotated

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine.record import (
    BANK,
    MAX_OFFER_DEEDS,
    MAX_PLAYERS,
    ByHolder,
    ByPlayer,
    Game,
    Index,
    Offer,
    Square,
)
from boardmath.monopoly.engine.rules.deeds import interest, mortgage_value
from boardmath.monopoly.engine.scratch import scratch


class Appraisal:
    """What one player has worked out about a trade's deeds. It holds at any price."""

    moment: int
    count: int
    deeds: Annotated[list[int], MAX_OFFER_DEEDS]
    takers: Annotated[list[int], MAX_OFFER_DEEDS]
    group_count: int
    groups: Annotated[list[Index], MAX_OFFER_DEEDS]
    buyers: int
    """A bit for each player who gets a deed."""
    prices: ByHolder[int]
    """The change in deeds, at printed prices."""
    debts: ByHolder[int]
    """The change in what is owed on them, interest included."""
    jail_card: int
    """What one is worth: half the fine, as it may never be used."""
    valued: int
    """A bit for each player whom the strategy has valued, in `gains` or in its own scratch space."""
    gains: ByPlayer[float]


_last_appraisal = scratch(Appraisal)


@inlined
def appraise(game: Game, me: int, offer: Offer) -> Appraisal:
    """Haggling asks about the same deeds at many prices, so the last appraisal is kept while it holds."""
    appraisal = _last_appraisal(game)
    holds = (appraisal.moment == game.changes * MAX_PLAYERS + me) & (appraisal.count == offer.count)
    for index in range(offer.count if holds else 0):
        holds &= appraisal.deeds[index] == offer.deeds[index]
        holds &= appraisal.takers[index] == offer.takers[index]
    if not holds:
        _appraise_afresh(game, offer, appraisal)
        appraisal.moment = game.changes * MAX_PLAYERS + me
    return appraisal


@outlined
def _appraise_afresh(game: Game, offer: Offer, appraisal: Appraisal) -> None:
    appraisal.count, appraisal.group_count, appraisal.buyers, appraisal.valued = offer.count, 0, 0, 0
    appraisal.jail_card = game.rules.jail_fine // 2
    for each in range(BANK + 1):
        appraisal.prices[each] = appraisal.debts[each] = 0
    for index in range(offer.count):
        square, taker = game.squares[offer.deeds[index]], offer.takers[index]
        appraisal.deeds[index], appraisal.takers[index] = offer.deeds[index], taker
        appraisal.buyers |= 1 << taker
        for who, change in ((taker, 1), (square.owner, -1)):
            appraisal.prices[who] += change * square.price
            appraisal.debts[who] += change * owed_on(square)
        is_new = True
        for earlier in range(appraisal.group_count):
            is_new &= appraisal.groups[earlier] != square.group
        appraisal.groups[appraisal.group_count] = square.group
        appraisal.group_count += is_new


@jitable
def is_unvalued(appraisal: Appraisal, who: int) -> bool:
    """True only the first time that it is asked of a player: the caller must then do the valuing."""
    valued, appraisal.valued = appraisal.valued, appraisal.valued | 1 << who
    return valued != appraisal.valued


@jitable
def book_gain(appraisal: Appraisal, who: int, offer: Offer) -> int:
    cards = offer.jail_cards[who] * appraisal.jail_card
    return offer.cash[who] + cards + appraisal.prices[who] - appraisal.debts[who]


@jitable
def owed_on(square: Square) -> int:
    return square.mortgaged * (mortgage_value(square) + interest(square))
