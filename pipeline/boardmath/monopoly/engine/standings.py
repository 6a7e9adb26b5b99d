"""A tournament or a position, ready to play, and who wins it how often."""

from dataclasses import dataclass
from typing import Any

from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.engine.tally import Tally


@dataclass(frozen=True)
class Contest:
    """What a tournament and a position have in common."""

    simulator: Simulator
    names: list[str]
    state: GameState | None
    """None for a tournament."""

    @classmethod
    def of(cls, config: Tournament | Position) -> "Contest":
        if isinstance(config, Tournament):
            return cls(Simulator(config.board, config.strategies, config.max_rounds), config.names(), None)
        simulator = Simulator(config.board, config.strategies(), config.max_rounds)
        return cls(simulator, config.names(), config.state())

    def standings(self, played: Tally) -> list[dict[str, Any]]:
        """A game is won outright, as the last player left, or on net worth at the round limit."""
        players = zip(self.names, self.simulator.strategies, strict=True)
        return [
            {"name": name, "strategy": strategy.strategy} | played.win_columns(me)
            for me, (name, strategy) in enumerate(players)
        ]

    def round_limit_note(self, played: Tally) -> str:
        games = f"{played.unfinished:,} ({played.unfinished / played.games:.1%})"
        limit = f"the limit of {self.simulator.max_rounds:,} rounds"
        return f"{games} reached {limit} and went to the highest net worth."
