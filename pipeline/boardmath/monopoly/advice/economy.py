"""A board's exact income figures, as they apply to a game in progress."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardmath.monopoly.board.config import Board, Tax
from boardmath.monopoly.engine.config.settings import mean_throw, price_step, usual_reserve
from boardmath.monopoly.engine.state import GameState, mortgage_interest
from boardmath.monopoly.exact.income import DeedSet, deed_sets, expected_rents
from boardmath.monopoly.exact.layouts import bank, standing
from boardmath.monopoly.exact.movement import turns

MORTGAGED = -1
"""A deed's level when it is mortgaged. Otherwise its level is its buildings."""


class Holding(NamedTuple):
    """What one player has of one set."""

    set_index: int
    positions: tuple[int, ...]
    levels: tuple[int, ...]

    def deeds(self) -> list[tuple[int, int]]:
        return list(zip(self.positions, self.levels, strict=True))


class Economy:
    """EPT is the long-run figure for tokens that leave jail at once."""

    def __init__(self, board: Board) -> None:
        self.board, self.deeds, self.streets = board, board.deeds(), board.streets()
        self.sets = deed_sets(board)
        self.set_of = {at: index for index, each in enumerate(self.sets) for at in each.positions}
        self.turn = turns(board)["leave"]
        landing = self.turn.long_run()
        self.income = expected_rents(self.turn, landing.turn_starts)
        self.landings: list[float] = landing.per_turn.tolist()
        self.mean_roll = mean_throw(board)
        laps = landing.rolls_per_turn * self.mean_roll / len(board.squares)
        taxes = [landing.per_turn[at] * s.amount for at, s in enumerate(board.squares) if isinstance(s, Tax)]
        self.net_salary = float(board.rules.salary * laps - sum(taxes))
        """Salary less taxes, per turn."""
        self.usual_reserve = usual_reserve(board)
        self.price_step = price_step(board)

    def holdings(self, state: GameState, player: int) -> list[Holding]:
        by_set: dict[int, list[int]] = {}
        for at in state.deeds_of(player):
            by_set.setdefault(self.set_of[at], []).append(at)
        return [
            Holding(index, tuple(held), tuple(level_of(state, at) for at in held))
            for index, held in sorted(by_set.items())
        ]

    def can_build(self, holding: Holding) -> bool:
        whole = self.sets[holding.set_index]
        return whole.kind == "street" and len(holding.positions) == len(whole.positions)

    def rent_index(self, holding: Holding, level: int) -> int:
        """Where a deed of the holding stands in `income`, at a level other than mortgaged."""
        if self.sets[holding.set_index].kind != "street":
            return len(holding.positions) - 1
        return level + 1 if self.can_build(holding) else 0

    def deed_ept(self, holding: Holding, at: int, level: int) -> float:
        return 0.0 if level == MORTGAGED else self.income[at][self.rent_index(holding, level)]

    def ept(self, state: GameState, player: int) -> float:
        return float(sum(self.deed_ept(each, at, level) for each, at, level in self.owned(state, player)))

    def owned(self, state: GameState, player: int) -> list[tuple[Holding, int, int]]:
        return [(holding, *deed) for holding in self.holdings(state, player) for deed in holding.deeds()]

    def loan(self, at: int) -> int:
        return self.deeds[at].price // 2

    def lifting_cost(self, at: int) -> int:
        return self.loan(at) + mortgage_interest(self.deeds[at].price)

    def list_price(self, positions: Sequence[int], state: GameState) -> int:
        """The printed prices, less what is owed on mortgages."""
        return sum(self.deeds[at].price - (at in state.mortgaged) * self.loan(at) for at in positions)

    def worth(self, state: GameState, player: int) -> int:
        """Cash, and what selling every building and mortgaging every deed would raise."""
        deeds = [at for at in state.deeds_of(player) if at not in state.mortgaged]
        built = (
            state.buildings[at] * (self.streets[at].house_cost // 2) for at in deeds if at in self.streets
        )
        return state.players[player].cash + sum(map(self.loan, deeds)) + sum(built)

    def stock(self, state: GameState) -> tuple[int, int]:
        """The houses and the hotels left in the bank."""
        (houses, hotels), (built, topped) = bank(self.board), standing(state.buildings)
        return max(0, houses - built), max(0, hotels - topped)

    def set_with(self, at: int) -> DeedSet:
        return self.sets[self.set_of[at]]

    def full_groups(self, state: GameState, player: int) -> list[Holding]:
        return [each for each in self.holdings(state, player) if self.can_build(each)]

    def tradable(self, state: GameState, player: int) -> list[Holding]:
        return [each for each in self.holdings(state, player) if max(each.levels) <= 0]

    def completed(self, before: GameState, after: GameState) -> tuple[tuple[int, int], ...]:
        """Each set that is newly in one hand, with its owner."""
        moved = (at for at in self.deeds if before.owners[at] != after.owners[at])
        found = []
        for index in sorted({self.set_of[at] for at in moved}):
            owner, *others = {after.owners[at] for at in self.sets[index].positions}
            if owner is not None and not others:
                found.append((index, owner))
        return tuple(found)

    def rounded(self, price: float) -> int:
        return int(np.floor(price / self.price_step + 0.5)) * self.price_step


def level_of(state: GameState, at: int) -> int:
    return MORTGAGED if at in state.mortgaged else state.buildings[at]
