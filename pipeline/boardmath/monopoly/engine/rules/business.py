"""What happens between two turns: trading, building and lifting mortgages."""

import numpy as np

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine import decisions, events, record
from boardmath.monopoly.engine.record import HOTEL, NOWHERE, Game, Square
from boardmath.monopoly.engine.rules.buildings import build, can_build, can_sell, in_stock, sell
from boardmath.monopoly.engine.rules.deeds import can_lift, can_mortgage, seated_after, set_mortgage
from boardmath.monopoly.engine.rules.trades import trade
from boardmath.monopoly.steward.business import ask_for_business
from boardmath.monopoly.steward.match import FOR_BUILDING_AUCTION
from boardmath.monopoly.steward.offers import draft_offers
from boardmath.monopoly.steward.questions import ask_for_bid
from boardmath.monopoly.steward.shortage import ask_for_claim, ask_for_count

MAX_ACTIONS = 100_000
"""More than any board allows in one turn, unless a strategy undoes its own work."""


@inlined
def may_do_business(game: Game, me: int) -> bool:
    """After most turns nobody has anything to do. In an audit, the game is always stirred."""
    player = game.players[np.uint64(me)]
    return game.stirred or player.cash >= player.idle_below or game.rounds >= player.quiet_until


@outlined
def do_business(game: Game, me: int) -> None:
    """The player who has just moved may trade, and then anyone may build."""
    player = game.players[me]
    if not player.bankrupt and game.alive > 1 and game.rounds >= player.quiet_until:
        if game.is_stepped:
            draft_offers(game, me)
        else:
            trade(game, me)
    let_everyone_build(game)


@inlined
def let_everyone_build(game: Game) -> None:
    """In turn order, from the player who has just moved or, in a position, from the one who is to move."""
    game.stirred = False
    first = game.mover if game.turns else game.order[0]
    for places in range(game.player_count if game.alive > 1 else 0):
        each = seated_after(game, first, places)
        player = game.players[np.uint64(each)]
        if ((player.cash >= player.idle_below) | game.auditing) & (not player.bankrupt):
            manage(game, each)
            game.stirred |= player.cash >= player.idle_below
    if game.stirred:  # most often by building that is now over
        game.stirred = False
        for each in range(game.player_count):
            player = game.players[each]
            game.stirred |= (player.cash >= player.idle_below) & (not player.bankrupt)
    game.receivers, game.stirred = 0, game.stirred | game.auditing


@outlined
def manage(game: Game, me: int) -> None:
    """Builds, sells, mortgages and lifts for as long as the player likes."""
    player = game.players[me]
    for _ in range(MAX_ACTIONS):
        if player.cash < player.idle_below and not game.auditing:
            return
        if game.is_stepped:
            action, subject = ask_for_business(game, me)
        else:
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
        elif action == record.LIFT and can_lift(game, me, square):
            set_mortgage(game, subject, False)
        elif action == record.SELL and can_sell(game, me, square):
            sell(game, subject)
        else:
            break
    raise ValueError("a strategy tried to build or mortgage against the rules, or without end")


@jitable
def _buy_building(game: Game, me: int, position: int) -> None:
    """If two or more players want more among them than the bank has, it is auctioned."""
    square = game.squares[position]
    may_auction = game.rules.auctions and not game.is_question
    if may_auction and _has_rival_buyers(game, me, position) and _is_shortage(game, me, square):
        _auction_building(game, me)
    else:
        build(game, position, square.house_cost)


@jitable
def _has_rival_buyers(game: Game, me: int, position: int) -> bool:
    """Notes where each player whose next step is the same kind of building would put it."""
    is_hotel, found = game.squares[position].houses == HOTEL - 1, False
    game.wishes[me] = position
    for places in range(1, game.player_count):
        rival = seated_after(game, me, places)
        game.wishes[rival] = NOWHERE
        if (game.players[rival].groups > 0) & (game.players[rival].cash >= game.players[rival].idle_below):
            action, wish = decisions.build(game, rival)
            if action == record.BUILD and (game.squares[wish].houses == HOTEL - 1) == is_hotel:
                game.wishes[rival] = wish
            if game.is_stepped:
                game.wishes[rival] = ask_for_claim(game, rival, is_hotel, game.wishes[rival])
            found |= game.wishes[rival] != NOWHERE
    return found


@outlined
def _is_shortage(game: Game, me: int, square: Square) -> bool:
    is_hotel, wanted = square.houses == HOTEL - 1, 0
    for places in range(game.player_count):
        each = seated_after(game, me, places)
        if game.wishes[each] != NOWHERE:
            count = max(1, decisions.buildings_wanted(game, each, is_hotel))
            if game.is_stepped:
                count = ask_for_count(game, each, is_hotel, count)
            events.note(game, events.WANTS_SO_MANY, each, int(is_hotel), count)
            wanted += count
    return wanted > in_stock(game, square)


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
            if game.is_stepped:
                limit = ask_for_bid(game, FOR_BUILDING_AUCTION, bidder, wish, square.house_cost, cash, limit)
            events.note(game, events.WANTS_BUILDING, bidder, wish, limit)
            second = max(second, min(limit, highest))
            if limit > highest:
                winner, highest = bidder, limit
    position = game.wishes[winner]
    build(game, position, max(game.squares[position].house_cost, min(highest, second + 1)))
