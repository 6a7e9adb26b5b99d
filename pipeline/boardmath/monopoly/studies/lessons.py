"""What Monopoly's strategies get wrong, and puzzles from their games."""

from boardmath.core.recipe import Frames
from boardmath.core.workers import Workers
from boardmath.monopoly.advice.review import story_of
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.contest import contest_of
from boardmath.play.review.lessons import lessons
from boardmath.play.review.tables import frames_of, lesson_tables

TABLES = lesson_tables("monopoly")


def lesson_frames(tournament: Tournament, workers: Workers) -> Frames:
    part = tournament.review
    rows = lessons(contest_of(tournament), part, story_of, workers) if part else ([], [])
    return frames_of(TABLES, tournament, rows)
