"""A game taken apart into its decisions, and what the judge finds about one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardmath.play.judge.losses import USUAL
from boardmath.play.judge.sitting import Figures, Judge
from boardmath.play.steward import Action


class Scene(NamedTuple):
    """A position, with the moves that one player made there, if any."""

    number: int
    """Of the first of them in the record, from 1."""
    turn: int
    names: Sequence[str]
    player: int
    position: Any
    script: Any = None
    may_offer: bool = False


class Weighed(NamedTuple):
    lead: float
    """That of the best other move, which is below 0 if this one was better."""
    margin: float
    grade: int
    played: list[Action]
    best: list[Action]
    best_script: Any
    why: str


@dataclass
class Story(ABC):
    names: Sequence[str]
    scenes: list[Scene] = field(default_factory=list)
    luck: dict[str, float] = field(default_factory=dict)
    winner: str | None = None
    notes: list[str] = field(default_factory=list)

    @abstractmethod
    def critic(self) -> "Critic":
        """For one thread."""

    @abstractmethod
    def in_words(self, scene: Scene, moves: Sequence[Action]) -> str:
        """As an order: "build a city at…"."""

    @abstractmethod
    def topic(self, scene: Scene, weighed: Weighed) -> str:
        """The kind of decision."""

    def note(self, scene: Scene) -> None:
        """A decision that has gone on takes the place of its first part."""
        if self.scenes and self.scenes[-1].number == scene.number:
            self.scenes.pop()
        self.scenes.append(scene)


class Critic(ABC):
    judge: Judge
    matters: tuple[int, int]
    """The game's numbers for the chances and for a loss."""

    @abstractmethod
    def _put(self, scene: Scene, is_played: bool, better: Any) -> None: ...

    @abstractmethod
    def _answer(self, scene: Scene) -> tuple[list[Action], list[Action], Any, str]:
        """The moves that were played, and the best with their script and their reason."""

    @property
    def _subject(self) -> str:
        return "the trade" if self.judge.docket["loss"]["is_about_trade"] else "it"

    def _ask(self, matter: int, effort: float, seed: int, first_game: int) -> None:
        docket = self.judge.docket
        docket["effort"], docket["seed"], docket["first_game"] = effort, seed, first_game
        docket["disagreement"] = 0
        for _ in self.judge.slices(matter):
            pass

    def chances(self, scene: Scene, effort: float, seed: int) -> Figures:
        """With every card that the record shows face up."""
        self._put(scene, False, None)
        self._ask(self.matters[0], effort, seed, 0)
        return self.judge.chances().main

    def weigh(
        self, scene: Scene, effort: float, seed: int, depth: int = USUAL, better: Any = None
    ) -> Weighed | None:
        """None if there was no real choice. Given a script, it sets only that against what was played."""
        self._put(scene, True, better)
        loss = self.judge.docket["loss"]
        loss["depth"], loss["is_pair"] = depth, better is not None
        self._ask(self.matters[1], effort, seed, scene.number << 16)
        if not loss["has_choice"]:
            return None
        return Weighed(float(loss["value"]), float(loss["margin"]), int(loss["grade"]), *self._answer(scene))
