"""Trajectories: every player's expected cash, buildings and EPT, round by round, all together.

In each round a player builds what cash above the reserve allows, collects their EPT from each opponent, pays
each opponent's, draws a salary, and pays toward the deeds that the bank still has. A debt is met by
mortgaging and by selling buildings at half price, so rent paid slows and then undoes the payer's building.
A trajectory's NPV is the player's worth now plus each round's change in it, discounted. What a trade adds to
each NPV decides whether the article's rules accept it, and at what price.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.advice.economy import MORTGAGED, Economy, Holding
from boardmath.monopoly.advice.reach import building_group
from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.studies.trades import projection as p
from boardmath.monopoly.studies.trades.appraiser import Sale

HORIZON = 50
DISCOUNT_RATE = 0.02
_DISCOUNTS = (1 + DISCOUNT_RATE) ** -np.arange(1.0, HORIZON + 1)
_MOST_KEPT = 200


@dataclass(frozen=True)
class Trajectory:
    """Each array has a row for each round, from 0 for now, and a column for each player."""

    cash: Floats
    ept: Floats
    worth: Floats
    buildings: Floats
    """A hotel counts as five."""
    is_in: Floats

    @property
    def leader(self) -> int:
        """Whoever is richest at the end."""
        return int(np.isclose(self.worth[-1], self.worth[-1].max()).argmax())


class Projector:
    def __init__(self, economy: Economy) -> None:
        self.economy = economy
        self._pay = cache(self._pay_by_round)
        self._steps = cache(partial(_steps, economy))
        self._by_layout: dict[object, tuple[Floats, p.Ints, Floats]] = {}

    def trajectory(self, state: GameState, rounds: int) -> Trajectory:
        out = self._project(state, rounds)
        return Trajectory(*(out[:, :, field] for field in (p.CASH, p.EPT, p.WORTH, p.BUILDINGS, p.IS_IN)))

    def npv(self, state: GameState) -> Floats:
        worth = self._project(state, HORIZON)[:, :, p.WORTH]
        value: Floats = worth[0] + (_DISCOUNTS[:, None] * (worth[1:] - worth[:-1])).sum(axis=0)
        return value

    def gains(self, state: GameState, deal: Deal) -> Floats:
        """What a deal adds to each player's NPV."""
        return self.npv(state.after(deal, self.economy.board)) - self.npv(state)

    def _project(self, state: GameState, rounds: int) -> Floats:
        key = state.owners, state.buildings, state.mortgaged, len(state.players)
        if key not in self._by_layout:
            if len(self._by_layout) >= _MOST_KEPT:
                self._by_layout.clear()
            ladders = [self._ladder(state, player) for player in range(len(state.players))]
            starts = np.cumsum([0, *map(len, ladders)], dtype=np.int64)
            stock = np.array(self.economy.stock(state), dtype=float)
            self._by_layout[key] = np.vstack(ladders), starts, stock
        steps, starts, stock = self._by_layout[key]
        out = np.zeros((rounds + 1, len(state.players), 5))
        out[0, :, p.CASH] = [player.cash for player in state.players]
        out[0, :, p.IS_IN] = [not player.bankrupt for player in state.players]
        unsold = tuple(at for at in self.economy.deeds if state.owners[at] is None)
        pay = self._pay(unsold, len(solvent(state)), rounds)
        p.project(steps.copy(), starts, stock.copy(), pay, float(self.economy.usual_reserve), out)
        return out

    def _pay_by_round(self, unsold: tuple[int, ...], players: int, rounds: int) -> Floats:
        """The net salary, less the half of each bank deed's price that mortgaging it wouldn't bring back."""
        pay = np.full(rounds + 1, self.economy.net_salary)
        for at in unsold:
            still_unsold = (1 - min(1.0, self.economy.landings[at])) ** (players * np.arange(rounds + 1))
            pay[1:] += np.diff(still_unsold) * self.economy.loan(at) / players
        return pay

    def _ladder(self, state: GameState, player: int) -> Floats:
        """All that a player has or could build, from the best return down."""
        holdings = self.economy.holdings(state, player)
        steps = np.vstack([np.zeros((0, p.HELD + 1)), *map(self._steps, holdings)])
        return steps[np.argsort(-steps[:, p.RATE], kind="stable")]


@lru_cache(8)
def projector_of(economy: Economy) -> Projector:
    """A position's measures share one, as it remembers what it has worked out."""
    return Projector(economy)


