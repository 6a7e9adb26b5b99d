"""From a surveyed scene to every player's chance. It judges the moment before `roller` rolls."""

import math

import numpy as np

from boardmath.catan.board.components import POINTS_TO_WIN, SMALLEST_LARGEST_ARMY
from boardmath.catan.engine import cards
from boardmath.catan.engine.cards import KINDS, PRICES, beyond, count, lacking, size
from boardmath.catan.engine.record import SCORES_REMEMBERED, Game, Scene, Seat
from boardmath.catan.engine.state import NOBODY, OVER, Map, Player, State, army_needed, income
from boardmath.catan.evaluator.endgame import NEAR, weigh_finishes
from boardmath.catan.evaluator.estate import survey
from boardmath.catan.evaluator.prospects import CARDS_FOR_A_KNIGHT, in_a_game_to_ten, rolls_to_win
from boardmath.catan.evaluator.weights import NARROW, Row
from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.core.layers import add_weighted
from boardmath.core.streams import GAMMA, below, branch, mix
from boardmath.core.vectors import clamp

_SURE = 30.0
"""The score of a player who has won."""


@outlined
def evaluate(game: Game, state: State, scene: Scene, roller: int) -> None:
    survey(game, state, scene)
    judge_hands(game, state, scene, roller)


@outlined
def judge_hands(game: Game, state: State, scene: Scene, roller: int) -> None:
    """Enough, if nothing has been built since the survey."""
    for me in range(game.island.seats):
        scene.seats[me].score = score(game, state, scene, me, roller)
    share_out(game, scene)


@jitable
def share_out(game: Game, scene: Scene) -> None:
    total = 0.0
    for me in range(game.island.seats):
        scene.chances[me] = math.exp(scene.seats[me].score)
        total += scene.chances[me]
    for me in range(game.island.seats):
        scene.chances[me] /= total


@jitable
def chance_with(scene: Scene, me: int, change: float, other: int, other_change: float) -> float:
    """A player's chance, if their score and one rival's were to change by so much."""
    mine = scene.chances[me] * math.exp(change)
    rest = 1 - scene.chances[me]
    if other != NOBODY:
        rest += scene.chances[other] * (math.exp(other_change) - 1)
    return mine / (mine + max(rest, 0.0))


@jitable
def score_holding(game: Game, state: State, scene: Scene, me: int, roller: int, hand: int) -> float:
    player = state.players[me]
    real, player.hand = player.hand, hand
    found = score(game, state, scene, me, roller)
    player.hand = real
    return found


@outlined
def score(game: Game, state: State, scene: Scene, me: int, roller: int) -> float:
    """Most steps of a search, and most rolls, leave most players as they were."""
    player, setting = state.players[me], setting_of(game.island, state, scene.seats[me], me, roller)
    key = setting + branch(np.uint64(player.hand), 0) + branch(np.uint64(player.hidden), 1)
    known = game.mind.scored[below(key, SCORES_REMEMBERED)]
    if known.key != key:
        known.key, known.score = key, score_afresh(game, state, scene, me, roller, setting)  # type: ignore[assignment]
    return known.score


@inlined
def setting_of(island: Map, state: State, seat: Seat, me: int, roller: int) -> np.uint64:
    """A key for all that a score depends on, but the player's own resource cards."""
    player, table = state.players[me], np.uint64(state.deck | (state.largest_army + 1) << 40)
    for each in range(island.seats):
        other = state.players[each]
        table = table * GAMMA + np.uint64(other.cards | other.knights << 40 | other.shows_cards << 56)
        if count(player.cards, cards.MONOPOLY) and each != me:
            table = table * GAMMA + np.uint64(other.hand)
    is_blocked = state.robber >= 0 and income(player, island.hexes[state.robber]) > 0
    turn = (me == state.mover) * (state.has_played_card + 2 * (state.phase == OVER))
    moment = roller | turn << 4 | is_blocked * (state.robber + 1) << 8 | seat.stamp << 16
    return mix(table) + branch(np.uint64(moment), 2)


@outlined
def score_afresh(game: Game, state: State, scene: Scene, me: int, roller: int, setting: np.uint64) -> float:
    """It leaves the inputs in the seat's row."""
    seat, network, mind = scene.seats[me], game.networks[game.mind.judge], game.mind
    wait = me - roller if me >= roller else me - roller + game.island.seats
    _resources(game.island, state, state.players[me], seat.row, wait)
    needed = _development(game.island, state, me, seat.row)
    if (state.phase == OVER and me == state.mover) or (needed <= 0 and wait == 0):
        return _SURE
    if seat.setting != setting:
        seat.setting = setting  # type: ignore[assignment]
        _moment(game, state, me, seat.row, wait)
        _cards_to_come(game.island, state, me, seat.row)
    _finish(game.island, state, me, seat, needed)
    add_weighted(mind.wide, seat.sums, network.by_hand, seat.row.hand, me)
    clamp(mind.wide, network.zero, network.ceiling)
    add_weighted(mind.narrow, network.second_bias, network.second, mind.wide, me)
    first = second = 0.0
    for k in range(0, NARROW, 2):
        first += max(mind.narrow[k], network.zero[0]) * network.last[k]
        second += max(mind.narrow[k + 1], network.zero[0]) * network.last[k + 1]
    return min(max(first + second, -2 * _SURE), _SURE / 2)


