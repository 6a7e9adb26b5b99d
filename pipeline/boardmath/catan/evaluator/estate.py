"""Describing what each player has built, and the room that they have."""

import math

import numpy as np

from boardmath.catan.board.components import BANK_RATE, SHORTEST_LONGEST_ROAD
from boardmath.catan.engine.cards import BRICK, GRAIN, KINDS, LUMBER, ORE, WOOL, count, size
from boardmath.catan.engine.record import REMEMBERED, Game, Scene, Seat
from boardmath.catan.engine.state import (
    PATH_WORDS,
    SITE_WORDS,
    Map,
    Player,
    State,
    has,
    income,
    points_needed,
)
from boardmath.catan.evaluator.exploring import explore, hashed
from boardmath.catan.evaluator.prospects import ROADS_AHEAD, cost_points, in_a_game_to_ten
from boardmath.catan.strategies.sites import worth_of
from boardmath.core.bits import bits_in, copy_record, lowest_bit
from boardmath.core.compiled import inlined, outlined
from boardmath.core.layers import add_weighted
from boardmath.core.streams import below, mix

_BY_PIPS = (0b1000000000100, 0b100000001000, 0b10000010000, 0b1000100000, 0b101000000)
"""The bits of the numbers with 1, 2, 3, 4 and 5 pips."""


@outlined
def survey(game: Game, state: State, scene: Scene) -> None:
    key = _fingerprint(game, state)
    known = game.mind.surveyed[below(key, REMEMBERED)]
    if known.key != key:
        known.key = key  # type: ignore[assignment]
        for me in range(game.island.seats):
            explore(game, state, state.players[me], known.scene.seats[me])
        for me in range(game.island.seats):
            _describe(game, state, known.scene, me)
    for me in range(game.island.seats):
        copy_record(scene.seats[me], known.scene.seats[me])


@inlined
def _fingerprint(game: Game, state: State) -> np.uint64:
    key = np.uint64(2 * game.mind.epoch + game.mind.judge)
    for me in range(game.island.seats):
        player = state.players[me]
        own = hashed(player.points | player.knights << 8 | size(player.cards) << 16, 0)
        for word in range(SITE_WORDS):
            own += hashed(player.built[word], 10 + word) + hashed(player.cities[word], 20 + word)
        for word in range(PATH_WORDS):
            own += hashed(player.roads[word], 30 + word)
        key = mix(key ^ own)
    return key


@outlined
def survey_one(game: Game, state: State, scene: Scene, me: int) -> None:
    """Takes the rivals to be as they were last surveyed."""
    explore(game, state, state.players[me], scene.seats[me])
    _describe(game, state, scene, me)


@outlined
def _describe(game: Game, state: State, scene: Scene, me: int) -> None:
    seat, network = scene.seats[me], game.networks[game.mind.judge]
    seat.stamp = game.mind.stamps = game.mind.stamps + 1
    seat.settlements = _production(game.island, state.players[me], seat)
    _room(game.island, state, scene, me)
    _standing(game, state, scene, me)
    _race_for_the_road(game, state, scene, me)
    _room_to_win(game.island, state.players[me], seat)
    cost_points(state.players[me], seat, points_needed(game.island, state.players[me]))
    add_weighted(seat.sums, network.first_bias, network.by_estate, seat.row.estate, me)


