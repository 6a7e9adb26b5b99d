"""Turning a tree of values into a checked model, with every problem put at its file and line."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from boardmath.core.config import Config, Place, Problem
from boardmath.core.registration import ConfigType
from boardmath.inputs.findings import Finding, Findings, has_error
from boardmath.inputs.mistakes import Mistake, mistakes_in
from boardmath.inputs.tree import Node, path_of


def checked(
    kind: ConfigType, tree: Node, name: str, named: Mapping[str, Config | None], findings: Findings
) -> Config | None:
    """The config, or None if it has an error. `named` has the configs that it names; None for a bad one."""
    model, data, config = kind.model, {**tree.plain(), "name": name, **named}, None
    try:
        config = model.model_validate(data)
    except ValidationError as error:
        mistakes = mistakes_in(error, model, data)
        for mistake in mistakes:
            if not mistake.place or mistake.place[0] not in named:
                findings.append(_located(Problem(mistake.place, mistake.message), mistake.subject, tree))
        problems = _problems_of_the_rest(kind, data, mistakes) if all(named.values()) else []
    else:
        problems = list(kind.problems(config))
    findings += [_located(problem, problem.place, tree) for problem in problems]
    return None if has_error(findings) else config


def _problems_of_the_rest(kind: ConfigType, data: dict[str, Any], mistakes: list[Mistake]) -> list[Problem]:
    """With each misspelling corrected as its message says, and each bad part set aside if the type can."""
    bad = [each.place for each in mistakes if not each.meant and each.kind != "extra_forbidden"]
    with suppress(ValidationError, LookupError, TypeError):
        for mistake in (each for each in mistakes if each.place not in bad):
            holder: Any = data
            for step in mistake.place[:-1]:
                holder = holder[step]
            if mistake.kind != "extra_forbidden":
                holder[mistake.place[-1]] = mistake.meant
            elif (value := holder.pop(mistake.place[-1])) is not None and mistake.meant:
                holder.setdefault(mistake.meant, value)
        if kind.set_aside:
            for place in bad:
                kind.set_aside(data, place)
        # Any warning but one about a single figure in a list may be due to what was set aside.
        return [
            each
            for each in kind.problems(kind.model.model_validate(data))
            if not bad
            or each.severity == "error"
            or (len(each.place) > 2 and isinstance(each.place[-1], int))
        ]
    return []


def _located(problem: Problem, subject: Place, tree: Node) -> Finding:
    spot = tree.nearest(problem.place).spot
    message = problem.message
    if subject and not spot.label:
        message = f"{path_of(subject)}: {message}"
    elif len(subject) > 2 and isinstance(subject[2], str) and problem.severity == "error":
        message = f"{subject[2]}: {message}"
    heir = tree.spot.file if not spot.label and spot.file != tree.spot.file else None
    return Finding(spot, message, problem.severity, heir)
