"""From a scene to every player's chance of winning it."""

import math

from boardmath.core.compiled import jitable, outlined
from boardmath.core.vectors import add_scaled, add_weighted, clamp, soften
from boardmath.monopoly.play.maths.evaluator.scene import Holdings, Scene
from boardmath.monopoly.play.maths.evaluator.survey import survey
from boardmath.monopoly.play.maths.evaluator.tables import TURNS_IN_A_UNIT, tables_of
from boardmath.monopoly.play.maths.evaluator.weights import WIDTH
from boardmath.monopoly.play.maths.record import Game
from boardmath.monopoly.play.maths.rules.deeds import seated_after

RESERVE, SWING = 0.05, 0.3
"""In units: what is taken to be kept from building, and how much poorer or richer a player may soon be."""
ROUNDS_SOON, ROUNDS_LATER, ROUNDS_AT_LAST = 3, 6, 15


@outlined
def evaluate(game: Game, scene: Scene, judge: int) -> None:
    """Writes `scene.chances`, as the judge's network sees them."""
    if not scene.is_surveyed:
        survey(game, scene)
    players = _describe(game, scene)
    tables = tables_of(game)
    weights = tables.judges[tables.judge_of[judge]]
    network = weights.network
    add_scaled(scene.all_traits, tables.zero, tables.zero, 0.0)
    for me in range(game.player_count):
        seat = scene.seats[me]
        if seat.is_in:
            soften(seat.softened, seat.inputs)
            add_weighted(seat.traits, network.first_bias, network.first, seat.softened)
            clamp(seat.traits, tables.low, tables.high)
            add_scaled(scene.all_traits, scene.all_traits, seat.traits, 1.0)
    add_scaled(scene.all_traits, tables.zero, scene.all_traits, 1 / max(1, players - 1))
    add_weighted(scene.others, network.second_bias, network.rivals, scene.all_traits)
    best = -math.inf
    for me in range(game.player_count):
        seat, score = scene.seats[me], -math.inf
        if seat.is_in:
            add_weighted(scene.verdict, scene.others, weights.by_players[players].own, seat.traits)
            clamp(scene.verdict, tables.low, tables.high)
            score = _dot(scene.verdict, network.last)
        scene.chances[me], best = score, max(best, score)
    total = 0.0
    for me in range(game.player_count):
        scene.chances[me] = math.exp(scene.chances[me] - best)
        total += scene.chances[me]
    for me in range(game.player_count):
        scene.chances[me] /= total


@jitable
def _dot(row: list[float], weights: list[float]) -> float:
    total = 0.0
    for k in range(0, WIDTH, 4):
        pair = row[k] * weights[k] + row[k + 1] * weights[k + 1]
        total += pair + (row[k + 2] * weights[k + 2] + row[k + 3] * weights[k + 3])
    return total


@jitable
def _ept_with(holdings: Holdings, money: float) -> float:
    """The frontier. Below nothing, buildings are sold, and the last to be bought earned the most."""
    if money < 0:
        kept = max(0.0, 1 + money / (holdings.resale + 0.5 * holdings.collateral + 1))
        return holdings.ept - holdings.built_ept * (1 - kept * kept)
    ept = holdings.ept
    for index in range(holdings.stretch_count):
        spent = min(money, holdings.stretches[index].cost)
        ept, money = ept + spent * holdings.stretches[index].slope, money - spent
        if money <= 0:
            break
    return ept


@jitable
def _describe(game: Game, scene: Scene) -> int:
    """Writes the inputs that change with cash and tokens. Returns how many players are in."""
    tables, players, all_reach = tables_of(game), 0, 0.0
    for places in range(game.player_count):
        seat = scene.seats[seated_after(game, scene.mover, places)]
        if seat.is_in:
            seat.means = seat.cash + seat.holdings.loans
            seat.reach = _ept_with(seat.holdings, seat.means - RESERVE * tables.unit)
            assets = seat.inputs.assets
            assets.bills_next = assets.bills_soon = assets.takings_next = assets.takings_soon = 0.0
            assets.shortfall = assets.ruin = 0.0
            seat.inputs.setting.wait = players
            players, all_reach = players + 1, all_reach + seat.reach
    _add_bills(game, scene)
    for me in range(game.player_count):
        if scene.seats[me].is_in:
            _describe_player(game, scene, me, players, all_reach)
    return players


