"""Where each player stands: what to build now, the reserve to hold, and how long they may last."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate, median_ranks, rate
from boardmath.monopoly.advice.appraiser import Appraiser
from boardmath.monopoly.advice.economy import MORTGAGED, Economy, level_of
from boardmath.monopoly.advice.glance import Glance
from boardmath.monopoly.advice.play_outs import MonopolyPlayOuts
from boardmath.monopoly.board.config import Tax
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.exact import shortage
from boardmath.monopoly.exact.income import street_rents
from boardmath.monopoly.exact.layouts import standing
from boardmath.play.games import compare
from boardmath.play.play_outs import GameRange

RESERVES = (1, 0, 2, 4)
"""The reserves that are tried, as multiples of the usual one."""
MOST_PLANS = 60


@dataclass(frozen=True)
class Plan:
    reserve: int
    cost: int
    """Net of mortgages."""
    ept: float
    changes: dict[int, int]
    """The new level of each deed that changes."""
    p_short: float = 0.0
    """At most this is the chance of a bill above the reserve in the next turn."""


def plan(appraiser: Appraiser, state: GameState, player: int, games: int) -> Plan:
    """The best point of the frontier that leaves the reserve.

    Its risk is from the rents that will stand once the opponents have built what they can.
    """
    economy, rivals_built = appraiser.economy, state
    for rival in solvent(state):
        if rival != player:
            changes = _spending(appraiser, rivals_built, rival, economy.usual_reserve).changes
            rivals_built = _with_levels(rivals_built, changes)
    if appraiser.glance:
        chosen = _best_by_evaluator(appraiser, appraiser.glance, state, player)
    else:
        chosen = _spending(appraiser, state, player, best_reserve(appraiser, state, player, games))
    risk = sum(chance for bill, chance in _next_bills(economy, rivals_built, player) if bill > chosen.reserve)
    return replace(chosen, p_short=min(1.0, risk))


def _best_by_evaluator(appraiser: Appraiser, glance: Glance, state: GameState, player: int) -> Plan:
    """Of the frontier's points in reach. Like `expert`, it builds unless that clearly lowers its chance."""
    cash, costs = state.players[player].cash, appraiser.reach.of(state, player).cost
    costs = costs[costs <= cash].tolist()
    reserves = [cash - cost for cost in costs[:: -1 - len(costs) // MOST_PLANS]]
    idle = Plan(min(cash, appraiser.economy.usual_reserve), 0, appraiser.economy.ept(state, player), {})
    plans = [each for reserve in reserves if (each := _spending(appraiser, state, player, reserve)).changes]
    keenness, streets = glance.keenness_to_build(state, player), appraiser.economy.streets

    def purchases(plan: Plan) -> object:
        return _with_levels(state, plan.changes).buildings, state.mortgaged.intersection(plan.changes)

    # Of the ways to pay for the same things, the one that mortgages least.
    plans = list({purchases(each): each for each in reversed(plans)}.values())

    def merit(plan: Plan) -> float:
        built = _with_levels(state, plan.changes)
        after = built.after(Deal({}, {player: -plan.cost}), appraiser.economy.board)
        new_houses = zip(built.buildings, state.buildings, strict=True)
        on_houses = sum(
            (n - old) * streets[at].house_cost for at, (n, old) in enumerate(new_houses) if n > old
        )
        return float(glance.chances(after)[player] + keenness * on_houses)

    best = max([idle, *plans], key=merit)
    # What is left over only because nothing more can be bought is no reserve.
    is_short_of_more = best.changes and best.cost < costs[-1]
    return best if is_short_of_more else replace(best, reserve=min(best.reserve, idle.reserve))


def best_reserve(appraiser: Appraiser, state: GameState, player: int, games: int) -> int:
    """The usual reserve, unless keeping to another surely wins more of the same games."""
    play_outs, usual = appraiser.play_outs, appraiser.economy.usual_reserve
    if not appraiser.economy.full_groups(state, player):
        return usual
    played = {}
    for reserve in dict.fromkeys(usual * each for each in RESERVES):
        strategies = list(play_outs.simulator.strategies)
        strategies[player] = strategies[player].model_copy(update={"reserve": reserve})
        simulator = Simulator(play_outs.simulator.board, strategies, play_outs.simulator.max_rounds)
        trial = MonopolyPlayOuts(simulator, play_outs.seed, play_outs.workers)
        (played[reserve],) = trial.play([state], games, GameRange.SEARCH)
    gains = {r: compare(played[usual], played[r], len(state.players)).changes[player] for r in played}
    return max((r for r in gains if gains[r].low > 0), key=lambda r: gains[r].value, default=usual)


def _spending(appraiser: Appraiser, state: GameState, player: int, reserve: int) -> Plan:
    found, budget = appraiser.reach.of(state, player), state.players[player].cash - reserve
    ept = appraiser.economy.ept(state, player)
    point = found.point_at(budget)
    if found.cost[point] > budget or found.ept[point] <= ept * (1 + 1e-9):
        return Plan(reserve, 0, ept, {})
    changes = {at: level for at, level in found.layout_at(budget).items() if level != level_of(state, at)}
    return Plan(reserve, int(found.cost[point]), float(found.ept[point]), changes)


def building_stages(economy: Economy, state: GameState, levels: Mapping[int, int]) -> list[list[str]]:
    """The groups that a plan builds on: all in one stage, unless a shortage makes their order matter."""
    jobs = {}
    for name, streets in economy.board.groups().items():
        if any(levels.get(at, 0) > 0 for at in streets):
            after = standing([levels.get(at, state.buildings[at]) for at in streets])
            jobs[name] = shortage.jobs([state.buildings[at] for at in streets], *np.array(after))
    if not jobs:
        return []
    names, (kept, returned) = list(jobs), np.array([*jobs.values()]).T
    if (kept + returned).sum() <= economy.stock(state)[0]:
        return [names]
    return [[names[index]] for index in shortage.building_order(kept, returned)]


def _with_levels(state: GameState, levels: dict[int, int]) -> GameState:
    return replace(
        state,
        buildings=tuple(max(0, levels.get(at, count)) for at, count in enumerate(state.buildings)),
        mortgaged=state.mortgaged.difference(levels) | {at for at in levels if levels[at] == MORTGAGED},
    )


def _next_bills(economy: Economy, state: GameState, player: int) -> list[tuple[int, float]]:
    """Each rent and tax, with the expected landings on it in the player's next turn."""
    if state.players[player].misses_turn:
        return []
    starts = np.zeros(len(economy.turn.transition))
    starts[state.players[player].at] = 1
    landings = economy.turn.landings(starts).tolist()
    bills = [(s.amount, landings[at]) for at, s in enumerate(economy.board.squares) if isinstance(s, Tax)]
    for rival in solvent(state):
        for holding, at, level in economy.owned(state, rival) if rival != player else ():
            if level != MORTGAGED:
                deed, index = economy.deeds[at], economy.rent_index(holding, level)
                if deed.kind == "street":
                    rent = street_rents(deed, economy.board.rules)[index]
                elif deed.kind == "railroad":
                    rent = deed.rents[index]
                else:
                    rent = round(deed.dice_multipliers[index] * economy.mean_roll)
                bills.append((rent, landings[at]))
    return bills


def turns_covered(cash: int, ept: float) -> float | None:
    return cash / ept if ept > 1e-9 else None


class Knockout(NamedTuple):
    chance: Estimate
    """Of the opponent going bankrupt while the player is still in."""
    rounds: list[int | None]
    """In those games: the round's 10th percentile, its median with a 95% interval, and its 90th.
    The interval has no top if there are too few games."""


def knockout(bankrupt_in: NDArray[np.int16], player: int, opponent: int) -> Knockout:
    """`bankrupt_in` has a row for each game and a column for each player: the round, or 0."""
    mine, theirs = bankrupt_in[:, player], bankrupt_in[:, opponent]
    rounds = theirs[(theirs > 0) & ((mine == 0) | (mine > theirs))]
    chance = rate(len(rounds), len(theirs))
    if not len(rounds):
        return Knockout(chance, [])
    first, last = np.quantile(rounds, [0.1, 0.9], method="inverted_cdf").astype(int).tolist()
    by_rank = [1, *np.sort(rounds).tolist(), None]
    return Knockout(chance, [first, *(by_rank[rank] for rank in median_ranks(len(rounds))), last])
