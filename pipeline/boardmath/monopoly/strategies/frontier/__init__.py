"""The strategy `frontier`: it trades and bids for the best odds, judged by every player's trajectory."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import Game, Offer
from boardmath.monopoly.strategies.bargaining import draft_sale
from boardmath.monopoly.strategies.caution import spending_power
from boardmath.monopoly.strategies.frontier.offers import propose
from boardmath.monopoly.strategies.frontier.outlook import outlooks, standing_after, standing_now

__all__ = ["accept", "bid", "propose"]


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """The N-body rule: my gain must outweigh all my rivals' gains, with my odds as the coupling."""
    bar = standing_now(game, me) * (1 + game.players[me].style.margin)
    return standing_after(game, me, offer) > bar and outlooks(game).of[me].funds >= 0


@outlined
def bid(game: Game, me: int, position: int) -> int:
    """The highest price at which it is better to get the deed than to see the keenest rival get it."""
    rival = _keenest_rival(game, me, position)
    low, high = 0, spending_power(game, me) + 1
    while high - low > 1:
        price = (low + high) // 2
        if _if_sold(game, me, position, me, price) > _if_sold(game, me, position, rival, price):
            low = price
        else:
            high = price
    return low


@jitable
def _keenest_rival(game: Game, me: int, position: int) -> int:
    """The one with the most deeds of the same group."""
    group, keenest, most = game.groups[game.squares[position].group], me, -1
    for rival in range(game.player_count):
        if rival != me and not game.players[rival].bankrupt and group.held[rival] > most:
            keenest, most = rival, group.held[rival]
    return keenest


@jitable
def _if_sold(game: Game, me: int, position: int, buyer: int, price: int) -> float:
    return standing_after(game, me, draft_sale(game, position, buyer, price))
