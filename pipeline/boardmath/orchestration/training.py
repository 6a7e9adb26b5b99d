"""Training an evaluator. It is a job and no asset, so "Materialize all" never starts it."""

from collections.abc import Callable
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dagster as dg

from boardmath.core.bundled import CONFIGS
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import BuildError, InputError
from boardmath.games import CATALOG
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.play.maths.training.settings import Settings


def train_now(out: Path, settings: dict[str, int], notify: Callable[[str], None]) -> Path:
    """Returns the file of weights that it wrote."""
    if not (find_spec("jax") and find_spec("optax")):
        raise BuildError("Training needs JAX. In boardmath's folder, run: pip install '.[train]'")
    from boardmath.monopoly.play.maths.training.generations import train

    classic, file = (
        CATALOG.load(CONFIGS / "monopoly" / "us-classic.yaml"),
        out / "evaluators" / "monopoly.json",
    )
    assert isinstance(classic, Board)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        train(classic, Settings(**settings), OutputFolder(out).work / "training", notify).save(file)
    except OSError as error:
        raise InputError(f"Can't write to {error.filename or out}: {error.strerror}.") from error
    return file


def training_job(out: Path) -> dg.JobDefinition:
    @dg.op(config_schema={name: dg.Field(int, value) for name, value in asdict(Settings()).items()})
    def self_play_and_fit(context: dg.OpExecutionContext) -> None:
        settings: Any = context.op_config
        context.add_output_metadata(
            {"weights": dg.MetadataValue.path(train_now(out, settings, context.log.info))}
        )

    @dg.job(description="Trains Monopoly's evaluator again, and writes its weights in the output folder.")
    def train_monopoly() -> None:
        self_play_and_fit()

    return train_monopoly
