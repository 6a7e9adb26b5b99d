"""How Catan is simulated, advised on, judged and trained."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardmath.catan.strategies import NAMES
from boardmath.play.generations import Course, Settings
from boardmath.play.records import resumed, schema_of
from boardmath.play.registration import Answer, PlayedGame, Players, Question
from boardmath.play.steward import Steward

if TYPE_CHECKING:
    from boardmath.play.contest import Contest
    from boardmath.play.review.story import Story


class Catan(PlayedGame):
    position_type, tournament_type = "catan-board", "catan-tournament"
    position_keys = ("rows", "player_state")
    start_types, record_type = ("catan-board", "catan-generated"), "catan-record"
    strategies = NAMES
    training = Settings(generations=17, boards=500, steps=14_000, remembered=6)

    def contest(self, config: Any, asked: Question, trade: Any) -> "Contest[Any, Any]":
        from boardmath.catan.engine.contest import contest_of

        return contest_of(config, asked, trade)

    def advice(self, position: Any, asked: Question) -> Answer:
        from boardmath.catan.advice.answer import answer

        return answer(position, asked)

    def win_chances(self, position: Any) -> dict[str, float]:
        from boardmath.catan.advice.bot import win_chances

        return win_chances(position)

    def plainly(self, position: Any) -> tuple[dict[str, Any], str]:
        from boardmath.catan.board.plainly import plainly

        return plainly(position), "Catanatron's own rules" if position.catanatron else ""

    def steward(self, start: Any, players: Players, seed: int, path: str | None = None) -> Steward:
        from boardmath.catan.steward.starting import start_game

        return start_game(start, players, seed)

    def resumed(self, record: Mapping[str, Any], seed: int) -> Steward:
        from boardmath.catan.steward.starting import start_replay
        from boardmath.catan.steward.vocabulary import Record

        return resumed(Record.read(record), start_replay, seed)

    def story(self, saved: Mapping[str, Any]) -> "Story":
        from boardmath.catan.advice.review import story_of

        return story_of(saved)

    def record_schema(self) -> dict[str, Any]:
        from boardmath.catan.steward.vocabulary import Move, Record

        return schema_of(Record, Move)

    def course(self) -> Course:
        from boardmath.catan.evaluator.training.course import COURSE

        return COURSE


GAME = Catan()