@inlined
def _resources(island: Map, state: State, player: Player, row: Row, wait: int) -> None:
    hand, known, total = row.hand, player.hand - player.hidden, size(player.hand)
    for kind in range(KINDS):
        hand.held[kind], hand.has_any[kind] = 0.5 * min(count(known, kind), 8), count(known, kind) > 0
    hand.unknown, hand.cards = 0.25 * min(size(player.hidden), 16), 0.25 * min(total, 20)
    hand.is_over_limit = total > island.hand_limit
    hand.risk = hand.is_over_limit * min(total, 20) * (wait + 1) / 32
    for each in range(len(PRICES)):
        hand.short[each] = 0.5 * size(beyond(PRICES[each], known))
        hand.can_buy[each] = lacking(known, PRICES[each], player.rates) <= 0
    hand.can_buy[0] *= row.estate.open_paths > 0
    hand.can_buy[1] *= row.estate.can_settle
    hand.can_buy[2] *= row.estate.can_upgrade
    hand.can_buy[3] *= state.deck != 0


@inlined
def _development(island: Map, state: State, me: int, row: Row) -> int:
    """Returns the points that the player needs, as far as is known."""
    hand, player, holder = row.hand, state.players[me], state.largest_army
    shown = player.cards if player.shows_cards else 0
    for kind in range(KINDS):
        hand.development[kind] = 0.5 * min(count(shown, kind), 5)
    hand.unknown_development = 0.5 * min(size(player.cards - shown), 8)
    points = player.points + count(shown, cards.VICTORY_POINT)
    hand.points, lacks = (
        min(in_a_game_to_ten(island, points), POINTS_TO_WIN) / 4,
        island.points_to_win - points,
    )
    hand.needs_two, hand.needs_one = lacks <= 2, lacks <= 1
    needed = army_needed(state) - player.knights
    knights = count(shown, cards.KNIGHT)
    hand.army_in_reach = 0.0 if holder == me else 1 / (1 + max(0, needed - knights))
    coming = 2 * (holder != me and needed == 1 and knights > 0) + max(hand.can_buy[1], hand.can_buy[2])
    hand.wins_in_hand, hand.deck = coming >= lacks, min(size(state.deck), 16) / 16
    return lacks


@inlined
def _cards_to_come(island: Map, state: State, me: int, row: Row) -> None:
    """It counts only the sum of all face-down cards, which tells no secret."""
    hand, player, unseen, loot = row.hand, state.players[me], state.deck, 0
    for seat in range(island.seats):
        unseen += state.players[seat].cards * (not state.players[seat].shows_cards)
        loot += state.players[seat].hand * (seat != me)
    share = 1 / max(1, size(unseen))
    point_odds, knight_odds = share * count(unseen, cards.VICTORY_POINT), share * count(unseen, cards.KNIGHT)
    hand.point_odds, hand.knight_odds = point_odds * (state.deck != 0), knight_odds * (state.deck != 0)
    hand.points_in_deck = min(3.0, point_odds * size(state.deck)) / 2
    hand.likely_points = point_odds * size(player.cards) * (not player.shows_cards)
    own, to_beat = 0.0, SMALLEST_LARGEST_ARMY - 1.0
    for seat in range(island.seats):
        each = state.players[seat]
        held = 1.0 * count(each.cards, cards.KNIGHT) if each.shows_cards else knight_odds * size(each.cards)
        army = each.knights + held + 0.5 * (state.largest_army == seat)
        own, to_beat = (army, to_beat) if seat == me else (own, max(to_beat, army))
    hand.army_lead = min(2.5, max(-3.5, own - to_beat)) / 2
    has_monopoly = player.shows_cards and count(player.cards, cards.MONOPOLY) > 0
    hand.haul = count(loot, cards.commonest(loot)) / 8 if has_monopoly else 0.0


@inlined
def _finish(island: Map, state: State, me: int, seat: Seat, needed: int) -> None:
    hand, player, holder = seat.row.hand, state.players[me], state.largest_army
    known, shown = player.hand - player.hidden, player.cards if player.shows_cards else 0
    roads = seat.roads_needed
    roads = max(0, roads - 2) if roads > 0 and count(shown, cards.ROAD_BUILDING) else roads
    knights = max(0, army_needed(state) - player.knights - count(shown, cards.KNIGHT))
    knights = -1 if holder == me or CARDS_FOR_A_KNIGHT * knights > size(state.deck) else knights
    time = rolls_to_win(player, seat, needed, roads, knights)
    hand.time_to_win, hand.wins_soon = min(3.0, time), 1 / (1 + 6 * time)
    hand.takes_road = roads >= 0 and lacking(known, roads * cards.ROAD_COST, player.rates) <= 0
    has_site = seat.row.estate.sites[1] > 0 and player.settlements_left > 0
    for_site = cards.ROAD_COST + cards.SETTLEMENT_COST
    hand.reaches_site = has_site and lacking(known, for_site, player.rates) <= 0
    hand.buys_two_cities = hand.can_buy[2] > 0 and lacking(known, 2 * cards.CITY_COST, player.rates) <= 0
    hand.finish = hand.quick_finish = hand.sure_finish = hand.wins_on_a_roll = 0
    if needed <= NEAR:
        weigh_finishes(island, state, player, seat, needed, roads, knights)


@inlined
def _moment(game: Game, state: State, me: int, row: Row, wait: int) -> None:
    hand = row.hand
    hand.wait, hand.is_next = wait / game.island.seats, wait == 0
    hand.has_played_card = wait == 0 and me == state.mover and state.has_played_card
    for kind in range(KINDS):
        hand.blocked[kind] = 0
    hand.blocked_share = 0
    if state.robber >= 0:
        tile = game.island.hexes[state.robber]
        pips = tile.pips * income(state.players[me], tile)
        if pips:
            hand.blocked[tile.resource], hand.blocked_share = pips / 8, pips / (8 * row.estate.all_pips)
