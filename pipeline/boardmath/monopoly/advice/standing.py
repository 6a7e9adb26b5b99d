"""Where each player stands, by exact figures: their plan, the bills ahead, and how long they last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate, median_ranks, rate
from boardmath.monopoly.advice.economy import MORTGAGED, Economy, level_of
from boardmath.monopoly.board.config import Tax
from boardmath.monopoly.engine.asking import Step
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.exact import shortage
from boardmath.monopoly.exact.income import street_rents
from boardmath.monopoly.exact.layouts import standing


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    changes: dict[int, int]
    """The new level of each deed that changes."""
    after: GameState

    @property
    def cost(self) -> int:
        """Net of mortgages."""
        return -sum(step.cash for step in self.steps)


def plan_of(economy: Economy, state: GameState, me: int, actions: Sequence[tuple[str, int]]) -> Plan:
    levels, steps = dict[int, int](), []
    for action, at in actions:
        if action == "build":
            levels[at], cash = levels.get(at, state.buildings[at]) + 1, -economy.streets[at].house_cost
        else:
            levels[at], cash = (
                (0, -economy.lifting_cost(at)) if action == "lift" else (MORTGAGED, economy.loan(at))
            )
        steps.append(Step(action, at, cash, max(0, levels[at])))
    changes = {at: level for at, level in sorted(levels.items()) if level != level_of(state, at)}
    paid = Deal({}, {me: sum(step.cash for step in steps)})
    return Plan(steps, changes, _with_levels(state, changes).after(paid, economy.board))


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


class Bill(NamedTuple):
    at: int
    amount: int
    landings: float
    """Those to be expected in the player's next turn, if they throw as a free player."""


def next_bills(economy: Economy, state: GameState, player: int) -> list[Bill]:
    """Each rent and tax."""
    if state.players[player].misses_turn:
        return []
    starts = np.zeros(len(economy.turn.transition))
    starts[state.players[player].at] = 1
    landings = economy.turn.landings(starts).tolist()
    amounts = {
        at: square.amount for at, square in enumerate(economy.board.squares) if isinstance(square, Tax)
    }
    for rival in solvent(state):
        amounts |= rents_of(economy, state, rival) if rival != player else {}
    return [Bill(at, amount, landings[at]) for at, amount in amounts.items()]


def rents_of(economy: Economy, state: GameState, owner: int) -> dict[int, int]:
    """A utility's is for the mean throw."""
    rents = {}
    for holding, at, level in economy.owned(state, owner):
        if level != MORTGAGED:
            deed, index = economy.deeds[at], economy.rent_index(holding, level)
            if deed.kind == "street":
                rents[at] = street_rents(deed, economy.board.rules)[index]
            elif deed.kind == "railroad":
                rents[at] = deed.rents[index]
            else:
                rents[at] = round(deed.dice_multipliers[index] * economy.mean_roll)
    return rents


def p_short(economy: Economy, state: GameState, player: int, cash: int) -> float:
    """At most this is the chance of a bill above so much cash in the next turn."""
    return min(1.0, sum(each.landings for each in next_bills(economy, state, player) if each.amount > cash))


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
