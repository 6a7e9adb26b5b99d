"""The public ways to ask about a Catan position: a player's decisions, and who is winning."""

from collections.abc import Mapping
from typing import Any

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.advice.second_look import judged_action
from boardmath.catan.board.catanatron.playable import place_in_list
from boardmath.catan.board.checks.board import seated_player
from boardmath.catan.board.checks.play import play_problems
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.from_values import board_from
from boardmath.catan.engine.actions import action_in_words
from boardmath.catan.engine.asking import decide
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import setup_of
from boardmath.core.config import Model
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.play.positions import GivenPosition, read


class _Effort(Model):
    looks_ahead: bool


class CatanBot:
    """Makes each decision of a Catan player by a strategy. `expert` also puts close ones to the judge.

    Answers depend only on the position, so one bot can serve many players, games and threads.
    """

    __module__ = "boardmath"  # so that a pickle names only the public API

    def __init__(self, strategy: str = "expert", *, trades: bool = True, looks_ahead: bool = True) -> None:
        """With `trades=False`, it makes no offer and accepts none.

        With `looks_ahead=False`, `expert` plays as in a simulated game, which is far quicker but weaker.
        """
        self._strategy = validated(Strategy, {"strategy": strategy, "trades": trades})
        self._looks_ahead = validated(_Effort, {"looks_ahead": looks_ahead}).looks_ahead
        is_judged = self._looks_ahead and self._strategy.strategy == "expert"
        self._second_look = judged_action if is_judged else None

    def __repr__(self) -> str:
        return f"<CatanBot: {self._strategy.describe()}{'' if self._looks_ahead else ', no look ahead'}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._strategy.model_dump(exclude={"name"}) | {"looks_ahead": self._looks_ahead}

    def __setstate__(self, state: dict[str, Any]) -> None:
        CatanBot.__init__(self, **state)

    def decide(self, position: GivenPosition, player: str) -> dict[str, Any]:
        """The player's next action: a dict with an `action`, and whatever that needs.

        A position is a file, a built-in name, or a dict with the keys of a catan-board or of Catanatron's
        saved game. An impossible position or question raises InputError.
        """
        board = _board(position, for_figures=False)
        return decide(board, seated_player(board, player), self._strategy, self._second_look)

    def choose(self, saved: Mapping[str, Any]) -> int:
        """Which of its `current_playable_actions` to take, in a game that Catanatron saved.

        Catanatron never lists an offer, so this makes none. It does answer them.
        """
        playable = saved.get("current_playable_actions") if isinstance(saved, Mapping) else None
        if not isinstance(playable, list | tuple) or "current_color" not in saved:
            raise InputError(
                "choose takes a dict of a game that Catanatron saved; decide takes other positions"
            )
        if len(playable) == 1:
            return 0
        board = _board(saved, for_figures=False)
        strategy = self._strategy
        if not board.turn.offer:
            strategy = strategy.model_copy(update={"trades": False})
        action = decide(board, seated_player(board, saved["current_color"]), strategy, self._second_look)
        place = place_in_list(saved, board.island().shape, action)
        if place is None:
            raise InputError(f"the bot would {action_in_words(board.island(), action)}, which isn't listed")
        return place


def win_chances(position: object) -> dict[str, float]:
    board = _board(position)
    chances = CatanJudge(setup_of(board)).weigh_chances().main
    return {name: chances[me].value for me, name in enumerate(board.names_in_play)}


def _board(position: object, *, for_figures: bool = True) -> CatanBoard:
    board = read(position, CatanBoard, board_from)
    refuse_any(play_problems(board, for_figures=for_figures))
    return board
