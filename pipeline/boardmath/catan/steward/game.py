"""A game of Catan, a decision at a time, from Python. `moves` and `play` are written for speed."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.engine import entry as tasks
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_in_words
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.umpire import MAX_ROUNDS, Umpire
from boardmath.catan.steward import observing
from boardmath.catan.steward.copiers import copiers_for
from boardmath.catan.steward.match import GO_ON, MOST_OFFERS, REFUSED, Match, has_outcome
from boardmath.catan.steward.positions import position_of
from boardmath.catan.steward.taking import take_quickly
from boardmath.catan.steward.vocabulary import OUTCOMES, Move, as_recorded, entries_of
from boardmath.core.records import bytes_of, dtype_of
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.play.records import head
from boardmath.play.steward import NOBODY, Action, Steward, seat_of

QUESTIONS = ("settlement", "road", "roll", "turn", "build", "discard", "robber", "", "road", "trade")
"""By phase."""

_MATCH = dtype_of(Match)
_MENU, _ENTRIES = (_MATCH.fields[name][1] for name in ("menu", "entries"))  # type: ignore[index]
_own = threading.local()


def umpire_for(setup: Setup) -> Umpire:
    """This thread's, which its games take turns at."""
    if not hasattr(_own, "umpire"):
        _own.umpire = Umpire(setup)
        _own.bytes = bytes_of(_own.umpire.games, "match")
    umpire: Umpire = _own.umpire
    return umpire


@cache
def _take() -> Callable[[Any, int], int]:
    """Choosing the code by the arguments' types would take longer than the move."""
    dispatcher: Any = take_quickly
    dispatcher(np.zeros(1, _MATCH), GO_ON)
    code: Callable[[Any, int], int] = dispatcher.overloads[dispatcher.signatures[0]].entry_point
    return code


