"""Finding the mistakes of meaning in a config that also has mistakes of shape.

`ConfigType.problems` needs a valid model. So each bad value is replaced by a stand-in, twice over with
different ones, and only the problems that both versions have are believed.
"""

from typing import Any

from pydantic import ValidationError

from boardmath.core.config import Config, Place, Problem
from boardmath.core.registration import ConfigType
from boardmath.inputs.mistakes import Mistake, mistakes_in
from boardmath.inputs.shapes import containers
from boardmath.inputs.tree import Node

_ROUNDS = 6
_STAND_INS = (1, 10**6)


def hidden_problems(kind: ConfigType, tree: Node, extra: dict[str, Any]) -> list[Problem]:
    versions = []
    for number in _STAND_INS:
        mended: list[Mistake] = []
        config = _mend(kind, tree.plain() | extra, number, mended)
        if config is None:
            return []
        versions.append([problem for problem in kind.problems(config) if _is_sound(problem, mended)])
    confirmed = set(versions[1])
    return [problem for problem in versions[0] if problem in confirmed]


def _is_sound(problem: Problem, mended: list[Mistake]) -> bool:
    invented = [each for each in mended if each.meant is None and each.kind != "extra_forbidden"]
    # An invented word can cause a warning anywhere, except among the figures of another value's list.
    is_about_figure = len(problem.place) > 2 and isinstance(problem.place[-1], int)
    if problem.severity != "error" and not is_about_figure and any(map(_is_word, invented)):
        return False
    return not any(_overlap(problem.place, each.place) for each in invented)


def _is_word(mistake: Mistake) -> bool:
    return not containers(mistake.expected) & {int, float, tuple}


def _overlap(one: Place, other: Place) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))


def _mend(kind: ConfigType, data: dict[str, Any], number: int, mended: list[Mistake]) -> Config | None:
    for _ in range(_ROUNDS):
        try:
            return kind.model.model_validate(data)
        except ValidationError as error:
            mistakes = mistakes_in(error, kind.model, data)
        mended += mistakes
        try:
            for mistake in mistakes:
                _replace(data, mistake, number, kind)
        except (LookupError, TypeError):
            return None
    return None


def _replace(data: Any, mistake: Mistake, number: int, kind: ConfigType) -> None:
    """Changes the data at the mistake's place. Raises LookupError if nothing can stand in."""
    *path, last = mistake.place or ("",)
    for step in path:
        data = data[step]
    context, expected = mistake.context, containers(mistake.expected)
    if mistake.kind == "extra_forbidden":
        value = data.pop(last)
        if mistake.meant:
            data.setdefault(mistake.meant, value)
    elif mistake.meant:
        data[last] = mistake.meant
    elif "discriminator" in context:
        data[last] = kind.blank_tags[str(last)]
    elif mistake.kind == "too_short":
        data[last] = data[last] + [number] * (context["min_length"] - len(data[last]))
    elif mistake.kind == "too_long" and path:
        data[last] = data[last][: context["max_length"]]
    elif expected & {int, float}:
        data[last] = max(context.get("ge", 0), min(number, context.get("le", number)))
    elif bool in expected:
        data[last] = number == 1
    elif str in expected:
        data[last] = f"?{number}{path[-1] if path else ''}"[:12]
    elif tuple in expected and path:
        data[last] = []
    else:
        raise LookupError(last)
