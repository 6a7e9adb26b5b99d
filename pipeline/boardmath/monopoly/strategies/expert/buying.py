"""Deeds from the bank."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import NOBODY, Game
from boardmath.monopoly.engine.rules.deeds import mortgage_value, raisable
from boardmath.monopoly.evaluator.scene import Scene, look_mid_turn, suppose_bought
from boardmath.monopoly.strategies.caution import is_key_deed, spending_power
from boardmath.monopoly.strategies.expert.judging import chance_in

RUNGS = (0.5, 1.0, 2.2, 4.0, 8.0)
"""The prices that are tried for a bid, as multiples of the printed one. Between them, a straight line."""


@outlined
def buy(game: Game, me: int, position: int) -> bool:
    """Short of cash, only if that beats seeing it go to the keenest rival.

    If no rival could raise the price, it will come cheaper at auction.
    """
    price = game.squares[position].price
    rival = _keenest_rival(game, me, position, price)
    if game.rules.auctions and rival == NOBODY:
        return False
    if _is_easily_paid(game, me, position):
        return True
    if price > _budget(game, me, position):
        return False
    scene = look_mid_turn(game)
    if game.rules.auctions:
        otherwise = _if_sold(game, scene, me, position, rival, price)
    else:
        otherwise = chance_in(game, scene, me)
    return _if_sold(game, scene, me, position, me, price) >= otherwise


@outlined
def bid(game: Game, me: int, position: int) -> int:
    """The highest price at which it is better to get the deed than to see the keenest rival get it.

    A deed can be mortgaged at once, so it is never worth less than that would raise.
    """
    square, most = game.squares[position], _budget(game, me, position)
    rival = _keenest_rival(game, me, position, max(1, square.price) // 2)
    worth = square.price if rival == NOBODY else _worth_against(game, me, position, rival, most)
    least = square.price if _is_easily_paid(game, me, position) else mortgage_value(square)
    return min(raisable(game, me), max(least, min(most, worth)))


@jitable
def _is_easily_paid(game: Game, me: int, position: int) -> bool:
    """Then looking gains nothing that can be measured."""
    return game.players[me].cash >= 2 * game.squares[position].price


@jitable
def _budget(game: Game, me: int, position: int) -> int:
    """Only for a street that decides a group would it sell buildings, at half of their cost."""
    return raisable(game, me) if is_key_deed(game, position) else spending_power(game, me)


@outlined
def _worth_against(game: Game, me: int, position: int, rival: int, most: int) -> int:
    scene, last, lead_at_last = look_mid_turn(game), 0.0, 0.0
    for rung in RUNGS:
        price = min(float(most), rung * max(1, game.squares[position].price))
        lead = _if_sold(game, scene, me, position, me, price)
        lead -= _if_sold(game, scene, me, position, rival, min(price, raisable(game, rival)))
        if lead <= 0:
            return int(last + (price - last) * lead_at_last / (lead_at_last - lead)) if last else 0
        last, lead_at_last = price, lead
        if price == most:
            break
    return int(last)


@outlined
def _if_sold(game: Game, scene: Scene, me: int, position: int, buyer: int, price: float) -> float:
    suppose_bought(scene, buyer, position, price)
    chance = chance_in(game, scene, me)
    scene.seats[buyer].cash += price
    return chance


@outlined
def _keenest_rival(game: Game, me: int, position: int, price: int) -> int:
    """Of those who could raise the price, the one with the most of the group, and then the most cash."""
    group, keenest, most = game.groups[game.squares[position].group], NOBODY, (-1, 0)
    for rival in range(game.player_count):
        player = game.players[rival]
        is_bidder = rival != me and not player.bankrupt and raisable(game, rival) >= price
        if is_bidder and (group.held[rival], player.cash) > most:
            keenest, most = rival, (group.held[rival], player.cash)
    return keenest