@inlined
def _production(island: Map, player: Player, seat: Seat) -> int:
    """Returns the player's settlements."""
    estate, pips = seat.row.estate, seat.needs.pips
    total = rare = variety = 0.0
    for kind in range(KINDS):
        rate = count(player.rates, kind)
        estate.pips[kind], estate.root_pips[kind] = 0.125 * pips[kind], 0.5 * math.sqrt(pips[kind])
        estate.discount[kind], estate.exports[kind] = 0.5 * (BANK_RATE - rate), 0.5 * pips[kind] / rate
        total += pips[kind]
        rare += pips[kind] * island.rarity[kind]
        variety += pips[kind] > 0
    estate.all_pips, estate.rare_pips, estate.variety = total / 32, rare / 32, 0.25 * variety
    for_road, for_both = min(pips[LUMBER], pips[BRICK]), min(pips[WOOL], pips[GRAIN])
    estate.pace[0], estate.pace[1] = 0.25 * for_road, 0.25 * min(for_road, for_both)
    estate.pace[2], estate.pace[3] = min(pips[GRAIN] / 4, pips[ORE] / 6), 0.25 * min(for_both, pips[ORE])
    numbers = richest = settlements = 0
    upgrade = 0.0
    for word in range(SITE_WORDS):
        built = player.built[word]
        while built:
            at = 64 * word + lowest_bit(built)
            site = island.sites[at]
            numbers |= site.numbers
            if not has(player.cities, at):
                upgrade, settlements = max(upgrade, site.all_pips), settlements + 1
            for each in range(site.hex_count):
                tile = island.hexes[site.hexes[each]]
                richest = max(richest, tile.pips * income(player, tile))
            built &= built - 1
    throws = 0
    for less in range(len(_BY_PIPS)):
        throws += (less + 1) * bits_in(numbers & _BY_PIPS[less])
    estate.coverage, estate.richest_hex = throws / 16, richest / 8
    estate.can_upgrade = settlements > 0 and player.cities_left > 0
    estate.best_upgrade = estate.can_upgrade * upgrade / 8
    return settlements


@inlined
def _room(island: Map, state: State, scene: Scene, me: int) -> None:
    seat, player = scene.seats[me], state.players[me]
    estate = seat.row.estate
    for roads in range(3):
        estate.best_site[roads] = estate.sites[roads] = 0
    best = second = best_safe = safe = 0.0
    chosen, share = 0, 0.0
    for word in range(SITE_WORDS):
        contested = 0
        for other in range(island.seats):
            if other != me:
                rival = scene.seats[other]
                contested |= rival.here[word] | rival.near[word] & ~seat.here[word]
                contested |= rival.far[word] & ~seat.near[word]
        sites = seat.far[word] & state.free[word]
        while sites:
            bit = lowest_bit(sites)
            roads = 2 - (seat.near[word] >> bit & 1) - (seat.here[word] >> bit & 1)
            worth = 0.125 * worth_of(island, seat.needs, 64 * word + bit)
            estate.best_site[roads] = max(estate.best_site[roads], worth)
            estate.sites[roads] = min(2.0, estate.sites[roads] + 0.5)
            worth *= 1 - 0.25 * roads
            chosen, share = (64 * word + bit, 1 - 0.25 * roads) if worth > best else (chosen, share)
            best, second = max(best, worth), max(second, min(best, worth))
            is_safe = ~contested >> bit & 1
            best_safe, safe = max(best_safe, is_safe * worth), safe + 0.5 * is_safe
            sites &= sites - 1
    for kind in range(KINDS):
        estate.next_pips[kind] = island.sites[chosen].pips[kind] * share / 4
    estate.second_site, estate.best_safe_site, estate.safe_sites = second, best_safe, min(2.0, safe)
    estate.further_sites = min(2.0, 0.5 * _further_sites(island, state, scene, me))
    estate.can_settle = estate.sites[0] > 0 and player.settlements_left > 0
    paths = 0
    for word in range(PATH_WORDS if player.roads_left else 0):
        paths += bits_in(player.leads[word] & ~state.laid[word])
    estate.open_paths = min(paths, 12) / 8


@inlined
def _further_sites(island: Map, state: State, scene: Scene, me: int) -> int:
    seat, found = scene.seats[me], 0
    for word in range(SITE_WORDS):
        sites = state.free[word]
        for other in range(island.seats):
            sites &= ~scene.seats[other].far[word]
        while sites:
            site, touched = island.sites[64 * word + lowest_bit(sites)], 0
            for each in range(SITE_WORDS):
                touched |= site.next_to[each] & seat.far[each]
            found += touched != 0
            sites &= sites - 1
    return found


