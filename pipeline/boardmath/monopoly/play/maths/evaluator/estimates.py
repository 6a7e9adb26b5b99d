"""The evaluator's chances for states, from Python. No game is played, so little needs compiling."""

import threading

import numpy as np

from boardmath.core.compiled import compiled
from boardmath.core.markov import Floats
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.play.config.settings import EXPERT
from boardmath.monopoly.play.maths.evaluator.network import evaluate
from boardmath.monopoly.play.maths.evaluator.scene import look
from boardmath.monopoly.play.maths.evaluator.tables import write_weights
from boardmath.monopoly.play.maths.evaluator.weights import Weights
from boardmath.monopoly.play.maths.record import MAX_PLAYERS, NOBODY, Game
from boardmath.monopoly.play.maths.rules.opening import set_out
from boardmath.monopoly.play.maths.state import GameState
from boardmath.monopoly.play.maths.state_record import new_record, write_start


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
            self._record[0]["player_count"] = len(state.players)
            write_start(self._record[0], state)
            _estimate(self._record, chances)
        return chances / chances.sum()


@compiled
def _estimate(games: list[Game], chances: Floats) -> None:
    game, number = games[0], 0
    while number == 0 or (game.start.to_move == NOBODY and number < game.alive):
        set_out(game, 0, number)
        scene = look(game)
        evaluate(game, scene, 0)
        for me in range(game.player_count):
            chances[me] += scene.chances[me]
        number += 1
