"""One game, from Python: play it out many times, or take it move by move."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.engine import entry, moves
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.record import Game, Outcome
from boardmath.catan.engine.setups import Record, Setup
from boardmath.catan.engine.state import OVER
from boardmath.catan.evaluator.weights import shipped_weights, write_network
from boardmath.catan.judge.case import Case
from boardmath.catan.strategies import NAMES
from boardmath.core.records import blank, dtype_of
from boardmath.core.sharing import paced
from boardmath.play.tally import Outcomes
from boardmath.play.weights import Weights

MAX_ROUNDS = 500
EXPERT, GREEDY, RANDOM = (Strategy(strategy=name) for name in ("expert", "greedy", "random"))
SHY_EXPERT = Strategy(strategy="expert", trades=False)

NO_OUTCOMES: Any = np.zeros(0, dtype_of(Outcome))
NO_CASE: Any = np.zeros(0, dtype_of(Case))


class Umpire:
    """For one thread. Dice depend only on the seed and the game's number, so two starts pair up."""

    def __init__(
        self,
        setup: Setup,
        strategies: Sequence[Strategy] = (),
        weights: Sequence[Weights] = (),
        **settings: Any,
    ) -> None:
        """Players are experts by default. `settings` are fields of `record.Game`.

        Of two sets of `weights`, the first is the first player's and the luck's, and the second the others'.
        """
        self.games = blank(dtype_of(Game))
        self.game = game = self.games[0]
        for network, each in zip(game["networks"], weights or [shipped_weights()], strict=False):
            write_network(network, each)
        game["max_turns"], game["stop_phase"] = MAX_ROUNDS * setup.seats, OVER
        game["entrants"]["network"][1:] = len(weights) > 1
        self.seat(strategies or [EXPERT] * setup.seats)
        for name, value in settings.items():
            game[name] = value
        self.start_from(setup)

    def seat(self, strategies: Sequence[Strategy]) -> None:
        write_entrants(self.game["entrants"], strategies)

    def start_from(self, setup: Setup, seed: int = 0, number: int = 0, task: int = entry.SET_OUT) -> None:
        """`now` becomes the start of that game, with any unknown cards dealt."""
        self.setup, games = setup, self.games
        games["island"], games["start"] = setup.layout, setup.states
        games["unknown_cards"], games["unknown_development"] = setup.unknown_cards, setup.unknown_development
        self.ask(task, number, seed)

    def play(self, games: int, seed: int, first: int = 0) -> Outcomes:
        """Plays games from the start, numbered from `first`. `now` is left where the last one stopped."""
        outcomes: Any = np.zeros(games, dtype_of(Outcome))
        done = 0
        # Python can't answer Ctrl-C until compiled code returns.
        pace = paced(first=2000, most=2_000_000, seconds=0.05)
        while done < games:
            rest = outcomes[done:]
            more = entry.attend(
                self.games, NO_CASE, entry.PLAY, int(seed), int(first + done), len(rest), rest, next(pace)
            )
            if more == entry.UNSOUND:
                raise AssertionError(f"cards or pieces went astray in a game with seed {seed}")
            done += more
        return np.asarray(outcomes)

    def play_until(self, phase: int, turn: int, seed: int, number: int) -> Setup | None:
        """Where a game first stands in that phase, in that turn or later. None if it ends before."""
        self.game["stop_phase"], self.game["stop_turn"] = phase, turn
        self.play(1, seed, number)
        self.game["stop_phase"] = OVER
        return self.snapshot() if self.now["phase"] == phase else None

    @property
    def now(self) -> Record:
        return self.game["now"]

    def snapshot(self) -> Setup:
        """With every card as it lies."""
        return Setup(self.setup.island, self.setup.layout, self.games["now"].copy())

    def log(self) -> list[int]:
        """The last game's moves, with what came up, if `is_logging` was set."""
        return list(self.game["log"][: self.game["log_count"]].tolist())

    def legal(self) -> list[int]:
        self.ask(entry.LIST)
        return _first(self.game["legal"], "each")

    def make(self, move: int) -> None:
        self.ask(entry.MAKE, move)

    def lay_road(self, at: int, seat: int) -> None:
        """For nothing, wherever it is."""
        self.ask(entry.LAY_ROAD, moves.move_of(moves.ROAD, at, seat))

    def choose(self) -> int:
        """The actor's next move."""
        return self.ask(entry.CHOOSE)

    def options(self, of: str = "options") -> list[tuple[int, float]]:
        """What an expert weighs to choose it, best first: sites or robberies, or else `offers`."""
        self.choose()
        weighed = self.game["mind"][of]
        return list(zip(_first(weighed, "moves"), _first(weighed, "worths"), strict=True))

    def chances(self, roller: int) -> NDArray[np.float64]:
        """The evaluator's, if that player were about to roll."""
        self.ask(entry.EVALUATE, roller)
        return np.array(self.game["mind"]["scene"]["chances"][: self.setup.seats])

    def chances_now(self) -> NDArray[np.float64]:
        """Before a roll, or when the game is over."""
        mover = int(self.now["mover"])
        return np.eye(self.setup.seats)[mover] if self.now["phase"] == OVER else self.chances(mover)

    def ask(self, task: int, number: int = 0, seed: int = 0) -> int:
        # Any other type of integer would compile the whole engine again.
        return entry.attend(self.games, NO_CASE, task, int(seed), int(number), 0, NO_OUTCOMES, 0)


def write_entrants(entrants: Record, strategies: Sequence[Strategy]) -> None:
    for entrant, each in zip(entrants, strategies, strict=False):
        entrant["strategy"], entrant["trades"] = NAMES.index(each.strategy), each.trades


def _first(record: Record, field: str) -> list[Any]:
    return list(record[field][: record["count"]].tolist())


def steady_wins(outcomes: Outcomes, seats: int) -> NDArray[np.float64]:
    """For each game and seat, 1 for a win and 0 for a loss, less any luck that was weighed."""
    return np.asarray((outcomes["winner"][:, None] == np.arange(seats)) - outcomes["luck"][:, :seats])
