"""What happens at the end of a turn: trading, building and lifting mortgages."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.play.maths import decisions, events, record
from boardmath.monopoly.play.maths.events import note
from boardmath.monopoly.play.maths.record import BANK, HOTEL, NOWHERE, Game, Offer
from boardmath.monopoly.play.maths.rules.buildings import build, can_build, can_sell, in_stock, sell
from boardmath.monopoly.play.maths.rules.debts import pay
from boardmath.monopoly.play.maths.rules.deeds import (
    can_mortgage,
    hand_over,
    interest,
    lifting_cost,
    seated_after,
    set_mortgage,
)

HAGGLING_STEPS = 5
MAX_ACTIONS = 100_000
"""More than any board allows in one turn, unless a strategy undoes its own work."""


@outlined
def do_business(game: Game, me: int) -> None:
    """The mover may trade, and then build. So may anyone who got a deed from another player in this turn."""
    player = game.players[me]
    if not player.bankrupt and game.alive > 1 and game.rounds >= player.quiet_until:
        _trade(game, me)
    for places in range(game.player_count if game.receivers else 1):
        each = seated_after(game, me, places) if places else me
        if (each == me or game.receivers >> each & 1) and not game.players[each].bankrupt and game.alive > 1:
            _manage(game, each)
    game.receivers = 0


@jitable
def _manage(game: Game, me: int) -> None:
    player = game.players[me]
    for _ in range(MAX_ACTIONS):
        if player.cash < player.idle_below and not game.auditing:
            return
        action, subject = decisions.build(game, me)
        if action == record.DONE:
            # The terms for lifting a mortgage that has just been taken over don't last.
            player.idle_below = 0 if game.receivers >> me & 1 else subject
            return
        square = game.squares[subject]
        if action == record.BUILD and can_build(game, me, square) and square.house_cost <= player.cash:
            _buy_building(game, me, subject)
        elif action == record.MORTGAGE and can_mortgage(game, me, square):
            set_mortgage(game, subject, True)
        elif action == record.LIFT and _can_lift(game, me, subject):
            set_mortgage(game, subject, False)
        elif action == record.SELL and can_sell(game, me, square):
            sell(game, subject)
        else:
            break
    raise ValueError("a strategy tried to build or mortgage against the rules, or without end")


@jitable
def _can_lift(game: Game, me: int, position: int) -> bool:
    square = game.squares[position]
    return square.owner == me and square.mortgaged and lifting_cost(game, square) <= game.players[me].cash


@jitable
def _buy_building(game: Game, me: int, position: int) -> None:
    """If more players want one now than the bank has left, it is auctioned."""
    stock = in_stock(game, game.squares[position])
    if game.rules.auctions and stock < game.alive and _count_wishes(game, me, position) > stock:
        _auction_building(game, me)
    else:
        build(game, position, game.squares[position].house_cost)


@jitable
def _count_wishes(game: Game, me: int, position: int) -> int:
    is_hotel = game.squares[position].houses == HOTEL - 1
    game.wishes[me], count = position, 1
    for places in range(1, game.player_count):
        rival = seated_after(game, me, places)
        game.wishes[rival] = NOWHERE
        if game.players[rival].groups and game.players[rival].cash >= game.players[rival].idle_below:
            action, wish = decisions.build(game, rival)
            if action == record.BUILD and (game.squares[wish].houses == HOTEL - 1) == is_hotel:
                game.wishes[rival], count = wish, count + 1
    return count


@jitable
def _auction_building(game: Game, me: int) -> None:
    """Bids are in cash, and nobody gets a building for less than it usually costs them."""
    winner, highest, second = me, 0, 0
    for places in range(game.player_count):
        bidder = seated_after(game, me, places)
        wish = game.wishes[bidder]
        if wish != NOWHERE:
            square, cash = game.squares[wish], game.players[bidder].cash
            if not can_build(game, bidder, square) or square.house_cost > cash:
                raise ValueError("a strategy tried to build against the rules")
            limit = max(square.house_cost, min(cash, decisions.bid_for_building(game, bidder, wish)))
            note(game, events.WANTS_BUILDING, bidder, wish, limit)
            second = max(second, min(limit, highest))
            if limit > highest:
                winner, highest = bidder, limit
    position = game.wishes[winner]
    build(game, position, max(game.squares[position].house_cost, min(highest, second + 1)))


@jitable
def _trade(game: Game, me: int) -> None:
    """The mover's offers are put in order, and the first that every other party accepts is carried out."""
    game.offer_count = 0
    game.players[me].quiet_until = game.rounds + decisions.propose(game, me)
    for index in range(game.offer_count):
        offer = game.offers[index]
        parties = parties_to(game, offer)
        if not is_legal(game, offer, parties):
            raise ValueError("a strategy proposed a trade against the rules")
        if _all_accept(game, offer, parties & ~(1 << me)):
            _haggle(game, me, offer, parties)
            _carry_out(game, me, offer)
            break
    for index in range(game.offer_count):
        for each in range(BANK):
            game.offers[index].slack[each] = 0


@jitable
def _haggle(game: Game, me: int, offer: Offer, parties: int) -> None:
    """Lowers an accepted offer to the opening price if that is taken, and otherwise by bisection."""
    for each in range(game.player_count):
        cut = offer.slack[each] if each != me else 0
        for _ in range(HAGGLING_STEPS if cut > 0 else 0):
            offer.cash[each], offer.cash[me] = offer.cash[each] - cut, offer.cash[me] + cut
            if not (is_legal(game, offer, parties) and _all_accept(game, offer, parties & ~(1 << me))):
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
        parties |= (offer.cash[each] != 0) << each
    return parties


@jitable
def is_legal(game: Game, offer: Offer, parties: int) -> bool:
    """Players who are still in trade cash that they have, and deeds from groups with no buildings."""
    balance = 0
    for each in range(game.player_count):
        player = game.players[each]
        balance += offer.cash[each]
        if player.cash + offer.cash[each] < 0 or (player.bankrupt and parties >> each & 1):
            return False
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        if game.groups[square.group].houses or square.owner == offer.takers[index]:
            return False
    return balance == 0 and parties >> game.player_count == 0


@jitable
def _all_accept(game: Game, offer: Offer, parties: int) -> bool:
    for each in range(game.player_count):
        if parties >> each & 1 and not decisions.accept(game, each, offer):
            return False
    return True


@jitable
def _carry_out(game: Game, me: int, offer: Offer) -> None:
    game.trades += 1
    note(game, events.TRADE, me, 0, 0)
    for index in range(offer.count):
        note(game, events.TRADE_DEED, offer.takers[index], offer.deeds[index], 0)
    for each in range(game.player_count):
        game.players[each].cash += offer.cash[each]
        if offer.cash[each]:
            note(game, events.TRADE_CASH, each, 0, offer.cash[each])
    for index in range(offer.count):
        hand_over(game, offer.deeds[index], offer.takers[index])
    for each in range(game.player_count):
        owed = 0
        for index in range(offer.count):
            square = game.squares[offer.deeds[index]]
            owed += interest(square) if square.mortgaged and offer.takers[index] == each else 0
        if owed and game.alive > 1:
            pay(game, each, BANK, owed, events.INTEREST)
