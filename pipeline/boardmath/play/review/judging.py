"""Putting every decision of a game to the judge."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from boardmath.core.intervals import Estimate, around
from boardmath.core.progress import progress
from boardmath.core.sharing import Threads
from boardmath.play.review.story import Scene, Story, Weighed

BUDGET, LEAST_EFFORT, MOST_EFFORT = 6000.0, 4.0, 16.0
"""A game's decisions share the first, so that a long game's review takes little longer."""
CHANCES_EFFORT, MOST_READINGS = 16.0, 150
COSTLIEST = 3
GRADES = (None, "doubtful", "bad", "very bad")


class Reading(NamedTuple):
    number: int
    turn: int
    chances: dict[str, Estimate]


class Decision(NamedTuple):
    scene: Scene
    weighed: Weighed

    @property
    def player(self) -> str:
        return self.scene.names[self.scene.player]

    @property
    def loss(self) -> float:
        return max(0.0, self.weighed.lead)


@dataclass(frozen=True)
class Review:
    story: Story
    players: Sequence[str]
    seed: int
    readings: list[Reading]
    decisions: list[Decision]

    def by(self, name: str) -> list[Decision]:
        return [each for each in self.decisions if each.player == name]

    def error_rate(self, name: str) -> Estimate:
        """The interval is the judge's own error, for these decisions."""
        own = self.by(name)
        margin = math.hypot(*(each.weighed.margin for each in own))
        return around(sum(each.loss for each in own) / max(1, len(own)), margin / max(1, len(own)), 0)

    def mistakes(self) -> list[Decision]:
        """Those beyond the judge's error, the costliest first. One that was repeated is there once."""
        clear = (each for each in self.decisions if each.loss > each.weighed.margin)
        found: dict[tuple[str, ...], Decision] = {}
        for each in sorted(clear, key=lambda each: -each.loss):
            found.setdefault((each.player, str(each.weighed.played), str(each.weighed.best)), each)
        return list(found.values())


def effort_for(story: Story) -> float:
    decisions = sum(each.script is not None for each in story.scenes)
    return max(LEAST_EFFORT, min(MOST_EFFORT, BUDGET / max(1, decisions)))


def review(story: Story, player: str | None = None, seed: int = 1, threads: int | None = None) -> Review:
    """Its figures depend on the seed, and on neither the threads nor who else is reviewed."""
    own, effort = threading.local(), effort_for(story)
    players = [player] if player else story.names

    def work(task: tuple[Scene, bool]) -> Reading | Decision | None:
        (scene, is_decision), own.critic = task, getattr(own, "critic", None) or story.critic()
        if is_decision:
            weighed = own.critic.weigh(scene, effort, seed)
            return weighed and Decision(scene, weighed)
        chances = dict(zip(scene.names, own.critic.chances(scene, CHANCES_EFFORT, seed).each, strict=True))
        return Reading(
            scene.number, scene.turn, {name: chances.get(name, around(0, 0)) for name in story.names}
        )

    firsts = [next(scenes) for _, scenes in groupby(story.scenes, key=lambda each: each.turn)]
    tasks = [(each, False) for each in firsts[:: max(1, math.ceil(len(firsts) / MOST_READINGS))]]
    tasks += [
        (each, True)
        for each in story.scenes
        if each.script is not None and each.names[each.player] in players
    ]
    tasks.sort(key=lambda task: task[0].number)
    found = list(progress(Threads(threads).map(work, tasks), "Positions judged", len(tasks)))
    readings = [each for each in found if isinstance(each, Reading)]
    return Review(story, players, seed, readings, [each for each in found if isinstance(each, Decision)])
