"""What the trading strategies share: drafting offers, and haggling over them."""

from collections.abc import Callable

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine.record import (
    BANK,
    MAX_OFFER_DEEDS,
    MAX_OFFERS,
    NEVER,
    NOWHERE,
    STREET,
    Game,
    Group,
    Indexes,
    Offer,
)
from boardmath.monopoly.engine.rules.deeds import places_of
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.strategies import no_trade
from boardmath.monopoly.strategies.appraisal import appraise, book_gain, owed_on
from boardmath.monopoly.strategies.caution import reserve, spending_power

Accept = Callable[[Game, int, Offer], bool]

SWAP_OPENING, PURCHASE_OPENING = -1.5, 0.5
"""What a seller is first offered over the difference in printed prices, in prices of a wanted street."""
BID_RUNGS = (1.5, 2.0, 3.0)
LARGE_BOARD = 16
"""In color groups."""
SPLIT_GROUPS_HEARD = 3


class Drafts:
    idea: Offer
    """A trade that is only being thought about."""
    split_groups: Indexes


drafts = scratch(Drafts)


@jitable
def _clear(offer: Offer) -> None:
    offer.count = 0
    for each in range(BANK + 1):
        offer.cash[each] = offer.slack[each] = 0
    for each in range(BANK):
        offer.jail_cards[each] = 0


@jitable
def _add_deed(offer: Offer, position: int, taker: int) -> None:
    offer.deeds[offer.count], offer.takers[offer.count] = position, taker
    offer.count += 1


@jitable
def keeps_reserve(game: Game, me: int, offer: Offer) -> bool:
    """Mortgages can refill the reserve, so they count toward it."""
    if offer.cash[me] >= 0:
        return True
    needed = reserve(game, me) - offer.cash[me]
    return game.players[me].cash >= needed or spending_power(game, me) >= needed


@inlined
def _add_share(game: Game, offer: Offer, group: Group, givers: int, taker: int) -> None:
    """`givers` has a bit for each player whose deeds in the group change hands."""
    for index in places_of(group):
        if givers >> game.squares[game.deeds[index]].owner & 1:
            _add_deed(offer, game.deeds[index], taker)


@jitable
def is_split(game: Game, index: int, me: int, rival: int) -> bool:
    """Whether a color group is shared between just these two, so that either could complete it."""
    if index == NOWHERE:
        return False
    group = game.groups[index]
    return group.kind == STREET and 0 < group.held[me] < group.count == group.held[me] + group.held[rival]


@jitable
def draft_exchange(game: Game, me: int, rival: int, wanted: int, given: int, offer: Offer) -> None:
    """A rival's deeds in one group for the player's in another. Either group may be NOWHERE."""
    _clear(offer)
    if wanted != NOWHERE:
        _add_share(game, offer, game.groups[wanted], 1 << rival, me)
    if given != NOWHERE:
        _add_share(game, offer, game.groups[given], 1 << me, rival)


@jitable
def draft_sale(game: Game, position: int, buyer: int, price: int) -> Offer:
    """Of a deed by the bank, as an idea."""
    sale = drafts(game).idea
    _clear(sale)
    _add_deed(sale, position, buyer)
    sale.cash[buyer] = -price
    return sale


@outlined
def _draft(game: Game, me: int, wanted: int, swappable: int, offer: Offer) -> bool:
    """All the rest of a group, from whoever holds it. In a swap, sellers get a group completed in return.

    It may be any of the first `swappable` split groups. With 0, this is a plain purchase.
    """
    group, split_groups = game.groups[wanted], drafts(game).split_groups
    _clear(offer)
    _add_share(game, offer, group, ~(1 << me), me)
    bought = offer.count
    for seller in range(game.player_count if swappable else 0):
        for index in range(swappable if (seller != me) & (group.held[seller] > 0) else 0):
            other = game.groups[split_groups[index]]
            completes = (other.held[me] + other.held[seller] == other.count) & (split_groups[index] != wanted)
            if completes and offer.count + other.held[me] <= MAX_OFFER_DEEDS:
                _add_share(game, offer, other, 1 << me, seller)
                break
    return swappable == 0 or offer.count > bought


@jitable
def _list_split_groups(game: Game, me: int) -> int:
    """Those that the player has some of, while players who will talk have the rest. Returns how many."""
    count = 0
    for rank in range(game.color_count):
        group = game.groups[game.ranked[rank]]
        drafts(game).split_groups[count] = game.ranked[rank]
        count += (group.negotiable == group.count) & (group.held[me] > 0) & (group.held[me] < group.count)
    return count