@jitable
def _add_bills(game: Game, scene: Scene) -> None:
    """From where the tokens stand. For all but the next turn, the owner builds what they can first."""
    tables = tables_of(game)
    for each in range(scene.full_count):
        full = scene.full[each]
        owner, per_landing = scene.seats[full.owner], tables.colors[full.index].per_landing
        to_come = (
            max(0.0, owner.reach - owner.holdings.ept) * full.headroom / (owner.holdings.headroom + 1e-9)
        )
        rent, rent_soon = full.ept * per_landing, (full.ept + to_come) * per_landing
        for me in range(game.player_count):
            seat = scene.seats[me]
            if seat.is_in and me != full.owner:
                odds, assets = tables.odds[seat.state * game.color_count + full.index], seat.inputs.assets
                beyond = max(0.0, rent_soon - max(0.0, seat.means))
                unpaid = beyond - seat.holdings.resale - seat.holdings.collateral
                assets.bills_next -= odds.next_turn * rent
                assets.bills_soon -= odds.soon * rent_soon
                assets.shortfall -= odds.soon * beyond
                assets.ruin -= odds.soon * min(1.0, max(0.0, 0.5 + 2 * unpaid / (rent_soon + 1)))
                owner.inputs.assets.takings_next += odds.next_turn * rent
                owner.inputs.assets.takings_soon += odds.soon * rent_soon


@jitable
def _describe_player(game: Game, scene: Scene, me: int, players: int, all_reach: float) -> None:
    tables, seat = tables_of(game), scene.seats[me]
    holdings, assets, setting = seat.holdings, seat.inputs.assets, seat.inputs.setting
    unit, per_unit, in_jail = tables.unit, 1 / tables.unit, seat.state >= game.square_count
    per_ept, spare = TURNS_IN_A_UNIT * per_unit, seat.means - RESERVE * unit
    lap = game.rules.salary * (game.jail if in_jail else int(seat.state)) / game.square_count
    soon = assets.takings_soon + assets.bills_soon + ROUNDS_SOON * tables.wage + lap - game.rules.salary / 2
    flow = tables.wage + players * seat.reach - all_reach

    assets.cash, assets.means = 2 * seat.cash * per_unit, 2 * seat.means * per_unit
    assets.raisable = (seat.means + holdings.resale + holdings.collateral) * per_unit
    assets.means_soon = 2 * (seat.means + soon) * per_unit
    assets.means_later = (seat.means + holdings.resale + ROUNDS_LATER * flow) * per_unit
    assets.reach = seat.reach * per_ept
    assets.reach_if_poorer = _ept_with(holdings, spare - SWING * unit) * per_ept
    assets.reach_if_richer = _ept_with(holdings, spare + SWING * unit) * per_ept
    assets.reach_soon = _ept_with(holdings, spare + soon) * per_ept
    assets.reach_later = _ept_with(holdings, spare + ROUNDS_LATER * flow) * per_ept
    assets.reach_at_last = _ept_with(holdings, spare + ROUNDS_AT_LAST * flow) * per_ept
    assets.ceiling = _ept_with(holdings, math.inf) * per_ept
    assets.near_reach = min(1.5 * assets.best_near, max(0.0, spare) * per_unit * holdings.near_yield / 2)
    assets.bills_next, assets.takings_next = (
        8 * assets.bills_next * per_unit,
        8 * assets.takings_next * per_unit,
    )
    assets.bills_soon, assets.takings_soon = (
        3 * assets.bills_soon * per_unit,
        3 * assets.takings_soon * per_unit,
    )
    assets.shortfall, assets.ruin = 6 * assets.shortfall * per_unit, 3 * assets.ruin
    assets.lap, assets.jail_cards = 4 * lap * per_unit, seat.jail_cards

    setting.even_share, setting.is_duel, setting.wait = 2 / players, players == 2, setting.wait / players
    setting.in_jail = in_jail * (1 - (int(seat.state) - game.square_count) / game.rules.jail_turns)
    setting.unsold, setting.groups_each = scene.unsold * per_unit / players, game.color_count / (2 * players)
    setting.wage, setting.rent_level = 2 * tables.wage * per_ept, tables.rent_level
    setting.houses_per_street = tables.houses_per_street / 2
    setting.houses_left = min(1.0, max(0, scene.houses) / (4 * game.color_count + 1))
    setting.no_auctions, setting.no_rent_in_jail = not game.rules.auctions, not game.rules.rent_in_jail
