"""How Catan is simulated, advised on, judged and trained."""

from typing import TYPE_CHECKING, Any

from boardmath.catan.strategies import NAMES
from boardmath.play.generations import Course, Settings
from boardmath.play.registration import Answer, PlayedGame, Question

if TYPE_CHECKING:
    from boardmath.play.contest import Contest


class Catan(PlayedGame):
    position_type, tournament_type = "catan-board", "catan-tournament"
    position_keys = ("rows", "player_state")
    strategies = NAMES
    training = Settings(generations=17, boards=500, steps=14_000, remembered=6, patience=12)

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

    def course(self) -> Course:
        from boardmath.catan.evaluator.training.course import COURSE

        return COURSE


GAME = Catan()
