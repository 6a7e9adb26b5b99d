"""How many rolls the robber blocks before it is moved on.

Before each roll a knight moves it with chance q. If none does, the dice show its hex's number with
chance p, or a 7 with chance 1/6. So each roll is a race between a block, with chance (1 − q)p, and a
move, with chance q + (1 − q)/6, and the count of blocks is geometric. With no knights its mean is 6p.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from boardmath.core.dice import chance_of


@dataclass(frozen=True)
class RobberOdds:
    number: int
    knight_chance: Fraction = Fraction(0)

    @property
    def p_roll(self) -> Fraction:
        return chance_of(self.number)

    @property
    def p_moved(self) -> Fraction:
        return self.knight_chance + (1 - self.knight_chance) * chance_of(7)

    @cached_property
    def expected_blocks(self) -> Fraction:
        return (1 - self.knight_chance) * self.p_roll / self.p_moved

    @property
    def p_no_effect(self) -> Fraction:
        return 1 / (1 + self.expected_blocks)

    @property
    def variance(self) -> Fraction:
        return self.expected_blocks * (1 + self.expected_blocks)

    def p_at_least(self, blocks: int) -> Fraction:
        return (1 - self.p_no_effect) ** blocks

    def p_exactly(self, blocks: int) -> Fraction:
        return self.p_at_least(blocks) * self.p_no_effect


@lru_cache(maxsize=256)
def hex_odds(number: int | None, knight_chance: float) -> tuple[float, float]:
    """The chance of no effect and the mean blocks. A hex with no number is never blocked."""
    if number is None:
        return 1.0, 0.0
    odds = RobberOdds(number, Fraction(knight_chance))
    return float(odds.p_no_effect), float(odds.expected_blocks)


def efficiency(expected_blocks: float, damage: float, scarcity: float) -> float:
    # Adding zero turns −0.0 into 0.0.
    return expected_blocks * damage * scarcity + 0.0
