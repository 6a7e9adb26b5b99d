"""Self-play and fitting, in turn, until `expert` stops gaining. A stopped run goes on where it was."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from boardmath.core.files import replacing
from boardmath.core.intervals import Estimate
from boardmath.core.progress import progress
from boardmath.core.sharing import Threads
from boardmath.core.source_hash import hash_of
from boardmath.play.weights import Examples, Weights, read_weights

if TYPE_CHECKING:
    from boardmath.play.fitting import Design


GENERATIONS_TO_FULL_EFFORT = 12


@dataclass(frozen=True)
class Settings:
    seed: int = 2026
    generations: int = 16
    """At most."""
    boards: int = 300
    """Drawn for each generation, and fewer for the first ones. Each gets 25 games."""
    remembered: int = 5
    """The generations whose games a fit learns from."""
    steps: int = 12_000
    match_games: int = 400
    """In which one player with the new weights meets three with the old."""
    patience: int = 12
    """It stops once the gains of so many generations add up to nothing. Fewer would stop on the dice."""


@dataclass(frozen=True)
class Course:
    """What a game brings to its training."""

    design: "Design"
    examples_from: Callable[[Weights, tuple[int, int, int]], Examples]
    """Plays on one board, given the seed, the generation and the board's number."""
    match: Callable[[Weights, Weights, int, int], Estimate]
    """The new weights' share against three players with the old, in so many games with a seed."""


def train(course: Course, settings: Settings, work: Path, notify: Callable[[str], None]) -> Weights:
    """The same settings give the same games. JAX's arithmetic can differ between machines."""
    work = work / hash_of(replace(settings, generations=0))[:12]
    work.mkdir(parents=True, exist_ok=True)
    for generation in range(settings.generations):
        saved = work / f"{generation}.json"
        if not saved.exists():
            better = _next(course, settings, work, generation)
            with replacing(saved) as draft:
                better.save(draft)
        weights = _before(course, settings, work, generation + 1)
        shares = [each["share"] for each in weights.about["generations"]]
        notify(f"Generation {generation + 1} wins {shares[-1]:.1%} against three of the one before.")
        if len(shares) > settings.patience and np.mean(shares[-settings.patience :]) <= 1 / 4:
            break
    return Weights(weights.layers, weights.about | {"settings": asdict(settings)})


def _before(course: Course, settings: Settings, work: Path, generation: int) -> Weights:
    if not generation:
        return course.design.untrained(settings.seed)
    return read_weights(work / f"{generation - 1}.json", dict(course.design.shapes))


def _next(course: Course, settings: Settings, work: Path, generation: int) -> Weights:
    weights = _before(course, settings, work, generation)
    oldest = max(generation // 2 + 1, generation + 1 - settings.remembered)
    fresh = _examples_of(course, settings, work, generation)
    earlier = (_examples_of(course, settings, work, each) for each in range(oldest, generation))
    examples, steps = _joined([fresh, *earlier]), math.ceil(_effort(generation) * settings.steps)
    rate = max(0.003, 0.01 * 0.88**generation)
    better = course.design.fitted(weights, examples, steps, rate, (settings.seed, generation))
    share = course.match(
        better, weights, settings.match_games if generation else 20, settings.seed + generation
    )
    record = {
        "scenes": sum(len(labels) for _, labels in fresh.values()),
        "error_before_fitting": round(course.design.mean_error(weights, fresh), 4),
        "share": round(share.value, 4),
        "margin": round(share.margin, 4),
    }
    return Weights(better.layers, {"generations": [*weights.about.get("generations", []), record]})


def _effort(generation: int) -> float:
    """The first generations are soon outgrown, so they get fewer games and forget them sooner."""
    return min(1, (generation + 2) / GENERATIONS_TO_FULL_EFFORT)


def _examples_of(course: Course, settings: Settings, work: Path, generation: int) -> Examples:
    """These files are large, and may have been cleared away: the same games are then played again."""
    file = work / f"{generation}.npz"
    if not file.exists():
        weights, boards = (
            _before(course, settings, work, generation),
            math.ceil(_effort(generation) * settings.boards),
        )
        sittings = Threads().map(
            lambda n: course.examples_from(weights, (settings.seed, generation, n)), range(boards)
        )
        played = _joined(list(progress(sittings, "Boards played", boards)))
        with replacing(file) as draft, draft.open("wb") as opened:
            np.savez(opened, *(part for size in played for part in played[size]))
    with np.load(file) as saved:
        arrays = list(saved.values())
    return {
        labels.shape[1]: (inputs, labels) for inputs, labels in zip(arrays[::2], arrays[1::2], strict=True)
    }


def _joined(parts: Sequence[Examples]) -> Examples:
    by_size = {size: [each[size] for each in parts if size in each] for part in parts for size in part}
    return {
        size: (np.concatenate([inputs for inputs, _ in each]), np.concatenate([labels for _, labels in each]))
        for size, each in sorted(by_size.items())
    }
