"""Win chances from the evaluator alone. Intervals are its error, as in docs/methods/monopoly-evaluator.md."""

import math
from collections.abc import Iterable
from dataclasses import replace

from boardmath.core.intervals import Estimate, around
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.evaluator.estimates import Evaluator
from boardmath.play.games import Verdict

CHANCE_ERROR = 0.25
"""Times √(p(1 − p))."""
CHANGE_ERROR, CHANGE_ERROR_SHARE = 0.08, 0.25
"""A sum, and a share of the change."""
TYPICAL_CHANCE_ERROR, TYPICAL_CHANGE_ERROR = 0.032, 0.03
"""The mean errors."""


class Glance(Evaluator):
    def win_rates(self, state: GameState) -> list[Estimate]:
        chances = self.chances(state).tolist()
        return [around(each, CHANCE_ERROR * math.sqrt(each * (1 - each) + 0.002), 0, 1) for each in chances]

    def judge(self, before: GameState, afters: Iterable[GameState]) -> list[Verdict]:
        base, verdicts = self.chances(before), []
        for chances in map(self.chances, afters):
            gains = (chances - base).tolist()
            changes = (around(each, CHANGE_ERROR + CHANGE_ERROR_SHARE * abs(each), -1, 1) for each in gains)
            verdicts.append(Verdict(tuple(changes), tuple(chances.tolist()), 0, 0.0, 0.0))
        return verdicts

    def varied(self, known: Verdict, state: GameState, others: Iterable[GameState]) -> list[Verdict]:
        """Given a trade's verdict and the state that it leads to, those of trades that lead to others."""
        base, verdicts = self.chances(state), []
        for shifts in ((self.chances(each) - base).tolist() for each in others):
            changes = (
                around(change.value + shift, change.margin + CHANGE_ERROR_SHARE * abs(shift), -1, 1)
                for change, shift in zip(known.changes, shifts, strict=True)
            )
            verdicts.append(replace(known, changes=tuple(changes)))
        return verdicts