class CatanSteward(Steward):
    def __init__(
        self, setup: Setup, names: Sequence[str], seed: int, number: int = 0, **settings: bool
    ) -> None:
        """`settings` are fields of `Match`."""
        self.island, self.names, umpire = setup.island, tuple(names), umpire_for(setup)
        umpire.game["max_turns"] = MAX_ROUNDS * setup.seats
        umpire.start_from(setup, seed, number, tasks.BEGIN)
        self._hold(_own.bytes[:_ENTRIES])
        self._start, self._copiers = umpire.snapshot(), copiers_for(self.island, self.names)
        self.order = [(int(self._start.state["mover"]) + each) % len(names) for each in range(len(names))]
        for name, value in (
            {"is_live": False, "is_catanatrons": False, "hides_hands": False} | settings
        ).items():
            self.match[name] = value
        self._take, self._is_live, self._listed = _take(), False, list[Mapping[str, Any]]()
        self.asked = self._take(self._matches, GO_ON)

    def _hold(self, used: Any) -> None:
        self._bytes = np.empty(_MATCH.itemsize, np.uint8)
        self._bytes[: len(used)] = used
        self._matches = self._bytes.view(_MATCH)
        self.match, self._menu = self._matches[0], self._bytes[_MENU:].data.cast("q")

    def _used(self) -> Any:
        return self._bytes[: _ENTRIES + 8 * self.match["count"]]

    def go_live(self) -> None:
        self.match["is_live"] = self._is_live = True
        self.take(GO_ON)

    def take(self, entry: int) -> bool:
        asked = self._take(self._matches, entry)
        self.asked = self.asked if asked == REFUSED else asked
        return asked != REFUSED

    def moves(self) -> list[Action]:
        menu, copiers = self._menu, self._copiers
        listed = [copiers[entry]() for entry in menu[1 : menu[0] + 1].tolist()]
        self._listed = [*listed]
        return listed

    def play(self, move: Mapping[str, Any]) -> None:
        """A move that `moves` has just listed needn't be read, unless it has been changed."""
        try:
            place = self._listed.index(move)
        except ValueError:
            return self._play_any(Move.read(move))
        entry = self._menu[place + 1]
        if not self._is_live or place >= self._menu[0] or self._copiers.actions.get(entry) != move:
            return self._play_any(Move.read(move))
        self.asked = self._take(self._matches, entry)
        return None

    def _play_any(self, move: Move) -> None:
        if self.asked == NOBODY:
            raise self.refusal("", "", ())
        me = self.asked if move.player is None else seat_of(self.names, move.player)
        if me != self.asked and not (
            move.action == "discard" and self.match["now"]["players"][me]["to_discard"]
        ):
            raise InputError(f"it is {self.names[self.asked]}'s move, not {move.player}'s")
        first, *others = entries_of(move, self.island, self.names, me)
        key = OUTCOMES.get(move.action, "")
        if (getattr(move, key, None) is not None) != (has_outcome(first) and not self._is_live):
            cause = (
                "the dice and cards aren't a player's to choose" if self._is_live else "nothing was stolen"
            )
            raise InputError(f"it must say what came up, as '{key}'" if getattr(move, key) is None else cause)
        if not (self._take_all([first, *others]) if others else self.take(first)):
            raise self._refused(move)

    def _take_all(self, discards: Sequence[int]) -> bool:
        trial = self.copy()
        trial.match["is_live"] = False
        if not all(map(trial.take, discards)):
            return False
        self._hold(trial._used())
        self.match["is_live"] = self._is_live
        return self.take(GO_ON)

    def _refused(self, move: Move) -> InputError:
        state = self.match["now"]
        may_offer = state["phase"] == phases.AFTER_ROLL and state["offers"] < MOST_OFFERS
        legal = [each["action"] for each in self.moves()] + ["offer"] * bool(may_offer)
        causes = {
            "offer": "they lack those cards",
            "discard": "they lack those cards, or owe fewer",
            "trade with bank": "that isn't their rate, or they or the bank lack the cards",
            "move robber": "it must go to another hex, and rob a rival there who has cards, if there is one",
            "buy card": "the deck has no such card left",
        }
        cause = causes.get(move.action, "the rules don't allow it there")
        cause = f"{move.steal_from} has no {move.stolen}, or {cause}" if move.stolen else cause
        words = action_in_words(self.island, move.model_dump(mode="json", exclude_none=True))
        return self.refusal(words, move.action, legal, cause)

    def hint(self, strategy: str) -> Action:
        umpire, used = umpire_for(self._start), self._used()
        umpire.seat([_strategy(strategy) if isinstance(strategy, str) else _strategy.__wrapped__(strategy)])
        _own.bytes[: len(used)] = used
        return self._copiers[umpire.ask(tasks.SUGGEST)]()

    def question(self) -> dict[str, Any]:
        state = self.match["now"]
        found: dict[str, Any] = {"kind": QUESTIONS[state["phase"]]}
        if state["phase"] == phases.DISCARDING:
            return found | {"count": int(state["players"][self.asked]["to_discard"])}
        if state["phase"] == phases.REPLYING:
            return found | {"transfers": self.position()["turn"]["offer"]}
        return found

    def setup(self) -> Setup:
        return Setup(self.island, self._start.layout, self._matches["now"].copy())

    def position(self, seen_by: int | None = None) -> dict[str, Any]:
        return position_of(self.setup(), self.names, seen_by)

    @property
    def winner(self) -> int:
        return int(self.match["winner"])

    @property
    def is_cut_short(self) -> bool:
        return self.asked == NOBODY and self.match["now"]["phase"] != phases.OVER

    @property
    def turns(self) -> int:
        return int(self.match["now"]["turns"]) + (not self.is_cut_short)

    def record(self) -> dict[str, Any]:
        entries = self.match["entries"][: self.match["count"]].tolist()
        return head("catan-record") | {
            "start": position_of(self._start, self.names),
            "moves": [as_recorded(self.island, self.names, each) for each in entries],
            "winner": self.names[self.winner] if self.asked == NOBODY else None,
        }

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        other._hold(self._used())
        return other

    def observe(self, me: int) -> NDArray[np.float32]:
        return observing.observe(self.island.shape, self.match, me)

    def slots(self) -> tuple[list[int], int]:
        return observing.slots(self.island.shape, len(self.names), self._menu[1 : self._menu[0] + 1].tolist())


@cache
def _strategy(name: object) -> Strategy:
    return validated(Strategy, {"strategy": name})
