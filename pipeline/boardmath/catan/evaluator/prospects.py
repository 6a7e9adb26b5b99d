"""How far a player's road could grow, and roughly how long they need to win."""

from boardmath.catan.board.components import POINTS_TO_WIN
from boardmath.catan.engine.cards import CARD_COST, CITY_COST, KINDS, ROAD_COST, SETTLEMENT_COST, count, size
from boardmath.catan.engine.record import Game, Reach, Seat
from boardmath.catan.engine.rules.building import longest_from
from boardmath.catan.engine.state import PATH_WORDS, SITE_WORDS, Map, Player, State, any_free, has
from boardmath.core.bits import bits_in, lowest_bit
from boardmath.core.compiled import inlined, jitable, outlined

ROADS_AHEAD = 3
CARDS_FOR_A_POINT, CARDS_FOR_A_KNIGHT = 5, 2
_BY_TRADE = 0.5
"""Pips of every resource that trades and steals are taken to bring."""
_STAYS = 4.0
"""Turns the input for blocked pips, which is in 8s, into half of them: the robber soon moves on."""


@outlined
def measure_reach(game: Game, state: State, player: Player, reach: Reach) -> None:
    """The longest road that 1, 2 or 3 more could make. Two trails are taken to join if the roads suffice."""
    island, tails, laid = game.island, game.mind.tails, 0
    for word in range(PATH_WORDS):
        game.trail.unused[word] = player.roads[word]
        laid += bits_in(player.roads[word])
    for more in range(ROADS_AHEAD + 1):
        reach[more] = player.road_length + more * (laid <= 2)
    for is_measured in range(2 if laid > 2 else 0):
        for word in range(SITE_WORDS):
            ends = player.ends[word]
            while ends:
                at = 64 * word + lowest_bit(ends)
                if is_measured:
                    _extend(game, state, player, reach, at, laid)
                elif any_free(state, island.sites[at].paths):
                    tails[at] = longest_from(island, player, game.trail, at)
                ends &= ends - 1
    for more in range(1, ROADS_AHEAD + 1):
        reach[more] = max(reach[more - 1], reach[more] * (more <= player.roads_left))


@inlined
def _extend(game: Game, state: State, player: Player, reach: Reach, start: int, laid: int) -> None:
    sites = game.island.sites
    for first in range(sites[start].way_count):
        if has(state.laid, sites[start].ways[first]):
            continue
        near = sites[start].leads_to[first]
        for second in range(
            sites[near].way_count * _arrive(game, state, player, reach, start, near, 1, laid)
        ):
            far = sites[near].leads_to[second]
            if far == start or has(state.laid, sites[near].ways[second]):
                continue
            goes_on = _arrive(game, state, player, reach, start, far, 2, laid)
            for third in range(sites[far].way_count * goes_on):
                if sites[far].leads_to[third] != near and not has(state.laid, sites[far].ways[third]):
                    _arrive(game, state, player, reach, start, sites[far].leads_to[third], 3, laid)


@inlined
def _arrive(
    game: Game, state: State, player: Player, reach: Reach, start: int, at: int, more: int, laid: int
) -> int:
    """Returns 1 if a road can go on from here."""
    length = game.mind.tails[start]
    if has(player.ends, at) and length + game.mind.tails[at] <= laid:
        length += game.mind.tails[at]
    reach[more] = max(reach[more], length + more)
    return int(not has(state.built, at))


@inlined
def in_a_game_to_ten(island: Map, points: float) -> float:
    """The points that would mean about as much. Near the end, that is those as far from the goal."""
    as_far = points + POINTS_TO_WIN - island.points_to_win
    return max(as_far, 2 + 0.4 * (points - 2)) if island.points_to_win > POINTS_TO_WIN else as_far


@jitable
def price_of(seat: Seat, cost: int) -> float:
    price = 0.0
    for kind in range(KINDS):
        price += count(cost, kind) * seat.prices[kind]
    return price


@inlined
def roads_to_site(seat: Seat, settled: int) -> int:
    """To the nearest, once so many have been taken."""
    sites = seat.row.estate.sites
    roads = (settled >= 2 * sites[0]) + (settled >= 2 * (sites[0] + sites[1]))
    return roads + 2 * (settled >= 2 * (sites[0] + sites[1] + sites[2]))


@outlined
def cost_points(player: Player, seat: Seat, needed: int) -> None:
    """Each further point by the cheapest of a city, the nearest site and development cards."""
    for kind in range(KINDS):
        seat.prices[kind] = 1 / (3 + seat.needs.pips[kind])
        seat.exchange[kind] = 1 / count(player.rates, kind)
    settled, upgraded, roads_left = 0, 0, player.roads_left
    for_city, for_cards = price_of(seat, CITY_COST), CARDS_FOR_A_POINT * price_of(seat, CARD_COST)
    for_settlement, for_road = price_of(seat, SETTLEMENT_COST), price_of(seat, ROAD_COST)
    seat.point_costs[0] = 0
    for points in range(1, max(0, needed) + 1):
        roads = roads_to_site(seat, settled)
        price, cost = for_cards, CARDS_FOR_A_POINT * CARD_COST
        can_settle = settled < player.settlements_left + upgraded and roads <= roads_left
        if can_settle and for_settlement + roads * for_road < price:
            price, cost = for_settlement + roads * for_road, SETTLEMENT_COST + roads * ROAD_COST
        if upgraded < min(player.cities_left, seat.settlements + settled) and for_city < price:
            cost, upgraded = CITY_COST, upgraded + 1
        elif price < for_cards:
            settled, roads_left = settled + 1, roads_left - roads
        seat.point_costs[points] = seat.point_costs[points - 1] + cost


@inlined
def rolls_to_win(player: Player, seat: Seat, needed: int, roads: int, knights: int) -> float:
    """In 36s, by the cheapest way. The awards would take so many roads and knights: -1 rules one out."""
    cost, least = 0, 1e9
    for road in range(1 + (roads >= 0)):
        for army in range(1 + (knights >= 0)):
            way = seat.point_costs[max(0, needed - 2 * road - 2 * army)]
            way += road * roads * ROAD_COST + army * knights * CARDS_FOR_A_KNIGHT * CARD_COST
            price = price_of(seat, way)
            if price < least:
                cost, least = way, price
    return rolls_to_afford(player, seat, cost)


@inlined
def rolls_to_afford(player: Player, seat: Seat, cost: int) -> float:
    """In 36s."""
    known, unknown, time = player.hand - player.hidden, 0.2 * size(player.hidden), 0.0
    for _ in range(2):  # Newton's method, for when the spare cards would pay for those that are lacking
        balance = slope = 0.0
        for kind in range(KINDS):
            pips = seat.needs.pips[kind] - _STAYS * seat.row.hand.blocked[kind] + _BY_TRADE
            cards = count(known, kind) - count(cost, kind) + unknown + pips * time
            worth = seat.exchange[kind] if cards >= 0 else 1.0
            balance, slope = balance + worth * cards, slope + worth * pips
        time = max(0.0, time - balance / slope)
    return time
