"""What the Dagster UI loads. `boardmath ui` passes its options in the environment."""

import os
from pathlib import Path

import dagster as dg

from boardmath.dataset.output_folder import DEFAULT_OUT
from boardmath.games import PLAYED
from boardmath.orchestration.assets import ASSETS
from boardmath.orchestration.resources import BuildResource, ConfigFiles
from boardmath.orchestration.sensors import BUILD_ALL, configs_changed, configs_observed
from boardmath.orchestration.training import training_job

_configs = os.environ.get("BOARDMATH_CONFIGS") or None
_out = os.environ.get("BOARDMATH_OUT") or str(DEFAULT_OUT)

definitions = dg.Definitions(
    assets=ASSETS,
    jobs=[BUILD_ALL, *(training_job(game, Path(_out)) for game in PLAYED)],
    sensors=[configs_observed, configs_changed],
    resources={
        "files": ConfigFiles(configs=_configs),
        "build": BuildResource(
            configs=_configs,
            out=_out,
            scheduler=os.environ.get("BOARDMATH_SCHEDULER") or None,
        ),
    },
    # A process for each step would cost seconds a step, and the steps share one lock.
    executor=dg.in_process_executor,
)
