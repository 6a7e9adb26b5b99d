"""The bare evaluator's chances, by which to test it. The chances that people see are the judge's."""

import threading

import numpy as np

from boardmath.core.compiled import compiled
from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.record import MAX_PLAYERS, NOBODY, Game
from boardmath.monopoly.engine.rules.opening import set_out
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.engine.state_record import new_record, write_start
from boardmath.monopoly.evaluator.network import evaluate
from boardmath.monopoly.evaluator.scene import look
from boardmath.monopoly.evaluator.tables import ONLOOKER, write_weights
from boardmath.play.weights import Weights


class Evaluator:
    """For one board, which is solved once. Threads can share it."""

    def __init__(self, board: Board, weights: Weights | None = None) -> None:
        self._record, self._lock = new_record(board, [EXPERT] * MAX_PLAYERS), threading.Lock()
        if weights:
            write_weights(self._record[0], [weights] * MAX_PLAYERS)

    def chances(self, state: GameState) -> Floats:
        """By player. With nobody to move, the mean over each moving first. Cash may be below 0."""
        chances = np.zeros(len(state.players))
        with self._lock:
            write_start(self._record[0], state)
            _add_chances(self._record, chances)
        return chances / float(chances.sum())


@compiled
def _add_chances(games: list[Game], chances: Floats) -> None:
    game, number = games[0], 0
    set_out(game, number, number)
    for number in range(game.alive if game.start.to_move == NOBODY else 1):
        set_out(game, 0, number)
        scene = look(game)
        evaluate(game, scene, ONLOOKER)
        for each in range(game.player_count):
            chances[each] += scene.chances[each]
