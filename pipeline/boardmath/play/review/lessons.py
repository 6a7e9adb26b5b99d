"""What a tournament's games teach: where each strategy loses its chances, and puzzles."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from boardmath.core.intervals import Estimate, average, cells, resampled, resamples
from boardmath.core.progress import progress
from boardmath.core.sharing import on_every_core
from boardmath.core.workers import Workers
from boardmath.play.contest import Contest
from boardmath.play.judge.losses import BAD, THOROUGH
from boardmath.play.review.judging import Decision
from boardmath.play.review.story import Critic, Story
from boardmath.play.tournaments import Reviewed

EFFORT, CHECKING_EFFORT = 2.0, 48.0
MOST_TRIED = 8
"""Of one game's mistakes, as puzzles."""
LUCK_GAMES, RESAMPLES = 400, 1000
ALL = "all"
UNASKABLE = ("offer", "bid")
"""A puzzle can't ask for these, as many prices are about as good."""

Row = dict[str, Any]
Thing = TypeVar("Thing")
StoryOf = Callable[[Mapping[str, Any]], Story]


class Lesson(NamedTuple):
    losses: dict[str, list[tuple[str, float]]]
    """By player: each decision's kind and loss."""
    puzzles: list[Row]


def lessons(
    contest: Contest[Any, Any], part: Reviewed, story_of: StoryOf, workers: Workers
) -> tuple[list[Row], list[Row]]:
    """The rows of the costs, and of the puzzles."""
    most = -(-2 * part.puzzles // part.games)
    stride = max(1, contest.games // part.games)  # in Catan, neighbors share an island
    games = range(0, stride * part.games, stride)
    pieces = on_every_core(workers).map(partial(_lesson, contest, story_of, most), games)
    found = list(progress(pieces, "Games reviewed", part.games))
    puzzles = _in_turn([row for each in found for row in each.puzzles], itemgetter("kind"))[: part.puzzles]
    return list(_costs(contest, found)), [row | {"puzzle": number} for number, row in enumerate(puzzles, 1)]


def _lesson(contest: Contest[Any, Any], story_of: StoryOf, most: int, number: int) -> Lesson:
    record = contest.replayed(number).record()
    story, lesson = story_of(record), Lesson({name: [] for name in contest.names}, [])
    if not story.scenes:
        return lesson
    critic, seed = story.critic(), contest.seed + number
    weighed = ((scene, critic.weigh(scene, EFFORT, seed)) for scene in story.scenes)
    decisions = [Decision(scene, each) for scene, each in weighed if each]
    strategies = dict(zip(contest.names, contest.engine.strategies, strict=True))
    for each in decisions:
        lesson.losses[each.player].append((story.topic(*each), each.loss))
    natural = [
        each for each in decisions if each.loss >= BAD and strategies[each.player].strategy != "random"
    ]
    askable = [each for each in natural if _is_askable(story, each)]
    for each in _in_turn(sorted(askable, key=lambda each: -each.loss), lambda each: story.topic(*each))[
        :MOST_TRIED
    ]:
        told = (each.player, story.topic(*each))
        is_new = all(told != (row["player"], row["kind"]) for row in lesson.puzzles)
        if len(lesson.puzzles) < most and is_new and (row := _puzzle(story, critic, each, ~seed & 2**62 - 1)):
            prefix = record | {"moves": record["moves"][: each.scene.number - 1], "winner": None}
            source = {"game": number + 1, "strategy": strategies[each.player].describe()}
            lesson.puzzles.append(row | source | {"record": json.dumps(prefix, separators=(",", ":"))})
    return lesson


def _is_askable(story: Story, decision: Decision) -> bool:
    actions = {each["action"] for each in (*decision.weighed.played, *decision.weighed.best)}
    return actions.isdisjoint(UNASKABLE) and story.topic(*decision) != "raising cash"


def _puzzle(story: Story, critic: Critic, decision: Decision, seed: int) -> Row | None:
    """On fresh dice, the best move must be clearly ahead of the next, and far ahead of the natural one."""
    scene, best = decision.scene._replace(may_offer=False), decision.weighed.best_script
    rivals = critic.weigh(scene._replace(script=best), CHECKING_EFFORT, seed, THOROUGH)
    if not rivals or rivals.lead + rivals.margin >= 0:
        return None
    gap = critic.weigh(scene, CHECKING_EFFORT / 3, seed + 1, better=best)
    if not gap or gap.lead < max(BAD, gap.margin):
        return None
    row = {
        "kind": story.topic(scene, gap),
        "player": decision.player,
        "best": story.in_words(scene, gap.best),
        "natural": story.in_words(scene, gap.played),
        "why": gap.why,
        "best_moves": json.dumps(gap.best),
    }
    figures = {"loss": (gap.lead, gap.margin), "lead": (-rivals.lead, rivals.margin)}
    for name, (value, margin) in figures.items():
        row |= cells(name, (value, value - margin, value + margin))
    return row


def _in_turn(things: Sequence[Thing], kind_of: Callable[[Thing], str]) -> list[Thing]:
    """One of each kind at a time, so that the commonest doesn't crowd out the rest."""
    counts: dict[str, Iterator[int]] = defaultdict(count)
    return sorted(things, key=lambda each: next(counts[kind_of(each)]))


def _costs(contest: Contest[Any, Any], found: Sequence[Lesson]) -> Iterator[Row]:
    seats: dict[str, list[int]] = defaultdict(list)
    for me, strategy in enumerate(contest.engine.strategies):
        seats[strategy.describe()].append(me)
    wins, luck = contest.wins_and_luck(LUCK_GAMES)
    kinds = sorted({kind for each in found for losses in each.losses.values() for kind, _ in losses})
    for strategy, own in seats.items():
        played = [each.losses[contest.names[me]] for each in found for me in own]
        for kind in (ALL, *kinds):
            losses = [[loss for topic, loss in each if kind in (ALL, topic)] for each in played]
            made, lost = sum(map(len, losses)), [sum(each) for each in losses]
            yield (
                {"strategy": strategy, "kind": kind, "decisions": made / len(played), "games": len(found)}
                | cells("cost", average(lost, 0, max([1.0, *lost])))
                | {"error_rate": sum(lost) / made if made else None}
                | cells(
                    "luck_share",
                    _luck_share(wins[:, own], luck[:, own], contest.seed) if kind == ALL else None,
                )
            )


def _luck_share(wins: Any, luck: Any, seed: int) -> Estimate | None:
    """None for a strategy that all but always wins, or loses."""
    if min(wins.sum(), (1 - wins).sum()) < 20:
        return None
    weights = resamples(len(wins), RESAMPLES, seed) / len(wins)
    left, whole = (
        weights @ (each**2).mean(axis=1) - (weights @ each.mean(axis=1)) ** 2 for each in (wins - luck, wins)
    )
    return resampled(np.clip(1 - left / whole, 0, 1), 0.0)
