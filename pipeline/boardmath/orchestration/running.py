"""Runs the assets without the UI, for `boardmath build`."""

import errno
import os
from collections.abc import Iterator
from contextlib import suppress

import dagster as dg

from boardmath.dataset.build import Build
from boardmath.errors import BuildError, InputError
from boardmath.inputs.catalog import Survey
from boardmath.orchestration.assets import ASSETS, DATABASE, EVERYTHING
from boardmath.orchestration.history import leave_news
from boardmath.orchestration.resources import SITE, ConfigFiles, Run
from boardmath.orchestration.sources import observe

_READABLE = {error.__name__ for error in (BuildError, InputError, PermissionError)}
_DISK_FULL = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


def materialize(build: Build, survey: Survey, reports: bool) -> None:
    """Materializes every asset. If any fails, raises a BuildError that says why and what was published."""
    with dg.DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}}) as instance:
        observe(instance, survey)
        result = dg.materialize(
            ASSETS,
            selection=EVERYTHING if reports else EVERYTHING - dg.AssetSelection.assets(SITE),
            resources={"build": Run(build, survey), "survey": survey, "files": ConfigFiles()},
            instance=instance,
            run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
            raise_on_error=False,
        )
    with suppress(OSError):  # a full disk has a message of its own
        leave_news(build.out, result)
    if result.success:
        return
    outcome = f"The build failed. Nothing was published, and the dataset in {build.out.root} is as it was."
    if DATABASE in {event.asset_key for event in result.get_asset_materialization_events()}:
        outcome = f"The dataset is published in {build.out.root}, but the site was left behind."
    raise BuildError("\n".join([*dict.fromkeys(_causes(result, build)), outcome]))


def _causes(result: dg.ExecuteInProcessResult, build: Build) -> Iterator[str]:
    for evaluation in result.get_asset_check_evaluations():
        if not evaluation.passed:
            yield str(evaluation.description)
    for event in result.get_step_failure_events() or [result.get_run_failure_event()]:
        error = getattr(event.event_specific_data, "error", None)
        if error is None or error.cls_name == "DagsterAssetCheckFailedError":
            continue
        cause = error.cause or error
        if any(words in cause.message for words in _DISK_FULL):
            yield f"There is no room on the disk for {build.out.root}. Free some space and build again."
        elif cause.cls_name in _READABLE:
            yield cause.message.partition(": ")[2].strip()
        else:
            yield f"{event.step_key or 'The run'} failed unexpectedly:\n{cause.to_string()}"
