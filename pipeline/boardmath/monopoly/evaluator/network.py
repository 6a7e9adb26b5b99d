"""From a scene to every player's chance of winning it."""

import math

from boardmath.core.compiled import jitable, outlined
from boardmath.core.layers import add_weighted
from boardmath.core.vectors import add_scaled, add_up, clamp, soften
from boardmath.monopoly.engine.record import NOBODY, Game
from boardmath.monopoly.engine.rules.deeds import seated_after
from boardmath.monopoly.evaluator.scene import Holdings, Scene, Seat
from boardmath.monopoly.evaluator.survey import survey
from boardmath.monopoly.evaluator.tables import ONLOOKER, SUMS, TURNS_IN_A_UNIT, tables_of
from boardmath.monopoly.evaluator.weights import PURSES, ByPurse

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
    network = tables.networks[tables.judge_of[judge]]
    experts = tables.experts if judge == ONLOOKER else ~game.careless
    add_scaled(scene.all_traits, tables.zero, tables.zero, 0.0)
    for me in range(game.player_count):
        seat = scene.seats[me]
        if seat.is_in:
            seat.inputs.setting.is_expert = experts >> me & 1
            soften(seat.softened, seat.inputs)
            add_weighted(seat.traits, network.first_bias, network.first, seat.softened, me)
            clamp(seat.traits, tables.low, tables.high)
            add_scaled(scene.all_traits, scene.all_traits, seat.traits, 1.0)
    add_scaled(scene.all_traits, tables.zero, scene.all_traits, 1 / max(1, players - 1))
    add_weighted(scene.others, network.second_bias, network.everyone, scene.all_traits, 0)
    best = -math.inf
    for me in range(game.player_count):
        seat, score = scene.seats[me], -math.inf
        if seat.is_in:
            add_weighted(scene.verdict, scene.others, network.own[players], seat.traits, me)
            clamp(scene.verdict, tables.narrow_low, tables.narrow_high)
            add_up(scene.verdict, network.last)
            score = scene.verdict[0]
        scene.chances[me], best = score, max(best, score)
    total = 0.0
    for me in range(game.player_count):
        scene.chances[me] = math.exp(scene.chances[me] - best)
        total += scene.chances[me]
    for me in range(game.player_count):
        scene.chances[me] /= total


@jitable
def stake(chance: float) -> float:
    """What raising the odds by a fraction adds to a chance, for each unit of that fraction."""
    return chance * (1 - chance)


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
            seat.loanable = seat.cash + seat.holdings.loans
            seat.reach = _ept_with(seat.holdings, seat.loanable - RESERVE * tables.unit)
            means, deeds = seat.inputs.means, seat.inputs.deeds
            deeds.bills_next = deeds.takings_next = means.bills_soon = means.takings_soon = 0.0
            means.shortfall = means.ruin = means.peril = means.menace = 0.0
            seat.inputs.setting.wait, seat.deals_in = players, players + 1
            players, all_reach = players + 1, all_reach + seat.reach
    if scene.dealer != NOBODY:
        scene.seats[scene.dealer].deals_in = 0
    _add_bills(game, scene)
    for me in range(game.player_count):
        if scene.seats[me].is_in:
            _describe_player(game, scene, me, players, all_reach)
            _describe_swap(game, scene, scene.seats[me])
    return players


@jitable
def _add_bills(game: Game, scene: Scene) -> None:
    """From where the tokens stand. For all but the next turn, the owner builds what they can first."""
    tables = tables_of(game)
    for each in range(scene.full_count):
        full = scene.full[each]
        owner, per_landing = scene.seats[full.owner], tables.colors[full.index].per_landing
        unbuilt = max(0.0, owner.reach - owner.holdings.ept)
        to_come = unbuilt * full.headroom / (owner.holdings.headroom + 1e-9)
        rent, rent_soon = full.ept * per_landing, (full.ept + to_come) * per_landing
        for me in range(game.player_count):
            seat = scene.seats[me]
            if seat.is_in and me != full.owner:
                odds, means = tables.odds[seat.state * game.color_count + full.index], seat.inputs.means
                beyond = max(0.0, rent_soon - max(0.0, seat.loanable))
                unpaid = beyond - seat.holdings.resale - seat.holdings.collateral
                peril = rent_soon / (rent_soon + max(0.0, seat.loanable + seat.holdings.resale) + 1)
                peril *= peril / per_landing
                seat.inputs.deeds.bills_next -= odds.next_turn * rent
                means.bills_soon -= odds.soon * rent_soon
                means.shortfall -= odds.soon * beyond
                means.ruin -= odds.soon * min(1.0, max(0.0, 0.5 + 2 * unpaid / (rent_soon + 1)))
                means.peril -= peril
                owner.inputs.deeds.takings_next += odds.next_turn * rent
                owner.inputs.means.takings_soon += odds.soon * rent_soon
                owner.inputs.means.menace += peril