@jitable
def _could_buy(game: Game, me: int, group: Group) -> bool:
    """A quick test, before any drafting: the opening price for the rest of a group is at least this."""
    price = int(PURCHASE_OPENING * group.mean_price)
    for index in places_of(group):
        square = game.squares[game.deeds[index]]
        price += (square.owner != me) * (square.price - owed_on(square))
    return price <= game.players[me].cash


@outlined
def _name_opening_price(game: Game, me: int, group: Group, premium: float, offer: Offer) -> int:
    """Adds cash for each seller to a draft, and returns how many sellers there are."""
    sellers, appraisal = 0, appraise(game, me, offer)
    for seller in range(game.player_count):
        if seller != me and group.held[seller]:
            price = int(premium * group.mean_price) - book_gain(appraisal, seller, offer)
            offer.cash[seller] = max(price, -game.players[seller].cash)
            offer.cash[me] -= offer.cash[seller]
            sellers += 1
    return sellers


@inlined
def _sweeten(game: Game, me: int, group: Group, extra: int, offer: Offer) -> None:
    """Sets what each seller can get above the opening price."""
    for seller in range(game.player_count):
        if seller != me and group.held[seller]:
            change = extra - offer.slack[seller]
            offer.cash[seller], offer.cash[me] = offer.cash[seller] + change, offer.cash[me] - change
            offer.slack[seller] = extra


@jitable
def pause(game: Game, me: int) -> int:
    """Rounds until the next offer. The longer a deadlock has lasted, the less often it is worth asking."""
    return max(game.players[me].style.patience, (game.rounds - game.last_deal) // 2)


@jitable
def hearing(game: Game, me: int, count: int, usual: int) -> tuple[int, int]:
    """Of so many groups, the first to make offers for and how many, going round from the last to the first.

    On a large board they take turns, `usual` at a time, and a longer pause buys more of them. That keeps
    a round about as quick as on a small board. Outside a game, they are all heard.
    """
    if game.color_count <= LARGE_BOARD or game.rounds == 0:
        return 0, count
    patience = game.players[me].style.patience
    return game.rounds // patience * usual % max(1, count), usual * pause(game, me) // patience


@jitable
def is_heard(index: int, count: int, first: int, heard: int) -> bool:
    return (index - first if index >= first else index - first + count) < heard


def haggler(accept: Accept) -> Callable[[Game, int], int]:
    """A `propose` that seeks each group that it has a share in, at up to a price that it would accept."""

    @outlined
    def name_prices(game: Game, me: int, group: Group, opening: float, offer: Offer) -> bool:
        sellers = _name_opening_price(game, me, group, opening, offer)
        spare = game.players[me].cash + offer.cash[me]
        if spare < 0 or not accept(game, me, offer):
            return False
        extra = spare // sellers
        while extra:
            _sweeten(game, me, group, extra, offer)
            if accept(game, me, offer):
                return True
            extra = extra * 2 // 3 if extra * 10 > group.price else 0
        _sweeten(game, me, group, 0, offer)
        return True

    @outlined
    def propose(game: Game, me: int) -> int:
        split = _list_split_groups(game, me)
        wait = pause(game, me) if split else NEVER
        first, heard = hearing(game, me, split, SPLIT_GROUPS_HEARD)
        for index in range(split):
            wanted = drafts(game).split_groups[index]
            if game.groups[wanted].count <= MAX_OFFER_DEEDS and is_heard(index, split, first, heard):
                for swap in (True, False):
                    offer = game.offers[game.offer_count]
                    is_possible = split > 1 if swap else _could_buy(game, me, game.groups[wanted])
                    if is_possible and _draft(game, me, wanted, split * swap, offer):
                        opening = SWAP_OPENING if swap else PURCHASE_OPENING
                        game.offer_count += name_prices(game, me, game.groups[wanted], opening, offer)
                    if game.offer_count == MAX_OFFERS:
                        return wait
        return wait

    return propose


def valuer(accept: Accept) -> Callable[[Game, int, int], int]:
    """A `bid` that goes above the usual one for as long as it would accept the deed at that price."""

    @jitable
    def bid(game: Game, me: int, position: int) -> int:
        limit = no_trade.bid(game, me, position)
        group = game.groups[game.squares[position].group]
        if group.kind == STREET and group.held[me] < group.count - 1:
            return limit  # a lone street earns too little to be worth the sums
        purchase = draft_sale(game, position, me, 0)
        for rung in BID_RUNGS:
            purchase.cash[me] = -int(rung * game.squares[position].price)
            if not accept(game, me, purchase):
                break
            limit = max(limit, -purchase.cash[me])
        return limit

    return bid
