"""A review in words, and as JSON."""

from bisect import bisect_right
from typing import Any

from boardmath.core.intervals import cells
from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import counted
from boardmath.play.judge.phrases import chance
from boardmath.play.review.judging import COSTLIEST, GRADES, Decision, Reading, Review

ROWS = 10


def in_words(review: Review) -> Parts:
    story = review.story
    yield f"{story.winner} won." if story.winner else "The game isn't finished."
    yield from story.notes
    if not review.readings:
        yield "Nobody has made a decision yet."
        return
    yield Heading("The players")
    rates = [review.error_rate(name) if review.by(name) else None for name in review.players]
    yield Grid.by_column(
        {
            "player": review.players,
            "error rate": [
                f"{100 * each.value:.2f} ±{100 * each.margin:.2f}" if each else "none" for each in rates
            ],
            "decisions": [len(review.by(name)) for name in review.players],
            "mistakes": [sum(each.weighed.grade > 0 for each in review.by(name)) for name in review.players],
            "luck": [f"{round(100 * story.luck[name]):+}" for name in review.players],
        }
    )
    yield (
        "The error rate is the mean loss at a decision, and luck is what the dice and cards added. "
        "Both are in points. A mistake loses 2 points or more, and more than the judge's error."
    )
    yield Heading("The costliest decisions")
    for each in review.mistakes()[:COSTLIEST]:
        yield _told(review, each)
    if not review.mistakes():
        yield "No decision lost more than the judge's error."
    yield Heading("The chances over the game")
    last = len(review.readings) - 1
    shown = [review.readings[at] for at in sorted({round(row * last / (ROWS - 1)) for row in range(ROWS)})]
    rows = [[each.number, *map(chance, each.chances.values())] for each in shown]
    if story.winner:
        rows.append(["the end", *("100%" if name == story.winner else "0%" for name in story.names)])
    yield Grid(["before move", *story.names], rows)
    yield (
        f"The judge played on among experts from {counted(len(review.decisions), 'decision')}, with seed "
        f"{review.seed}. A point is 1% of win chance, and ± marks a 95% interval."
    )


def _told(review: Review, decision: Decision) -> str:
    (scene, weighed), words = decision, review.story.in_words
    grade = f", which is {GRADES[weighed.grade]}" if weighed.grade else ""
    return (
        f"Move {scene.number:,}: {decision.player} chose to {words(scene, weighed.played)}. That lost "
        f"{100 * decision.loss:.1f} ±{100 * weighed.margin:.1f} points{grade}. It was better to "
        f"{words(scene, weighed.best)}. Why: {weighed.why}."
    )


def as_json(review: Review) -> dict[str, Any]:
    story = review.story
    players = [
        {"name": name}
        | cells("error_rate", review.error_rate(name))
        | {"luck": story.luck[name], "decisions": len(review.by(name))}
        for name in review.players
    ]
    return {
        "winner": story.winner,
        "seed": review.seed,
        "notes": story.notes,
        "players": players,
        "costliest": [each.scene.number for each in review.mistakes()[:COSTLIEST]],
        "decisions": [_decision(review, each) for each in review.decisions],
        "chances": [
            {"number": each.number, "chances": _values(each)}
            | {"margins": {name: figure.margin for name, figure in each.chances.items()}}
            for each in review.readings
        ],
    }


def _values(reading: Reading) -> dict[str, float]:
    return {name: each.value for name, each in reading.chances.items()}


def _decision(review: Review, decision: Decision) -> dict[str, Any]:
    (scene, weighed), story = decision, review.story
    latest = bisect_right(review.readings, scene.number, key=lambda each: each.number) - 1
    best = weighed.best if decision.loss else weighed.played
    return {
        "number": scene.number,
        "player": decision.player,
        "kind": story.topic(scene, weighed),
        "played": story.in_words(scene, weighed.played),
        "best": story.in_words(scene, best),
        "loss": decision.loss,
        "margin": weighed.margin,
        "mistake": GRADES[weighed.grade],
        "why": weighed.why,
        "played_moves": weighed.played,
        "best_moves": best,
        "chances": _values(review.readings[latest]),
    }
