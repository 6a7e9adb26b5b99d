"""How Monopoly is simulated, advised on, judged and trained."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardmath.core.bundled import CONFIGS
from boardmath.monopoly.strategies import NAMES
from boardmath.play.generations import Course
from boardmath.play.records import resumed, schema_of
from boardmath.play.registration import Answer, PlayedGame, Players, Question
from boardmath.play.steward import Steward

if TYPE_CHECKING:
    from boardmath.play.contest import Contest
    from boardmath.play.review.story import Story


class Monopoly(PlayedGame):
    position_type, tournament_type = "monopoly-position", "monopoly-tournament"
    start_types, record_type = ("monopoly-board", "monopoly-position"), "monopoly-record"
    strategies = NAMES

    def contest(self, config: Any, asked: Question, trade: Any) -> "Contest[Any, Any]":
        from boardmath.monopoly.engine.contest import contest_of

        config = config.model_copy(update=asked.given("games", "seed", "max_rounds"))
        return contest_of(config.after(trade.transfers) if trade else config)

    def advice(self, position: Any, asked: Question) -> Answer:
        from boardmath.monopoly.advice.answer import answer
        from boardmath.monopoly.studies.trades.in_words import full_words
        from boardmath.monopoly.studies.trades.rows import full_json

        return answer(position, asked, full_words, full_json)

    def win_chances(self, position: Any) -> dict[str, float]:
        from boardmath.monopoly.advice.chances import win_chances

        return win_chances(position)

    def plainly(self, position: Any) -> tuple[dict[str, Any], str]:
        from boardmath.monopoly.engine.config.plainly import left_out, plainly

        return plainly(position), left_out(position)

    def steward(self, start: Any, players: Players, seed: int, path: str | None = None) -> Steward:
        from boardmath.monopoly.steward.starting import start_game

        return start_game(start, players, seed, path)

    def resumed(self, record: Mapping[str, Any], seed: int) -> Steward:
        from boardmath.monopoly.steward.starting import start_replay
        from boardmath.monopoly.steward.vocabulary import Record

        return resumed(Record.read(record), start_replay, seed)

    def story(self, saved: Mapping[str, Any]) -> "Story":
        from boardmath.monopoly.advice.review import story_of

        return story_of(saved)

    def record_schema(self) -> dict[str, Any]:
        from boardmath.monopoly.steward.vocabulary import Move, Record

        return schema_of(Record, Move)

    def course(self) -> Course:
        from boardmath.monopoly.board.config import Board
        from boardmath.monopoly.evaluator.training.course import course_on
        from boardmath.play.positions import load_as

        return course_on(load_as(Board, CONFIGS / "monopoly" / "us-classic.yaml"))


GAME = Monopoly()
