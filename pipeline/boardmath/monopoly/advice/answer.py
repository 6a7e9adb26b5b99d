"""From the options of `advise` to its answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardmath.core.config import errors_in
from boardmath.core.parts import Parts
from boardmath.core.sharing import Threads
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import position_problems
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.play.registration import Answer, Question


def answer(
    position: Position,
    asked: Question,
    notify: Callable[[str], None],
    words: Callable[..., Parts],
    report: Callable[..., dict[str, Any]],
) -> Answer:
    """`words` and `report` print the advice, with whatever a study adds to it."""
    changes = asked.given("games", "seed", "max_rounds")
    if asked.strategy:
        changes["strategy"] = validated(Strategy, {"strategy": asked.strategy})
        changes["players"] = tuple(each.model_copy(update={"strategy": None}) for each in position.players)
    position = position.model_copy(update=changes)
    if errors := errors_in(position_problems(position)):
        raise InputError("\n".join(errors))
    me = None if asked.player is None else position.player_index(asked.player)
    advice = MonopolyAdvice(position, Threads(asked.threads), me, asked.precision, notify, quick=asked.quick)
    shown = {"brief": asked.brief or asked.quick, "searched": asked.search}
    return Answer(partial(words, advice, **shown), partial(report, advice, **shown))
