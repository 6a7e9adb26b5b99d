"""Turning a tree of values into a checked model, with every problem put at its file and line."""

from collections.abc import Mapping

from pydantic import ValidationError

from boardmath.core.config import Config, Place, Problem
from boardmath.core.registration import ConfigType
from boardmath.inputs.findings import Finding, has_error
from boardmath.inputs.mistakes import mistakes_in
from boardmath.inputs.stand_ins import hidden_problems
from boardmath.inputs.tree import Node, path_of


def checked(
    kind: ConfigType, tree: Node, name: str, named: Mapping[str, Config | None], findings: list[Finding]
) -> Config | None:
    """The config, or None if it has an error. `named` has the configs that it names; None for a bad one."""
    model, extra = kind.model, {"name": name, **named}
    data = tree.plain() | extra
    config = None
    try:
        config = model.model_validate(data)
    except ValidationError as error:
        for mistake in mistakes_in(error, model, data):
            if not mistake.place or mistake.place[0] not in named:
                subject = mistake.place[:-1] if mistake.is_about_key else mistake.place
                findings.append(_located(Problem(mistake.place, mistake.message), subject, tree))
        problems = hidden_problems(kind, tree, extra) if all(named.values()) else []
    else:
        problems = list(kind.problems(config))
    findings += [_located(problem, problem.place, tree) for problem in problems]
    return None if has_error(findings) else config


def _located(problem: Problem, subject: Place, tree: Node) -> Finding:
    spot = tree.nearest(problem.place).spot
    message = problem.message
    if subject and not spot.label:
        message = f"{path_of(subject)}: {message}"
    elif len(subject) > 2 and problem.severity == "error":
        message = f"{subject[2]}: {message}"
    heir = tree.spot.file if not spot.label and spot.file != tree.spot.file else None
    return Finding(spot, message, problem.severity, heir)
