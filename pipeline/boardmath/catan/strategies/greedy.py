"""The strategy that buys the best thing in reach by rules of thumb. It answers offers, and makes none."""

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import beyond, common, count, lacking, one, size
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.legal import add_places, cost_of
from boardmath.catan.engine.state import Map, State, has, income, points_needed
from boardmath.catan.strategies.sites import find_needs, plain_placement, prospect, worth_of
from boardmath.core.compiled import jitable, outlined

_STARTS = ((moves.CITY, 2.5), (moves.SETTLEMENT, 2.25), (moves.ROAD, 0.5), (moves.BUY_CARD, 0.0))


@outlined
def greedy_move(game: Game, view: State) -> int:
    if view.phase <= phases.FIRST_ROADS:
        return plain_placement(game.island, view, game.mind.needs)
    find_needs(game.island, view.players[view.actor], game.mind.needs)
    goal, best, most = _goal(game, view), 0, -1e9
    for each in range(game.legal.count):
        liking = _liking(game, view, game.legal.each[each], goal)
        if liking > most:
            best, most = game.legal.each[each], liking
    return best


@jitable
def _goal(game: Game, view: State) -> int:
    """The purchase that the hand is nearest to. Buildings get a start, and a road is wanted for a site."""
    player, found = view.players[view.actor], game.mind.found
    goal, nearest, has_site = moves.BUY_CARD, 99.0, False
    for kind, start in _STARTS:
        found.count = 0
        add_places(view, player, kind, found)
        has_site |= kind == moves.SETTLEMENT and (found.count > 0 or player.settlements_left == 0)
        distance = lacking(player.hand, cost_of(kind), player.rates) - start
        if found.count and distance < nearest and not (kind == moves.ROAD and has_site and view.deck):
            goal, nearest = kind, distance
    return goal


@outlined
def _liking(game: Game, view: State, move: int, goal: int) -> float:
    """Rolling, ending the turn and declining are 0."""
    island, needs, player = game.island, game.mind.needs, view.players[view.actor]
    kind, what, cost = kind_of(move), what_of(move), cost_of(goal)
    wanted, spare = beyond(cost, player.hand), beyond(player.hand, cost)
    if kind == moves.CITY or kind == moves.SETTLEMENT:
        return 100 + worth_of(island, needs, what)
    if kind == moves.ROAD or kind == moves.BUY_CARD:
        if kind != goal and view.phase != phases.FREE_ROADS and beyond(cost_of(kind), spare):
            return -1.0
        path = island.paths[what]
        end = path.second if has(player.ends, path.first) else path.first
        return 10 + (prospect(island, view, needs, end) if kind == moves.ROAD else 1.0)
    if kind == moves.BANK_TRADE:
        helps = count(wanted, more_of(move)) > 0 and count(spare, what) >= count(player.rates, what)
        return 1 + 0.01 * needs.pips[what] if helps else -1.0
    if kind == moves.DISCARD:
        return count(spare, what) + 0.01 * needs.pips[what]
    if kind == moves.MOVE_ROBBER:
        return _harm(island, view, what)
    if kind == moves.STEAL:
        return view.players[what].points + 0.01 * size(view.players[what].hand)
    if kind == moves.ACCEPT:
        after = player.hand + given_in(view.offer) - asked_in(view.offer)
        helps = size(beyond(cost, after)) < size(wanted) and size(after) >= size(player.hand)
        return 1.0 if helps and points_needed(island, view.players[view.mover]) > 2 else -1.0
    if kind == moves.PLAY_KNIGHT:
        is_blocked = view.robber >= 0 and income(player, island.hexes[view.robber]) > 0
        return 200.0 if view.has_rolled or is_blocked else -1.0
    if kind < moves.PLAY_KNIGHT or kind == moves.DECLINE:
        return 0.0
    if not view.has_rolled:
        return -1.0
    if kind == moves.PLAY_MONOPOLY:
        haul = 0
        for seat in range(island.seats):
            haul += count(view.players[seat].hand, what) * (seat != view.actor)
        return 200.0 + haul + size(common(wanted, one(what))) if haul >= island.seats else -1.0
    return 200.0 + size(common(wanted, more_of(move)))


@jitable
def _harm(island: Map, view: State, at: int) -> float:
    harm = 0.0
    for seat in range(island.seats):
        player = view.players[seat]
        weight = -20 if seat == view.actor else player.points
        harm += weight * income(player, island.hexes[at]) * (island.hexes[at].pips + 0.5 * (player.hand != 0))
    return harm
