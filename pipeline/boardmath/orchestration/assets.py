"""The assets and their blocking checks, all derived from the tables' declarations."""

import time
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from boardmath.core.bundled import REPORTS
from boardmath.core.files import sha256
from boardmath.core.recipe import Recipe
from boardmath.core.source_hash import folder_hash, hash_of, package_hash
from boardmath.core.table import Column, Table
from boardmath.core.words import listed
from boardmath.dataset import meta
from boardmath.dataset.build import Build
from boardmath.dataset.contents import RECIPES, TABLES, recipes_of
from boardmath.dataset.jobs import recipe_hash
from boardmath.dataset.publishing import is_outdated, publish, republish
from boardmath.dataset.validation import describe_failures
from boardmath.games import CATALOG
from boardmath.inputs.catalog import Survey
from boardmath.orchestration.resources import SITE, ConfigFiles, Run
from boardmath.orchestration.sources import ALL, CHECK, SOURCES, as_table, observations, sources_of
from boardmath.site.publishing import publish_site

CHECKED = dg.AssetKey(["published", "no_config_mistakes"])
DATABASE = dg.AssetKey(["published", "database"])
_SUITE = "great_expectations"
_PREVIEW_ROWS = 10


def table_key(table: Table) -> dg.AssetKey:
    return dg.AssetKey(table.name.split("."))


def _observe(context: dg.AssetExecutionContext, files: ConfigFiles) -> Iterator[Any]:
    for seen, check in observations(CATALOG.survey(files.folder)):
        if seen.asset_key in context.selected_asset_keys:
            yield seen
        if any(key.asset_key == seen.asset_key for key in context.selected_asset_check_keys):
            yield check


# The integration tests cover this decorator, which Dagster still labels as beta.
with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
    configs = dg.multi_observable_source_asset(
        name="configs",
        specs=[dg.AssetSpec(each.key, description=each.description, kinds={"yaml"}) for each in SOURCES],
        check_specs=[dg.AssetCheckSpec(CHECK, asset=each.key) for each in SOURCES],
        group_name="configs",
        can_subset=True,
    )(_observe)


# The opening page shows a failed run in red, and a failed check not at all.
@dg.asset(key=CHECKED, code_version="1", group_name="published", kinds={"yaml"})
def checked(survey: dg.ResourceParam[Survey]) -> dg.MaterializeResult[None]:
    """Red while any config has a mistake. Its latest run gives the file, the line and the cause."""
    if mistakes := survey.mistakes():
        raise dg.Failure(mistakes)
    return dg.MaterializeResult()


def _made_together() -> list[list[Table]]:
    """The tables, with those that share a recipe in one list."""
    groups = {table: [table] for table in meta.ALL_TABLES}
    for recipe in RECIPES:
        joined = list(dict.fromkeys(each for table in recipe.makes for each in groups[table]))
        groups |= dict.fromkeys(joined, joined)
    return [group for table, group in groups.items() if table is group[0]]


def _code_of(recipe: Recipe) -> object:
    read = (
        each for table in recipe.reads for each in recipes_of(table) if each.source in (recipe.source, None)
    )
    return recipe_hash(recipe), list(map(_code_of, read))


def _described(column: Column) -> dg.TableColumn:
    about = f"{column.description} Unit: {column.unit_label}."
    return dg.TableColumn(column.name, str(column.dtype), about, dg.TableColumnConstraints(column.nullable))


def _spec(table: Table) -> dg.AssetSpec:
    # A recipe reads only its own config's rows of other tables. So it depends on that config and not on
    # those tables, any edit to which would mark it as stale.
    recipes = recipes_of(table)
    reads = sorted({each.name for recipe in recipes for each in recipe.reads})
    checked = meta.CHECKED if table is meta.CHECKS else []
    schema = dg.TableSchema(list(map(_described, table.columns)))
    return dg.AssetSpec(
        table_key(table),
        deps=[*(source.key for source in sources_of(table)), *map(table_key, checked)],
        code_version=hash_of(list(map(_code_of, recipes)) if table in TABLES else package_hash())[:16],
        # With a fourth column of groups, a laptop would draw the graph too small to show any state.
        group_name="published" if table is meta.CHECKS else table.game,
        description="\n\n".join([table.description, *table.remarks]),
        metadata={"dagster/column_schema": schema, "key": ", ".join(table.key)}
        | ({"reads": ", ".join(reads)} if reads else {}),
        kinds={"polars", "parquet"},
        skippable=True,
    )


def _check_spec(table: Table) -> dg.AssetCheckSpec:
    laws = "".join(f"\n- {law.statement}" for law in table.laws)
    about = f"Row count, key, nulls, NaN and ranges{', and these laws:' if laws else '.'}\n{laws}"
    return dg.AssetCheckSpec(_SUITE, asset=table_key(table), description=about, blocking=True)


