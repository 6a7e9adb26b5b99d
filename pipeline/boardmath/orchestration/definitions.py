"""What the Dagster UI loads, with its sensors. `boardmath ui` passes its options in the environment."""

import os
from pathlib import Path

import dagster as dg

from boardmath.dataset.output_folder import DEFAULT_OUT
from boardmath.games import CATALOG, PLAYED
from boardmath.orchestration.assets import ASSETS, CHECKED, EVERYTHING
from boardmath.orchestration.history import take_news, unmade
from boardmath.orchestration.resources import BuildResource, ConfigFiles, SurveyResource
from boardmath.orchestration.sources import observe, observed_files
from boardmath.orchestration.training import training_job

BUILD_ALL = dg.define_asset_job(
    "build_all", EVERYTHING, description="Computes, checks and publishes everything."
)


CHECK_CONFIGS = dg.define_asset_job(
    "check_configs", [CHECKED], description="Fails if a config has a mistake."
)


@dg.sensor(job=CHECK_CONFIGS, minimum_interval_seconds=3, default_status=dg.DefaultSensorStatus.RUNNING)
def configs_observed(
    context: dg.SensorEvaluationContext, files: ConfigFiles
) -> dg.RunRequest | dg.SkipReason:
    """Marks the tables that an edit has made stale, and any mistake. It builds nothing."""
    take_news(context.instance)
    state = CATALOG.state(files.folder)
    if context.cursor == state == observed_files(context.instance):
        return dg.SkipReason("No config has changed.")
    survey = CATALOG.survey(files.folder)
    observe(context.instance, survey)
    context.update_cursor(survey.state)
    if survey.mistakes() or CHECKED in unmade(context.instance):
        return dg.RunRequest()
    return dg.SkipReason("Observed the configs.")


@dg.sensor(job=BUILD_ALL, minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING)
def configs_changed(context: dg.SensorEvaluationContext, files: ConfigFiles) -> dg.RunRequest | dg.SkipReason:
    """Materializes what is stale when a config file is added, edited or deleted."""
    now = CATALOG.state(files.folder)
    if context.cursor is None:
        context.update_cursor(now)
    if context.cursor == now:
        return dg.SkipReason("No config has changed.")
    survey = CATALOG.survey(files.folder)
    take_news(context.instance)
    observe(context.instance, survey)
    if mistakes := survey.mistakes():
        # The mistake shows on every tick until it is mended.
        context.update_cursor("mistaken")
        return dg.SkipReason(mistakes)
    context.update_cursor(survey.state)
    # Undoing a mistake leaves nothing stale, but what it spoilt is still red.
    return dg.RunRequest(stale_assets_only=not unmade(context.instance) - {CHECKED})


_configs = os.environ.get("BOARDMATH_CONFIGS") or None
_out = os.environ.get("BOARDMATH_OUT") or str(DEFAULT_OUT)
_scheduler = os.environ.get("BOARDMATH_SCHEDULER") or None

definitions = dg.Definitions(
    assets=ASSETS,
    jobs=[BUILD_ALL, CHECK_CONFIGS, *(training_job(game, Path(_out)) for game in PLAYED)],
    sensors=[configs_observed, configs_changed],
    resources={
        "files": ConfigFiles(configs=_configs),
        "survey": SurveyResource(configs=_configs),
        "build": BuildResource(configs=_configs, out=_out, scheduler=_scheduler),
    },
    # A process for each step would cost seconds a step, and the steps share one lock.
    executor=dg.in_process_executor,
)
