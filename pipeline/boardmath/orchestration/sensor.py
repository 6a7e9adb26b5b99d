"""Builds again when a config file is added, edited or deleted."""

from pathlib import Path

import dagster as dg

from boardmath.core.source_hash import hash_of
from boardmath.dataset.files import sha256
from boardmath.errors import InputError
from boardmath.games import CATALOG

BUILD_ALL = dg.define_asset_job("build_all", description="Computes, checks and publishes everything.")


def configs_sensor(folder: Path | None) -> dg.SensorDefinition:
    @dg.sensor(job=BUILD_ALL, minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING)
    def configs_changed(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Builds again when a config file is added, edited or deleted."""
        try:
            state = hash_of([(str(file), sha256(file)) for file in CATALOG.files(folder)])
            if context.cursor is None:
                context.update_cursor(state)
            if state == context.cursor:
                return dg.SkipReason("No config has changed.")
            CATALOG.load_all(folder, notify=context.log.warning)
        except InputError as error:
            # The cursor stays, so that the mistake shows on every tick until it is mended.
            context.update_cursor(context.cursor or "mistaken")
            return dg.SkipReason(str(error))
        context.update_cursor(state)
        return dg.RunRequest()

    return configs_changed