@jitable
def _at_purse(row: ByPurse, purse: float) -> float:
    ept, last, at_last = 0.0, 0.0, 0.0
    for each in range(PURSES):
        ept += (row[each] - at_last) * min(1.0, max(0.0, (purse - last) * (1 / (SUMS[each] - last))))
        last, at_last = SUMS[each], row[each]
    return ept


@jitable
def _purse(game: Game, seat: Seat) -> float:
    return (seat.loanable / tables_of(game).unit - RESERVE) / 2


@jitable
def _describe_swap(game: Game, scene: Scene, seat: Seat) -> None:
    """Who will get which group is open, so each side is given the mean of the two."""
    means, deeds = seat.inputs.means, seat.inputs.deeds
    means.swap_reach = means.swap_threat = deeds.swap_soon = deeds.swap_mine = 0.0
    if seat.holdings.partner != NOBODY:
        swap, partner = seat.holdings.swaps[seat.holdings.partner], scene.seats[seat.holdings.partner]
        for index in swap.best_group, swap.second_group:
            epts = tables_of(game).colors[index].by_purse
            means.swap_reach += _at_purse(epts, 2 * _purse(game, seat)) / 2
            means.swap_threat -= _at_purse(epts, 2 * _purse(game, partner)) / 2
        deeds.swap_soon = deeds.best_swap / (1 + min(seat.deals_in, partner.deals_in))
        deeds.swap_mine = deeds.best_swap * (seat.deals_in < partner.deals_in) / 2


@jitable
def _describe_player(game: Game, scene: Scene, me: int, players: int, all_reach: float) -> None:
    tables, seat = tables_of(game), scene.seats[me]
    holdings, means, deeds, setting = seat.holdings, seat.inputs.means, seat.inputs.deeds, seat.inputs.setting
    unit, per_unit, in_jail = tables.unit, 1 / tables.unit, seat.state >= game.square_count
    per_ept, spare = TURNS_IN_A_UNIT * per_unit, seat.loanable - RESERVE * unit
    lap = game.rules.salary * (game.jail if in_jail else int(seat.state)) / game.square_count
    soon = means.takings_soon + means.bills_soon + ROUNDS_SOON * tables.wage + lap - game.rules.salary / 2
    flow, purse = tables.wage + players * seat.reach - all_reach, _purse(game, seat)

    means.cash, means.loanable = 2 * seat.cash * per_unit, 2 * seat.loanable * per_unit
    means.raisable = (seat.loanable + holdings.resale + holdings.collateral) * per_unit
    means.loanable_soon = 2 * (seat.loanable + soon) * per_unit
    means.loanable_later = (seat.loanable + holdings.resale + ROUNDS_LATER * flow) * per_unit
    means.reach = seat.reach * per_ept
    means.reach_if_poorer = _ept_with(holdings, spare - SWING * unit) * per_ept
    means.reach_if_richer = _ept_with(holdings, spare + SWING * unit) * per_ept
    means.reach_soon = _ept_with(holdings, spare + soon) * per_ept
    means.reach_later = _ept_with(holdings, spare + ROUNDS_LATER * flow) * per_ept
    means.reach_at_last = _ept_with(holdings, spare + ROUNDS_AT_LAST * flow) * per_ept
    means.near_reach = min(1.5 * deeds.best_near, max(0.0, purse) * holdings.near_yield)
    means.shares_in_reach = _at_purse(deeds.prospects.shares, purse)
    means.two_way_in_reach = _at_purse(deeds.prospects.two_way, purse)
    means.one_short_in_reach = _at_purse(deeds.prospects.one_short, purse)
    deeds.bills_next *= 8 * per_unit
    deeds.takings_next *= 8 * per_unit
    means.bills_soon *= 3 * per_unit
    means.takings_soon *= 3 * per_unit
    means.shortfall, means.ruin = 6 * means.shortfall * per_unit, 3 * means.ruin
    means.peril, means.menace = 12 * means.peril, 6 * means.menace

    setting.is_dealing = scene.dealer == me
    setting.lap, setting.jail_cards = 4 * lap * per_unit, seat.jail_cards
    setting.even_share, setting.is_duel, setting.wait = 2 / players, players == 2, setting.wait / players
    setting.in_jail = in_jail * (1 - (int(seat.state) - game.square_count) / game.rules.jail_turns)
    setting.unsold, setting.groups_each = scene.unsold * per_unit / players, game.color_count / (2 * players)
    setting.wage, setting.rent_level = 2 * tables.wage * per_ept, tables.rent_level
    setting.houses_per_street = tables.houses_per_street / 2
    setting.houses_left = min(1.0, max(0, scene.houses) / (4 * game.color_count + 1))
    setting.no_auctions, setting.no_rent_in_jail = not game.rules.auctions, not game.rules.rent_in_jail
