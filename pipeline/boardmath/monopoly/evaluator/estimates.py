"""The evaluator's chances for states, from Python. No game is played, so little needs compiling."""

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
from boardmath.monopoly.evaluator.tables import ONLOOKER, is_familiar, tables_of, write_weights
from boardmath.monopoly.strategies.expert.buying import bid
from boardmath.monopoly.strategies.expert.jail import gain_by_leaving
from boardmath.monopoly.strategies.expert.judging import stake
from boardmath.play.weights import Weights

_CHANCES, _BID, _JAIL = range(3)


class Evaluator:
    """For one board, which is solved once. Threads can share it."""

    def __init__(self, board: Board, weights: Weights | None = None) -> None:
        self._record, self._lock = new_record(board, [EXPERT] * MAX_PLAYERS), threading.Lock()
        if weights:
            write_weights(self._record[0], [weights] * MAX_PLAYERS)

    def chances(self, state: GameState) -> Floats:
        """By player. With nobody to move, the mean over each moving first. Cash may be below 0."""
        chances = self._ask(state, _CHANCES)[: len(state.players)]
        return chances / float(chances.sum())

    def bid(self, state: GameState, me: int, position: int) -> int:
        """The most that `expert` would pay for an unowned deed."""
        return int(self._ask(state, _BID, me, position)[0])

    def gain_by_leaving(self, state: GameState, me: int) -> float:
        """What a prisoner's chance gains by leaving before their next throw."""
        return float(self._ask(state, _JAIL, me)[0])

    def keenness_to_build(self, state: GameState, me: int) -> float:
        """The fall in chance that `expert` overlooks, for each unit of money that goes into houses."""
        return EXPERT.keenness * stake(self.chances(state)[me]) / float(tables_of(self._record[0]).unit)

    def is_familiar(self) -> bool:
        return is_familiar(self._record[0])

    def _ask(self, state: GameState, question: int, me: int = 0, position: int = 0) -> Floats:
        answer = np.zeros(MAX_PLAYERS)
        with self._lock:
            write_start(self._record[0], state)
            _answer(self._record, question, me, position, answer)
        return answer


@compiled
def _answer(games: list[Game], question: int, me: int, position: int, answer: Floats) -> None:
    game, number = games[0], 0
    set_out(game, number, number)
    if question != _CHANCES:
        game.mover = me
        answer[0] = bid(game, me, position) if question == _BID else gain_by_leaving(game, me)
        return
    for number in range(game.alive if game.start.to_move == NOBODY else 1):
        set_out(game, 0, number)
        scene = look(game)
        evaluate(game, scene, ONLOOKER)
        for each in range(game.player_count):
            answer[each] += scene.chances[each]
