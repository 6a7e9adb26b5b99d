"""Training an evaluator. It is a job and no asset, so "Materialize all" never starts it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from importlib.util import find_spec
from pathlib import Path

import dagster as dg

from boardmath.core.files import superseding
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import BuildError, InputError
from boardmath.play.generations import train
from boardmath.play.registration import played_games


def train_now(game: str, out: Path, settings: dict[str, int], notify: Callable[[str], None]) -> Path:
    """Returns the file of weights that it wrote."""
    if not (find_spec("jax") and find_spec("optax")):
        raise BuildError("Training needs JAX. In boardmath's folder, run: pip install '.[train]'")
    played, file = played_games()[game], out / "evaluators" / f"{game}.json"
    work = OutputFolder(out).work / "training" / game
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        weights = train(played.course(), replace(played.training, **settings), work, notify)
        with superseding(file, notify) as draft:
            weights.save(draft)
    except OSError as error:
        raise InputError(f"Can't write to {error.filename or out}: {error.strerror}.") from error
    return file


def training_job(game: str, out: Path) -> dg.JobDefinition:
    usual = asdict(played_games()[game].training)

    @dg.op(
        name=f"self_play_and_fit_{game}",
        config_schema={name: dg.Field(int, value) for name, value in usual.items()},
    )
    def self_play_and_fit(context: dg.OpExecutionContext) -> None:
        weights = train_now(game, out, context.op_config, context.log.info)
        context.add_output_metadata({"weights": dg.MetadataValue.path(weights)})

    about = f"Trains {game.title()}'s evaluator again, and writes its weights in the output folder."

    @dg.job(name=f"train_{game}", description=about)
    def job() -> None:
        self_play_and_fit()

    return job
