"""The strategy `expert`: it does whatever the evaluator says leaves it the best chance of winning."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.play.maths.evaluator.outcomes import after_throw, in_jail
from boardmath.monopoly.play.maths.evaluator.scene import look, suppose_bought
from boardmath.monopoly.play.maths.evaluator.tables import write_tables
from boardmath.monopoly.play.maths.record import BY_THREAT, LEAVE, NOBODY, Game
from boardmath.monopoly.play.maths.rules.deeds import raisable
from boardmath.monopoly.play.maths.strategies.expert.judging import chance_in
from boardmath.monopoly.play.maths.strategies.expert.managing import bid_for_building, build, raise_cash
from boardmath.monopoly.play.maths.strategies.expert.trading import accept, propose

__all__ = [
    "accept",
    "bid",
    "bid_for_building",
    "build",
    "buy",
    "leave_jail",
    "prepare",
    "propose",
    "raise_cash",
]

BID_STEPS = 8


def prepare(game: Game, board: Board) -> None:
    write_tables(game, board)


@outlined
def buy(game: Game, me: int, position: int) -> bool:
    """Yes if that beats seeing it go to the keenest rival, and an auction wouldn't get it for less."""
    price = game.squares[position].price
    if not game.rules.auctions:
        return _if_sold(game, me, position, me, price) >= chance_in(game, look(game), me)
    rival = _keenest_rival(game, me, position, price)
    return rival != NOBODY and _prefers(game, me, position, rival, price)


@outlined
def bid(game: Game, me: int, position: int) -> int:
    """The highest price at which it is better to get the deed than to see the keenest rival get it."""
    rival = _keenest_rival(game, me, position, game.squares[position].price // 2)
    low, high = 0, raisable(game, me) + 1
    if rival == NOBODY:
        return min(game.squares[position].price, high - 1)
    for step in range(BID_STEPS):
        price = min((low + high) // 2, 2 * max(low, game.squares[position].price, 1 << step))
        if _prefers(game, me, position, rival, price):
            low = price
        else:
            high = price
    return low


@jitable
def _prefers(game: Game, me: int, position: int, rival: int, price: int) -> bool:
    theirs = min(price, raisable(game, rival))
    return _if_sold(game, me, position, me, price) > _if_sold(game, me, position, rival, theirs)


@outlined
def _if_sold(game: Game, me: int, position: int, buyer: int, price: int) -> float:
    scene = look(game)
    suppose_bought(scene, buyer, position, price)
    return chance_in(game, scene, me)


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


@outlined
def leave_jail(game: Game, me: int) -> bool:
    """Looks one throw ahead, both ways."""
    player = game.players[me]
    if player.style.jail != BY_THREAT:
        return player.style.jail == LEAVE
    has_card, is_last = player.jail_cards > 0, player.jail_tries == game.rules.jail_turns - 1
    if is_last:
        return has_card  # a miss would cost the fine anyway
    leaving, staying, misses = 0.0, 0.0, 1.0
    for total in range(game.dice_count, game.longest_throw + 1):
        scene = after_throw(game, me, total, 0 if has_card else game.rules.jail_fine)
        scene.seats[me].jail_cards -= has_card
        leaving += game.throw_odds[total] * chance_in(game, scene, me)
        if game.doubles_odds[total] > 0:
            staying += game.doubles_odds[total] * chance_in(game, after_throw(game, me, total, 0), me)
            misses -= game.doubles_odds[total]
    return leaving > staying + misses * chance_in(game, in_jail(game, me, player.jail_tries + 1), me)
