"""The steps in which a board's figures are printed."""

import math
from statistics import median

from boardmath.monopoly.board.config import Board

_RENT_STEPS = [(30, 1), (100, 5), (600, 10), (1500, 25)]
"""Each holds below its figure."""


class Rounding:
    def __init__(self, board: Board) -> None:
        streets = board.streets().values()
        common = math.gcd(*(rent for street in streets for rent in street.rents)) or 1
        self._unit: int = 10 ** (len(str(common)) - len(str(common).rstrip("0")))
        """Of the rents: 1, or 10,000 on an edition in millions."""
        self.price_step = board.balance.price_step or _usual_step(board)

    def step(self, lever: str, figure: float) -> int:
        if lever == "rents":
            units = figure / self._unit
            coarse: int = 5 * 10 ** int(math.log10(max(units, 1) / 50))
            return int(self._unit * next((step for below, step in _RENT_STEPS if units < below), coarse))
        return self.price_step * (5 if figure >= 50 * self.price_step else 1)

    def rounded(self, lever: str, figure: float) -> int:
        step = self.step(lever, figure)
        return max(1, round(figure / step)) * step


def _usual_step(board: Board) -> int:
    """The step that the board's prices already keep to, or else about a twentieth of a typical one."""
    streets = board.streets().values()
    typical = median([each.price for each in streets if each.price] or [board.rules.starting_cash / 7])
    steps = (digit * 10**power for power in range(10) for digit in (1, 5))
    usual: int = max(step for step in steps if step <= max(1, typical / 12))
    own = math.gcd(*(figure for each in streets for figure in (each.price, each.house_cost)))
    return own if usual <= own <= typical / 6 else usual
