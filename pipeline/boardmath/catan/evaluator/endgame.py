"""The ways in which a player who is near the goal could finish, with the cards that they hold."""

from boardmath.catan.engine import cards
from boardmath.catan.engine.cards import beyond, count, lacking, size
from boardmath.catan.engine.record import Seat
from boardmath.catan.engine.state import Map, Player, State, army_needed, income
from boardmath.catan.evaluator.prospects import price_of, roads_to_site, rolls_to_afford
from boardmath.core.compiled import inlined, outlined

NEAR = 4
"""In points."""
_MOST_CARDS, _A_ROLL = 12, 4
"""The most development cards that a way may take, and the most that a hand may lack to be one roll away."""


@outlined
def weigh_finishes(
    island: Map, state: State, player: Player, seat: Seat, needed: int, roads: int, knights: int
) -> None:
    """The awards would take so many roads and knights besides those in hand: -1 rules one out.

    A way is *sure* if it draws no card, and plays at most one knight.
    """
    hand, known = seat.row.hand, player.hand - player.hidden
    plays = army_needed(state) - player.knights
    cheapest, least, nearest, short = -1, 1e9, 0, 99
    for awards in range(4):
        road, army = awards & 1, awards >> 1
        if (road and roads < 0) or (army and knights < 0) or (road and army and needed <= 2):
            continue
        left = max(0, needed - 2 * road - 2 * army)
        laid = 0
        for settled in range(left + 1):
            laid += roads_to_site(seat, settled - 1) if settled else 0
            cities = min(left - settled, player.cities_left, seat.settlements + settled)
            if laid > player.roads_left or settled > player.settlements_left + cities:
                break
            bought = left - settled - cities
            drawn = _draws(bought, hand.point_odds, army * knights, hand.knight_odds)
            if drawn > min(_MOST_CARDS, size(state.deck)):
                continue
            cost = settled * cards.SETTLEMENT_COST + cities * cards.CITY_COST + drawn * cards.CARD_COST
            cost += max(laid, road * roads) * cards.ROAD_COST
            price = price_of(seat, beyond(cost, known))
            if price < least:
                cheapest, least = cost, price
            lacks = lacking(known, cost, player.rates) if drawn == 0 and army * plays <= 1 else short
            if lacks < short:
                nearest, short = cost, lacks
    if cheapest >= 0:
        time = rolls_to_afford(player, seat, cheapest)
        hand.finish, hand.quick_finish = 1 / (1 + 4 * time), 1 / (1 + 16 * time)
    plenty = 2 * (player.shows_cards and count(player.cards, cards.YEAR_OF_PLENTY) > 0)
    hand.sure_finish = 1 / (1 + 0.5 * max(0, short - plenty)) if short < 99 else 0.0
    if short <= plenty:
        hand.wins_on_a_roll = 1
    elif short - plenty <= _A_ROLL:
        hand.wins_on_a_roll = _paying_rolls(island, state, player, nearest, plenty)


@inlined
def _draws(points: int, point_odds: float, knights: int, knight_odds: float) -> int:
    """About how many cards must be bought. Each comes up as one or the other, so the longer wait counts."""
    return int(0.7 + max(points / (point_odds + 1e-3), knights / (knight_odds + 1e-3)))


@inlined
def _paying_rolls(island: Map, state: State, player: Player, cost: int, spared: int) -> float:
    """The chance that one roll pays for the rest of the cost."""
    throws = 0
    for number in range(2, 13):
        held = player.hand - player.hidden
        for each in range(island.rolled_from[number], island.rolled_from[number + 1]):
            tile = island.hexes[island.rolled[each]]
            held += (island.rolled[each] != state.robber) * income(player, tile) * tile.card
        throws += (6 - abs(7 - number)) * (lacking(held, cost, player.rates) <= spared)
    return throws / 36