@inlined
def _room_to_win(island: Map, player: Player, seat: Seat) -> None:
    sites = seat.row.estate.sites
    reached = 2 * sites[0] + min(player.roads_left, 1.5 * sites[1] + sites[2])
    cities = min(player.cities_left, seat.settlements + reached)
    room = cities + min(reached, player.settlements_left + cities) - points_needed(island, player)
    seat.row.estate.room_to_win = min(2.0, max(-5.0, room)) / 4


@inlined
def _race_for_the_road(game: Game, state: State, scene: Scene, me: int) -> None:
    seat, player = scene.seats[me], state.players[me]
    estate, to_beat, threat = seat.row.estate, SHORTEST_LONGEST_ROAD - 1, -1
    for other in range(game.island.seats):
        if other != me:
            reach, pips = scene.seats[other].reach, scene.seats[other].needs.pips
            if reach[2] > threat:
                estate.rival_road_pace = (
                    min(pips[LUMBER], pips[BRICK]) + (pips[LUMBER] + pips[BRICK]) / 4
                ) / 16
            to_beat, threat = max(to_beat, reach[0]), max(threat, reach[2])
    needed = ROADS_AHEAD + to_beat + 1 - seat.reach[ROADS_AHEAD]
    is_growing = seat.reach[ROADS_AHEAD] > seat.reach[ROADS_AHEAD - 1] and needed <= min(7, player.roads_left)
    needed = needed if is_growing else -1
    for more in range(ROADS_AHEAD, 0, -1):
        estate.reach_lead[more - 1] = min(5, max(-5, seat.reach[more] - to_beat)) / 4
        needed = more if seat.reach[more] > to_beat else needed
    is_holder = state.longest_road == me
    seat.roads_needed = -1 if is_holder else needed
    estate.road_in_reach = 1 / needed if seat.roads_needed > 0 else 0.0
    estate.road_threat = min(5, max(-5, threat - seat.reach[2])) / 4
    estate.rival_wins_road = is_holder and threat > seat.reach[0]


@inlined
def _standing(game: Game, state: State, scene: Scene, me: int) -> None:
    estate, player, rivals = scene.seats[me].row.estate, state.players[me], game.island.seats - 1
    road = knights = partners = 0
    army = top = pips = points = buying = 0.0
    for other in range(game.island.seats):
        if other != me:
            rival = state.players[other]
            road, knights = max(road, rival.road_length), max(knights, rival.knights)
            army = max(army, rival.knights + 0.5 * size(rival.cards))
            shown = in_a_game_to_ten(game.island, rival.points)
            top, points = max(top, shown + 0.25 * size(rival.cards)), points + shown
            partners += game.seated[other].trades
            theirs = scene.seats[other].needs.pips
            buying = max(buying, min(theirs[WOOL], theirs[GRAIN], theirs[ORE]))
    for kind in range(KINDS):
        own, supply = scene.seats[me].needs.pips[kind], 0.0
        for other in range(game.island.seats):
            supply += scene.seats[other].needs.pips[kind]
        estate.market[kind], pips = 2 * own / (supply + 2), pips + supply - own
        estate.supply[kind] = math.sqrt((supply - own) / rivals) / 2
    shown = in_a_game_to_ten(game.island, player.points)
    estate.points, estate.point_lead = shown / 4, (shown - top) / 4
    estate.settlements_left = min(player.settlements_left, 5) / 4
    estate.cities_left = min(player.cities_left, 4) / 4
    estate.roads_left, estate.road_length = min(player.roads_left, 15) / 8, min(player.road_length, 15) / 8
    estate.road_lead = min(4, max(-6, player.road_length - road)) / 4
    estate.has_longest_road, estate.has_largest_army = state.longest_road == me, state.largest_army == me
    estate.knights = min(player.knights, 8) / 4
    estate.knight_lead = min(3, max(-4, player.knights - knights)) / 2
    estate.rival_army, estate.top_rival_points = min(army, 8.0) / 4, top / 4
    estate.rival_points, estate.rival_pips = points / (4 * rivals), pips / (32 * rivals)
    estate.rival_card_pace = buying / 8
    estate.seats, estate.trades = (rivals - 3) / 2, game.seated[me].trades and partners > 0
