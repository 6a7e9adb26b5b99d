"""The UI's record of runs and versions, and how it learns of what `boardmath build` did."""

from pathlib import Path

import dagster as dg

from boardmath.core.files import read_record, write_record
from boardmath.dataset.output_folder import OutputFolder

# Runs need no queue, as they take turns at the output folder's lock. A killed one would clog it.
_SETTINGS = """\
telemetry: {enabled: false}
nux: {enabled: false}
python_logs: {python_log_level: INFO}
run_coordinator: {module: dagster.core.run_coordinator, class: DefaultRunCoordinator}
"""
_NEWS = "built.json"


def _home_of(out: OutputFolder) -> Path:
    return out.work.resolve() / "dagster"


def start_history(out: OutputFolder) -> Path:
    """Makes its files, before the UI's two services can race to. Returns their folder."""
    home = _home_of(out)
    home.mkdir(parents=True, exist_ok=True)
    (home / "dagster.yaml").write_text(_SETTINGS, encoding="utf-8")
    dg.DagsterInstance.from_config(str(home)).dispose()
    return home


def leave_news(out: OutputFolder, result: dg.ExecuteInProcessResult) -> None:
    """Saves a run's materializations and checks. In the UI's own instance, a run takes twice as long."""
    made = [each.materialization for each in result.get_asset_materialization_events()]
    news = {f"made {each.asset_key}": dg.serialize_value(each) for each in made}
    news |= {
        f"checked {each.asset_key}": dg.serialize_value(each) for each in result.get_asset_check_evaluations()
    }
    file = _home_of(out) / _NEWS
    write_record(file, read_record(file) | news)


def take_news(instance: dg.DagsterInstance) -> None:
    file = Path(instance.root_directory, _NEWS)
    news = read_record(file)
    file.unlink(missing_ok=True)
    for text in news.values():
        event = dg.deserialize_value(text, (dg.AssetMaterialization, dg.AssetCheckEvaluation))
        instance.report_runless_asset_event(event)


def unmade(instance: dg.DagsterInstance) -> set[dg.AssetKey]:
    """The assets that the last run to try didn't make, or has yet to."""
    entries = (record.asset_entry for record in instance.get_asset_records())
    return {
        each.asset_key
        for each in entries
        if each.last_run_id and each.last_run_id != getattr(each.last_materialization, "run_id", None)
    }
