"""The configs as observed sources. A source's data version changes exactly when its configs do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import dagster as dg

from boardmath.core.config import Config
from boardmath.core.source_hash import hash_of
from boardmath.core.table import Table
from boardmath.dataset import meta
from boardmath.dataset.contents import TABLES, recipes_of
from boardmath.dataset.jobs import applies
from boardmath.games import CONFIG_TYPES
from boardmath.inputs.catalog import Survey

CHECK = "no_mistakes"
_LONGEST_CELL = 80


@dataclass(frozen=True)
class Source:
    name: str
    description: str
    holds: Callable[[Config], bool]
    types: frozenset[str] | None = None
    """Those of the configs whose mistakes are its own, if not all."""

    @property
    def key(self) -> dg.AssetKey:
        return dg.AssetKey(["configs", self.name.replace("-", "_")])

    def mistakes(self, survey: Survey) -> str:
        return survey.mistakes(self.types)


def _of_type(name: str) -> Source:
    about = (CONFIG_TYPES[name].model.__doc__ or "").strip().split("\n\n")[0]
    return Source(
        name, f"The `{name}` configs. {about}", lambda config: config.type == name, frozenset([name])
    )


ALL = Source("all", "Every config file. Nothing is published while one has a mistake.", lambda config: True)
_BY_MODEL = {kind.model: _of_type(name) for name, kind in CONFIG_TYPES.items()}


@cache
def sources_of(table: Table) -> list[Source]:
    if table not in TABLES:
        return [] if table in (meta.CONTENTS, meta.COLUMNS) else [ALL]
    recipes = recipes_of(table)
    sources = list(dict.fromkeys(_BY_MODEL[each.source] for each in recipes if each.source and not each.only))
    if named := [recipe for recipe in recipes if recipe.only]:
        about = f"The few built-in configs that `{table.name}` is about."
        types = frozenset(_BY_MODEL[each.source].name for each in named if each.source)
        name = f"for_{table.short_name}"
        sources.append(Source(name, about, lambda config: any(applies(r, config) for r in named), types))
    return sources


SOURCES = list(dict.fromkeys([ALL, *(source for table in TABLES for source in sources_of(table))]))


def observations(survey: Survey) -> Iterator[tuple[dg.ObserveResult, dg.AssetCheckResult]]:
    for source in SOURCES:
        held = list(filter(source.holds, survey.configs))
        rows = meta.config_rows(held).select("config", "title", "sha256")
        mistakes = source.mistakes(survey)
        lines = [dg.TableRecord({"mistake": line}) for line in mistakes.splitlines()]
        yield (
            dg.ObserveResult(
                asset_key=source.key,
                data_version=dg.DataVersion(hash_of(rows["sha256"].to_list(), mistakes)[:16]),
                metadata={"count": rows.height, "configs": as_table(rows.to_dicts()), "files": survey.state},
            ),
            dg.AssetCheckResult(
                asset_key=source.key,
                check_name=CHECK,
                passed=not mistakes,
                description=mistakes or None,
                metadata={"mistakes": dg.MetadataValue.table(lines)} if lines else None,
            ),
        )


def observed_files(instance: dg.DagsterInstance) -> object:
    """The state of the files when they were last observed."""
    records = instance.fetch_observations(ALL.key, limit=1).records
    last = records[0].asset_observation if records else None
    return last and last.metadata["files"].value


def observe(instance: dg.DagsterInstance, survey: Survey) -> None:
    """Records the configs' versions and checks outside any run, unless these files are on record."""
    if observed_files(instance) == survey.state:
        return
    # `ALL` is last, as it marks the files as observed.
    for seen, check in reversed(list(observations(survey))):
        assert seen.asset_key and seen.data_version
        key, tags = seen.asset_key, {"dagster/data_version": seen.data_version.value}
        verdict = dg.AssetCheckEvaluation(
            key, CHECK, check.passed, check.metadata, description=check.description
        )
        instance.report_runless_asset_event(verdict)
        instance.report_runless_asset_event(dg.AssetObservation(key, None, seen.metadata, tags=tags))


def as_table(rows: Sequence[dict[str, Any]]) -> dg.TableMetadataValue | str:
    """Unlike Markdown, Dagster's own tables show users' words as they were typed."""
    columns = dict.fromkeys(name for row in rows for name in row)
    records = [dg.TableRecord({name: _cell(row.get(name)) for name in columns}) for row in rows]
    return dg.MetadataValue.table(records) if rows else "No rows."


def _cell(value: object) -> str:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"
