"""What `simulate` says of Monopoly. A game is won outright, or on net worth at the round limit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.narration import narrate
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, opening_state
from boardmath.monopoly.engine.tally import MonopolyTally
from boardmath.monopoly.steward.starting import begin
from boardmath.play.contest import Contest
from boardmath.play.steward import Steward


@dataclass(frozen=True)
class MonopolyContest(Contest[GameState | None, MonopolyTally]):
    engine: Simulator

    def story(self, game: int) -> Iterable[str]:
        board = self.engine.board
        log, outcome = self.engine.replay(self.start, seed=self.seed, game=game)
        return narrate(board, self.names, self.start or opening_state(board, len(self.names)), log, outcome)

    def replayed(self, game: int) -> Steward:
        engine = self.engine
        steward = begin(
            engine.board, self.start, self.names, engine.strategies, engine.max_rounds, (self.seed, game)
        )
        steward.go_live()
        steward.follow_strategies()
        return steward

    def wins_and_luck(self, games: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        board, strategies = self.engine.board, self.engine.strategies
        simulator = Simulator(board, strategies, self.engine.max_rounds, weigh_luck=True)
        played = simulator.play(self.start, games, seed=self.seed, threads=None)
        return np.eye(len(strategies))[played["winner"]], played["luck"][:, : len(strategies)]

    def _figures(self, played: MonopolyTally) -> dict[str, Any]:
        return {"median_rounds": played.median_rounds()[0]}

    def _player_figures(self, played: MonopolyTally, me: int) -> dict[str, Any]:
        return played.win_columns(me)

    def _columns(self, played: MonopolyTally) -> dict[str, list[str]]:
        return {"outright": [f"{wins / self.games:6.1%}" for wins in played.outright_wins]}

    def _lengths(self, played: MonopolyTally) -> Iterator[str]:
        yield (
            f"{played.unfinished:,} ({played.unfinished / self.games:.1%}) reached the limit of "
            f"{self.engine.max_rounds:,} rounds and went to the highest net worth."
        )
        if median := played.median_rounds()[0]:
            yield f"The median game ended in round {median:,}."


def contest_of(config: Tournament | Position) -> MonopolyContest:
    if isinstance(config, Tournament):
        strategies, start = list(config.strategies), None
    else:
        strategies, start = config.strategies(), config.state()
    simulator = Simulator(config.board, strategies, config.max_rounds)
    return MonopolyContest(simulator, start, config.names(), config.games, config.seed)
