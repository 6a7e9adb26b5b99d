"""What `simulate` says of Catan."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.checks.play import refuse_unplayable
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import Trade
from boardmath.catan.engine.actions import narrate
from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.setups import around_trade
from boardmath.catan.engine.simulator import CatanTally, Simulator, Start
from boardmath.catan.engine.umpire import EXPERT, MAX_ROUNDS
from boardmath.catan.steward.starting import replayed
from boardmath.core.intervals import cells
from boardmath.core.words import counted
from boardmath.errors import InputError
from boardmath.play.contest import Contest
from boardmath.play.registration import Question
from boardmath.play.steward import Steward


@dataclass(frozen=True)
class CatanContest(Contest[Start, CatanTally]):
    engine: Simulator

    def story(self, game: int) -> Iterator[str]:
        return narrate(self.engine.umpire(self.start, game), self.names, self.seed, game)

    def replayed(self, game: int) -> Steward:
        return replayed(self.engine.umpire(self.start, game), self.names, self.seed, game)

    def wins_and_luck(self, games: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        simulator, count = Simulator(self.engine.strategies, weigh_luck=True), len(self.names)
        played = simulator.play(self.start, games, seed=self.seed, threads=None)
        seats = np.argsort(played["entrant"][:, :count], axis=1)
        return np.eye(count)[played["winner"]], np.take_along_axis(played["luck"], seats, axis=1)

    def _figures(self, played: CatanTally) -> dict[str, Any]:
        return {"moves": played.moves, "trades": played.trades}

    def _player_figures(self, played: CatanTally, me: int) -> dict[str, Any]:
        return {"trades": self.engine.strategies[me].trades} | cells("win_rate", played.win_rate(me))

    def _lengths(self, played: CatanTally) -> Iterator[str]:
        yield f"The mean game took {played.turns / self.games:.0f} turns."
        if played.unfinished:
            yield f"After {MAX_ROUNDS} rounds, {counted(played.unfinished, 'game')} went to the most points."


def tournament_contest(config: CatanTournament) -> CatanContest:
    return CatanContest(Simulator(config.strategies), config.board, config.names(), config.games, config.seed)


def contest_of(config: CatanTournament | CatanBoard, asked: Question, trade: Trade | None) -> CatanContest:
    if asked.max_rounds:
        raise InputError(f"Catan takes no --max-rounds: a game stops after {MAX_ROUNDS}.")
    given = asked.given("games", "seed")
    if isinstance(config, CatanTournament):
        return tournament_contest(config.model_copy(update=given))
    refuse_unplayable(config, asked.file)
    start, names = setup_of(config), config.names_in_play
    if trade:
        _, start = around_trade(start, names, trade.transfers)
    return CatanContest(Simulator([EXPERT] * len(names)), start, names, **{"games": 1000, "seed": 1} | given)