def _tables_asset(tables: Sequence[Table]) -> dg.AssetsDefinition:
    recipes = [recipe for table in tables for recipe in recipes_of(table)]
    # Late, to give a warm-up time. Later still, so that the time of the tables that it reads shows as theirs.
    lateness = max((2 if recipe.reads else int(bool(recipe.warm_up)) for recipe in recipes), default=0)

    @dg.multi_asset(
        name=table_key(tables[0]).to_python_identifier(),
        specs=list(map(_spec, tables)),
        check_specs=list(map(_check_spec, tables)),
        can_subset=True,
        op_tags={"dagster/priority": str(-lateness)},
    )
    def make(context: dg.AssetExecutionContext, build: dg.ResourceParam[Run]) -> Iterator[Any]:
        for table in tables:
            if table_key(table) in context.selected_asset_keys:
                yield _stage(build.needing(*sources_of(table)), table)
            if _check_spec(table).key in context.selected_asset_check_keys:
                yield _check(build.needing(*sources_of(table)), table)

    return make


def _stage(build: Build, table: Table) -> dg.MaterializeResult[None]:
    started, computed_before = time.monotonic(), len(build.cache.computed)
    staged = build.stage(table)
    computed = sorted({job.config_name for job in build.cache.computed[computed_before:]})
    done = f"computed {listed(computed, most=3)} in {time.monotonic() - started:.1f} s" if computed else ""
    step = f"[{next(build.steps):>2}/{len(meta.ALL_TABLES)}]"
    build.notify(f"{step} {table.name:<40}{staged.rows:>11,} rows  {done}".rstrip())
    if news := build.time_left.news():
        build.notify(news)
    return dg.MaterializeResult(
        asset_key=table_key(table),
        data_version=dg.DataVersion(str(sha256(staged.path))[:16]),
        metadata={
            "dagster/row_count": staged.rows,
            "preview": as_table(staged.scan().head(_PREVIEW_ROWS).collect().to_dicts()),
            "configs_computed": len(computed),
            "staged_at": dg.MetadataValue.path(staged.path),
        },
    )


def _check(build: Build, table: Table) -> dg.AssetCheckResult:
    outcomes = build.check(table)
    failures = describe_failures(table, outcomes)
    results = meta.check_rows({table: outcomes}).select("statement", "success", "rows_checked", "rows_failed")
    metadata = {"results": as_table(results.to_dicts())}
    if examples := [row for outcome in outcomes for row in outcome.examples]:
        metadata["offending_rows"] = as_table(examples)
    return dg.AssetCheckResult(
        asset_key=table_key(table),
        check_name=_SUITE,
        passed=not failures,
        description=failures or None,
        metadata=metadata,
    )


# Dagster marks only the direct dependants of a change. So these two name the configs too, and one run of
# what an edit has marked publishes it.
@dg.asset(
    key=DATABASE,
    deps=[ALL.key, *map(table_key, meta.ALL_TABLES)],
    code_version=package_hash()[:16],
    group_name="published",
    kinds={"duckdb"},
)
def database(build: dg.ResourceParam[Run]) -> dg.MaterializeResult[None]:
    """The DuckDB file and the Parquet folder. They are replaced only if every table passes its checks."""
    whole = build.needing(ALL)
    whole.notify("Published the dataset." if publish(whole) else "The published dataset was up to date.")
    paths = {"database": whole.out.database, "parquet": whole.out.parquet}
    metadata = {name: dg.MetadataValue.path(path.resolve()) for name, path in paths.items()}
    return dg.MaterializeResult(
        data_version=dg.DataVersion(whole.inputs_id), metadata={"inputs_id": whole.inputs_id, **metadata}
    )


@dg.asset(
    key=SITE,
    deps=[ALL.key, DATABASE],
    code_version=hash_of(package_hash(), folder_hash(REPORTS))[:16],
    group_name="published",
    kinds={"quarto"},
)
def site(build: dg.ResourceParam[Run]) -> dg.MaterializeResult[None]:
    """The reports, rendered by Quarto from the published database. An older one is first published anew."""
    out = build.build.out
    if is_outdated(out.database):
        republish(build.needing(ALL))
    publish_site(out, build.build.notify)
    return dg.MaterializeResult(metadata={"open": dg.MetadataValue.path(out.site.resolve() / "index.html")})


ASSETS = [configs, checked, *map(_tables_asset, _made_together()), database, site]
EVERYTHING = dg.AssetSelection.assets(*ASSETS[1:])
"""What can be materialized, with its checks."""
