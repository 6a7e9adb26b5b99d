"""The part of valuing a trade that doesn't depend on its price."""

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine.record import (
    BANK,
    MAX_PLAYERS,
    ByHolder,
    ByPlayer,
    Game,
    Group,
    Index,
    Indexes,
    InOffer,
    Offer,
    Square,
)
from boardmath.monopoly.engine.rules.deeds import interest, is_monopoly, mortgage_value
from boardmath.monopoly.engine.scratch import scratch


class Appraisal:
    """What one player has worked out about a trade's deeds. It holds at any price."""

    moment: int
    count: int
    deeds: InOffer[int]
    takers: InOffer[int]
    group_count: int
    groups: InOffer[Index]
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


@inlined
def suppose(game: Game, offer: Offer, change: int) -> None:
    """With 1, changes the groups' counts of holders as the trade would. With -1, changes them back."""
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        game.groups[square.group].held[square.owner] -= change
        game.groups[square.group].held[offer.takers[index]] += change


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


class Holdings:
    """A player's deeds in brief, so that valuing a trade takes no longer on a larger board."""

    version: int
    ept: float
    """Of the deeds outside full color groups, each taken as an average one of its group."""
    loans: float
    """What mortgaging all of those would raise."""
    count: int
    groups: Indexes
    """The full color groups, from the best return on building down."""


class Everyones:
    holdings: ByPlayer[Holdings]


_everyones = scratch(Everyones)


@inlined
def holdings_of(game: Game, who: int) -> Holdings:
    holdings = _everyones(game).holdings[who]
    if holdings.version != game.estates[who].version:
        _survey(game, who, holdings)
    return holdings


@outlined
def _survey(game: Game, who: int, holdings: Holdings) -> None:
    ept, loans, count = 0.0, 0.0, 0
    for index in range(game.group_count):
        more_ept, more_loans = _loose_share(game, game.groups[index], who)
        ept, loans = ept + more_ept, loans + more_loans
    for rank in range(game.color_count if game.players[who].groups else 0):
        holdings.groups[count] = game.ranked[rank]
        count += is_monopoly(game.groups[game.ranked[rank]], who)
    holdings.version = game.estates[who].version
    holdings.ept, holdings.loans, holdings.count = ept, loans, count


@jitable
def _loose_share(game: Game, group: Group, who: int) -> tuple[float, float]:
    loose = group.held[who] * (not is_monopoly(group, who))
    return game.epts[group.scale + loose], loose * group.mean_price / 2


@outlined
def work_out_holdings(game: Game, who: int, offer: Offer, appraisal: Appraisal, after: Holdings) -> None:
    """Writes down what the player would hold after a trade."""
    now = holdings_of(game, who)
    ept, loans, after.count = now.ept, now.loans, 0
    for index in range(appraisal.group_count):
        old_ept, old_loans = _loose_share(game, game.groups[appraisal.groups[index]], who)
        ept, loans = ept - old_ept, loans - old_loans
    suppose(game, offer, 1)
    for index in range(now.count):
        after.groups[after.count] = now.groups[index]
        after.count += is_monopoly(game.groups[now.groups[index]], who)
    for index in range(appraisal.group_count):
        group = game.groups[appraisal.groups[index]]
        new_ept, new_loans = _loose_share(game, group, who)
        ept, loans = ept + new_ept, loans + new_loans
        if is_monopoly(group, who):
            _add_group(game, after, appraisal.groups[index])
    suppose(game, offer, -1)
    after.ept, after.loans = ept, loans


@jitable
def _add_group(game: Game, holdings: Holdings, group: int) -> None:
    index = holdings.count
    while index and game.groups[holdings.groups[index - 1]].rank > game.groups[group].rank:
        holdings.groups[index] = holdings.groups[index - 1]
        index -= 1
    holdings.groups[index], holdings.count = group, holdings.count + 1
