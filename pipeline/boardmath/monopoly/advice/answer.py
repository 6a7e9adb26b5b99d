"""From the options of `advise` to its answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardmath.core.config import errors_in
from boardmath.core.parts import Parts
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.printing.in_words import in_words
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import position_problems
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.play.registration import Answer, Question


def answer(
    position: Position,
    asked: Question,
    words: Callable[..., Parts],
    report: Callable[..., dict[str, Any]],
) -> Answer:
    """`words` and `report` give the advice in full, with what a study adds to it."""
    changes = asked.given("games", "seed", "max_rounds")
    if asked.strategy:
        changes["strategy"] = validated(Strategy, {"strategy": asked.strategy})
        changes["players"] = tuple(each.model_copy(update={"strategy": None}) for each in position.players)
    position = position.model_copy(update=changes)
    if errors := errors_in(position_problems(position)):
        raise InputError("\n".join(errors))
    me = None if asked.player is None else position.player_index(asked.player)
    advice = MonopolyAdvice(
        position, asked.threads, me, asked.precision, quick=asked.quick, searches=asked.search
    )
    brief = asked.brief or asked.quick
    written = partial(words, advice, brief=brief) if asked.full else partial(in_words, advice)
    return Answer(written, partial(report, advice, brief=brief))
