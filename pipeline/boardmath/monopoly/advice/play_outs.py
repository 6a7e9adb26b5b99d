"""How Monopoly's positions are played out: plainly, with the luck taken out, or for only a few rounds."""

from functools import cached_property

from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.simulator import Simulator, can_weigh_luck
from boardmath.monopoly.engine.state import GameState
from boardmath.play.play_outs import Manner, PlayOuts

PLAIN = Manner(worth=1, doubt=1.0, piece=1000)
WEIGHED = Manner(worth=20, doubt=0.3, piece=50)
SHORT = Manner(worth=60, doubt=0.1, piece=40, stops_short=True)
SHORT_ROUNDS = 10
_DEAR = ("expert", "frontier")


def can_stop_short(simulator: Simulator) -> bool:
    """The evaluator foretells games among plain experts, that end before their round limit."""
    as_trained = all(each.describe() == EXPERT.describe() for each in simulator.strategies)
    return as_trained and simulator.max_rounds >= 100 and can_weigh_luck(simulator.board)


class MonopolyPlayOuts(PlayOuts[GameState]):
    """Takes the luck out of games only among strategies that are slow enough for it to pay."""

    simulator: Simulator

    def __init__(
        self,
        simulator: Simulator,
        seed: int,
        workers: Workers = IN_PROCESS,
        first: int = 0,
        short: bool = False,
    ) -> None:
        is_dear = any(each.strategy in _DEAR for each in simulator.strategies)
        super().__init__(simulator, SHORT if short else WEIGHED if is_dear else PLAIN, seed, workers, first)
        self.weighs_luck = is_dear and can_weigh_luck(simulator.board)

    @cached_property
    def engine(self) -> Simulator:
        plain = self.simulator
        if not self.weighs_luck:
            return plain
        rounds = SHORT_ROUNDS if self.manner is SHORT else plain.max_rounds
        return Simulator(plain.board, plain.strategies, rounds, weigh_luck=True)
