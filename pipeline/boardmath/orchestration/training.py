"""Training an evaluator. It is a job and no asset, so "Materialize all" never starts it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dagster as dg

from boardmath.core.bundled import CONFIGS
from boardmath.core.files import superseding
from boardmath.core.generations import Course, Settings, train
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import BuildError, InputError
from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board

SETTINGS = {"monopoly": Settings(), "catan": Settings(generations=17, boards=240)}
"""Those of the shipped weights, except that Catan's were trained for some generations more."""


def _course(game: str) -> Course:
    if not (find_spec("jax") and find_spec("optax")):
        raise BuildError("Training needs JAX. In boardmath's folder, run: pip install '.[train]'")
    if game == "catan":
        from boardmath.catan.evaluator.training.course import COURSE

        return COURSE
    from boardmath.monopoly.evaluator.training.course import course_on

    classic = CATALOG.load(CONFIGS / "monopoly" / "us-classic.yaml")
    assert isinstance(classic, Board)
    return course_on(classic)


def train_now(game: str, out: Path, settings: dict[str, int], notify: Callable[[str], None]) -> Path:
    """Returns the file of weights that it wrote."""
    course, file = _course(game), out / "evaluators" / f"{game}.json"
    # Monopoly's runs have always lain at the top, and one that was stopped must still be found.
    work = OutputFolder(out).work / "training" / ("" if game == "monopoly" else game)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        weights = train(course, replace(SETTINGS[game], **settings), work, notify)
        with superseding(file, notify) as draft:
            weights.save(draft)
    except OSError as error:
        raise InputError(f"Can't write to {error.filename or out}: {error.strerror}.") from error
    return file


def training_job(game: str, out: Path) -> dg.JobDefinition:
    @dg.op(
        name="self_play_and_fit" if game == "monopoly" else f"self_play_and_fit_{game}",
        config_schema={name: dg.Field(int, value) for name, value in asdict(SETTINGS[game]).items()},
    )
    def self_play_and_fit(context: dg.OpExecutionContext) -> None:
        settings: Any = context.op_config
        weights = train_now(game, out, settings, context.log.info)
        context.add_output_metadata({"weights": dg.MetadataValue.path(weights)})

    about = f"Trains {game.title()}'s evaluator again, and writes its weights in the output folder."

    @dg.job(name=f"train_{game}", description=about)
    def job() -> None:
        self_play_and_fit()

    return job