def _steps(economy: Economy, holding: Holding) -> Floats:
    """A holding's deeds, and then its buildings in a legal order that starts with those that stand."""
    index, spare = holding.set_index, not economy.can_build(holding)
    rows = []
    for at, level in holding.deeds():
        ept, held = economy.deed_ept(holding, at, 0), level != MORTGAGED
        rows.append((economy.lifting_cost(at), economy.loan(at), ept, 0, 0, 0, index, spare, 1, held))
    if not spare:
        group = building_group(economy, holding)
        for level in range(1, HOTEL + 1):
            houses, hotels = (-4, 1) if level == HOTEL else (1, 0)
            for street in sorted(group.by_rate[level], key=lambda street: group.built[street] < level):
                cost, stands = group.house_costs[street], group.built[street] >= level
                gain = group.gain(street, level)
                rows.append((cost, cost // 2, gain, 0, houses, hotels, index, False, 0, stands))
    steps = np.array(rows, dtype=float)
    # A deed that is already held costs only the loan forgone.
    costs = np.maximum(1, np.where(steps[:, p.IS_DEED], steps[:, p.REFUND], steps[:, p.COST]))
    gains = steps[:, p.GAIN]
    steps[:, p.RATE] = gains / costs if spare else _run_rates(gains.tolist(), costs.tolist())
    return steps


def _run_rates(gains: Sequence[float], costs: Sequence[float]) -> list[float]:
    """Each step's EPT per dollar, pooled with any better steps after it, so that rates never rise."""
    runs: list[tuple[float, float, int]] = []
    for gain, cost in zip(gains, costs, strict=True):
        count = 1
        while runs and runs[-1][0] / runs[-1][1] < gain / cost:
            before = runs.pop()
            gain, cost, count = gain + before[0], cost + before[1], count + before[2]
        runs.append((gain, cost, count))
    return [gain / cost for gain, cost, count in runs for _ in range(count)]


class Stakes(NamedTuple):
    """Trajectory gains, as one party to a trade sees them."""

    own: float
    proposer: float
    bystanders: float
    """All the other players together."""

    def two_player_accepts(self) -> bool:
        """Yes if I don't lose, and gain at least as much as the proposer."""
        return self.own >= max(0.0, self.proposer)

    def n_body_balance(self, proposer_coupling: float, bystander_coupling: float) -> float:
        """The N-body rule accepts when this is 0 or more."""
        return self.own - proposer_coupling * self.proposer + bystander_coupling * self.bystanders

    def rulings(self, position: Position) -> dict[str, float]:
        balance = self.n_body_balance(position.proposer_coupling, position.bystander_coupling)
        accepts = {"two_player_accepts": self.two_player_accepts(), "n_body_accepts": balance >= 0}
        return {**accepts, "n_body_balance": balance}


def stakes(gains: Floats, me: int, traders: Sequence[int]) -> Stakes:
    """Among several other traders, the one who gains most is taken to be the proposer."""
    proposer = max((float(gains[each]) for each in traders if each != me), default=0.0)
    return Stakes(float(gains[me]), proposer, float(gains.sum() - gains[me] - proposer))


def npv_fair(projector: Projector, sale: Sale) -> int | None:
    """The price, to the unit, at which the seller's gain draws level with the buyer's.

    None if the two haven't the cash for it.
    """
    offered = _sellers_stakes(projector, sale)

    def lead(price: int) -> float:
        own, proposer, _ = offered(price)
        return own - proposer

    low, high = sale.lowest, sale.highest
    if low > high or lead(high) < 0 or lead(low) > 0:
        return None
    price = _least_above(low, high, lambda price: lead(price) >= 0)
    return low if price == low + 1 and lead(low) >= 0 else price


def asking_price(projector: Projector, sale: Sale) -> int | None:
    """The least round sum that the two-player rule accepts, if the buyer has it."""
    offered, step = _sellers_stakes(projector, sale), projector.economy.price_step
    if not offered(sale.highest).two_player_accepts():
        return None
    low, high = -(-sale.lowest // step) - 1, -(-sale.highest // step)
    steps = _least_above(low, high, lambda steps: offered(steps * step).two_player_accepts())
    return min(steps * step, sale.highest)


def _sellers_stakes(projector: Projector, sale: Sale) -> Callable[[int], Stakes]:
    """By price."""
    before = projector.npv(sale.state)
    return lambda price: stakes(projector.npv(sale.after(price)) - before, sale.seller, [sale.buyer])


def _least_above(low: int, high: int, is_enough: Callable[[int], bool]) -> int:
    """By bisection, given that `high` is enough."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high
