"""What trajectory gains alone say of a trade: whether to accept it, and at what price."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from boardmath.core.markov import Floats
from boardmath.monopoly.advice.prices import Sale
from boardmath.monopoly.studies.trades.trajectory import Projector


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
    before, board = projector.npv(sale.state), projector.economy.board
    return lambda price: stakes(
        projector.npv(sale.state.after(sale.at(price), board)) - before, sale.seller, [sale.buyer]
    )


def _least_above(low: int, high: int, is_enough: Callable[[int], bool]) -> int:
    """By bisection, given that `high` is enough."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high
