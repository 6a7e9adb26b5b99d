"""What the Dagster UI loads. `boardmath ui` passes its options in the environment."""

import os

import dagster as dg

from boardmath.dataset.output_folder import DEFAULT_OUT
from boardmath.orchestration.assets import ASSETS, CHECKS
from boardmath.orchestration.resources import BuildResource
from boardmath.orchestration.sensor import BUILD_ALL, configs_sensor

_build = BuildResource(
    configs=os.environ.get("BOARDMATH_CONFIGS") or None,
    out=os.environ.get("BOARDMATH_OUT") or str(DEFAULT_OUT),
    scheduler=os.environ.get("BOARDMATH_SCHEDULER") or None,
)

definitions = dg.Definitions(
    assets=ASSETS,
    asset_checks=CHECKS,
    jobs=[BUILD_ALL],
    sensors=[configs_sensor(_build.configs_folder)],
    resources={"build": _build},
    # A process for each step would cost seconds a step, and the steps share one lock.
    executor=dg.in_process_executor,
)
