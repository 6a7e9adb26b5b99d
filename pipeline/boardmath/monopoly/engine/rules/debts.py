"""Paying, raising money and going bankrupt."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions, events
from boardmath.monopoly.engine.record import BANK, MAX_DEBTS, MORTGAGE, NOBODY, POT, SELL, Game
from boardmath.monopoly.engine.rules import buildings, decks, deeds
from boardmath.monopoly.steward.match import FOR_AUCTION
from boardmath.monopoly.steward.questions import ask_for_bid, ask_to_buy, ask_to_raise


@jitable
def pay(game: Game, me: int, creditor: int, amount: int, reason: int) -> None:
    """Pays in full, or goes bankrupt."""
    if game.players[me].cash >= amount or (not game.is_followed and raise_cash(game, me, amount, creditor)):
        deeds.transfer(game, me, creditor, amount, reason)
    elif game.is_followed:
        _leave_unpaid(game, me, creditor, amount, reason)
    else:
        go_bankrupt(game, me, creditor)


@outlined
def _leave_unpaid(game: Game, me: int, creditor: int, amount: int, reason: int) -> None:
    game.unpaid.count = min(MAX_DEBTS, game.unpaid.count + 1)
    debt = game.unpaid.each[game.unpaid.count - 1]
    debt.debtor, debt.creditor, debt.amount, debt.reason = me, creditor, amount, reason


@jitable
def pay_penalty(game: Game, me: int, amount: int, reason: int) -> None:
    """Taxes, fines and what cards charge."""
    pay(game, me, POT if game.rules.free_parking_jackpot else BANK, amount, reason)


@outlined
def raise_cash(game: Game, me: int, amount: int, creditor: int) -> bool:
    """Sells and mortgages until the player has the amount. Does nothing if that can't be done."""
    if game.players[me].cash < amount and (game.rules.junior or deeds.raisable(game, me) < amount):
        return False
    while game.players[me].cash < amount:
        action, position = decisions.raise_cash(game, me)
        if game.is_stepped:
            action, position = ask_to_raise(game, me, creditor, amount, action, int(position))
        if action == MORTGAGE and deeds.can_mortgage(game, me, game.squares[position]):
            deeds.set_mortgage(game, position, True)
        elif action == SELL and buildings.can_sell(game, me, game.squares[position]):
            buildings.sell(game, position)
        else:
            raise ValueError("a strategy tried to raise cash against the rules")
    return True


@outlined
def go_bankrupt(game: Game, me: int, creditor: int) -> None:
    """A player who takes over mortgages owes their interest at once, and may be ruined by it in turn."""
    while True:
        owed = _surrender(game, me, creditor)
        if game.rules.junior and game.alive > 1:
            me, creditor = _poorest(game), BANK  # the game is over, so all but the richest go out
            continue
        if owed == 0 or game.alive == 1:
            return
        if raise_cash(game, creditor, owed, BANK):
            deeds.transfer(game, creditor, BANK, owed, events.INTEREST)
            return
        me, creditor = creditor, BANK


@jitable
def _poorest(game: Game) -> int:
    """In cash, between equals in net worth, and then the earlier seat."""
    poorest, least = NOBODY, (0, 0)
    for seat in range(game.player_count):
        each = game.order[seat]
        means = (game.players[each].cash, deeds.net_worth(game, each))
        if not game.players[each].bankrupt and (poorest == NOBODY or means < least):
            poorest, least = each, means
    return poorest


@jitable
def _surrender(game: Game, me: int, creditor: int) -> int:
    """Hands over everything, with buildings sold at half. Returns the interest that the creditor owes."""
    player, heir = game.players[me], min(creditor, BANK)
    events.note(game, events.BANKRUPT, me, creditor, 0)
    player.bankrupt, player.bankrupt_in, player.in_jail = True, game.rounds, False
    game.alive -= 1
    game.changes += 1
    game.stirred = True  # so that the end of the game is noticed
    game.estates[me].is_current = game.estates[heir].is_current = False
    for position in range(game.square_count if player.groups else 0):
        square = game.squares[position]
        if (square.owner == me) & (square.houses > 0):
            buildings.sell_down_to(game, position, 0)
    deeds.transfer(game, me, creditor, player.cash, events.ESTATE)
    while player.jail_cards:
        decks.pass_jail_card(game, me, heir)
    owed = 0
    for position in range(game.square_count):
        square = game.squares[position]
        if square.owner == me:
            deeds.hand_over(game, position, heir)
            owed += deeds.interest(square) if square.mortgaged else 0
            if heir == BANK and game.alive > 1 and not game.is_followed:
                auction(game, position, NOBODY, 0)
    return owed


@outlined
def offer_deed(game: Game, me: int, position: int) -> None:
    """The player who lands on an unowned deed may buy it. If they don't, it is auctioned."""
    wanted: bool = game.rules.junior or decisions.buy(game, me, position)
    sell_deed(game, me, position, ask_to_buy(game, me, position, wanted) if game.is_stepped else wanted)


@jitable
def sell_deed(game: Game, me: int, position: int, wanted: bool) -> None:
    price = game.squares[position].price
    events.note(game, events.CHOSE_TO_BUY, me, position, int(wanted))
    if wanted and (game.players[me].cash >= price or raise_cash(game, me, price, BANK)):
        deeds.transfer(game, me, BANK, price, events.PRICE)
        deeds.hand_over(game, position, me)
    elif game.rules.junior:
        go_bankrupt(game, me, BANK)
    else:
        auction(game, position, NOBODY, 0)


@jitable
def auction(game: Game, position: int, known: int, known_limit: int) -> None:
    """Open bidding in steps of 1: the highest limit wins, for just over the second highest.

    `known` is a bidder whose limit is given, or NOBODY.
    """
    if game.rules.junior or not game.rules.auctions:
        return
    winner, highest, second = NOBODY, 0, 0
    for places in range(game.player_count):
        bidder = deeds.seated_after(game, game.mover, places)
        if not game.players[bidder].bankrupt:
            limit = known_limit if bidder == known else int(decisions.bid(game, bidder, position))
            if game.is_stepped:
                most = deeds.raisable(game, bidder)
                limit = ask_for_bid(game, FOR_AUCTION, bidder, position, 0, most, limit)
            events.note(game, events.BID, bidder, position, limit)
            if limit > game.players[bidder].cash:
                limit = min(limit, deeds.raisable(game, bidder))
            second = max(second, min(limit, highest))
            if limit > highest:
                winner, highest = bidder, limit
    if winner != NOBODY:
        price = min(highest, second + 1)
        raise_cash(game, winner, price, BANK)
        deeds.transfer(game, winner, BANK, price, events.PRICE)
        deeds.hand_over(game, position, winner)
