"""Rules that accept or refuse a trade from its trajectory gains alone, with no games played."""

from collections.abc import Sequence
from typing import NamedTuple

from boardmath.core.markov import Floats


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
