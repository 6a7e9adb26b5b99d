"""The tables of players for whom a board is balanced, and one more that only checks the result."""

from typing import NamedTuple

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import evens_wins
from boardmath.monopoly.engine.config.settings import Strategy

TRADERS = ("growth", "npv", "trading", "frontier", "expert")


class Company(NamedTuple):
    name: str
    players: tuple[Strategy | str, ...]
    """They fill the seats in turn."""

    @classmethod
    def of(cls, strategy: str) -> "Company":
        return cls(f"{strategy} players", (strategy,))


MIXED = (
    Company("mixed simple players", ("growth", "npv", "trading")),
    Company("mixed strong and simple players", ("expert", "trading", "frontier", "npv", "growth")),
)
_CAUTIOUS = Strategy(
    strategy="growth", reserve="threat", horizon=25, seller_share=0.5, mortgage_to_build=False
)
UNSEEN = Company("cautious players", (_CAUTIOUS,))
"""The search never plays them."""


def panel(board: Board) -> list[Company]:
    """The designer's own strategy is first, and the goals for length go by it."""
    own = board.balance.strategy
    if board.rules.junior:
        return [Company("the players", (own,))]
    if own == "no-trade" or not evens_wins(board):
        return [Company.of(own)]
    return [*map(Company.of, dict.fromkeys([own, *TRADERS])), *MIXED]


def examiners(board: Board) -> list[Company]:
    companies = panel(board)
    return companies + [UNSEEN] * (len(companies) > 1)
