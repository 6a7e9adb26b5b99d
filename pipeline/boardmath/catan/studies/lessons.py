"""What Catan's strategies get wrong, and puzzles from their games."""

from boardmath.catan.advice.review import story_of
from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.engine.contest import tournament_contest
from boardmath.core.recipe import Frames
from boardmath.core.workers import Workers
from boardmath.play.review.lessons import lessons
from boardmath.play.review.tables import frames_of, lesson_tables

TABLES = lesson_tables("catan")


def lesson_frames(tournament: CatanTournament, workers: Workers) -> Frames:
    part = tournament.review
    rows = lessons(tournament_contest(tournament), part, story_of, workers) if part else ([], [])
    return frames_of(TABLES, tournament, rows)
