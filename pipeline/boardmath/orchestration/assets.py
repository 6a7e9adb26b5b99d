"""An asset and a blocking check for every table, all derived from the tables' declarations."""

import time

import dagster as dg

from boardmath.core.table import Table
from boardmath.dataset import meta
from boardmath.dataset.build import Build
from boardmath.dataset.contents import recipes_of
from boardmath.dataset.publishing import publish
from boardmath.dataset.validation import describe_failures
from boardmath.games import CONFIG_TYPES
from boardmath.orchestration.metadata import column_schema, markdown_table, preview
from boardmath.site.publishing import publish_site

DATABASE = dg.AssetKey(["published", "database"])
SITE = dg.AssetKey(["published", "site"])


def table_key(table: Table) -> dg.AssetKey:
    return dg.AssetKey(table.name.split("."))


def _configs_key(config_type: str) -> dg.AssetKey:
    return dg.AssetKey(["configs", config_type.replace("-", "_")])


def _configs_asset(config_type: str) -> dg.AssetsDefinition:
    about = (CONFIG_TYPES[config_type].model.__doc__ or "").strip().split("\n\n")[0]

    @dg.asset(
        key=_configs_key(config_type),
        group_name="configs",
        description=f"The `{config_type}` configs, read and checked. {about}",
        kinds={"yaml"},
    )
    def configs(build: dg.ResourceParam[Build]) -> dg.MaterializeResult[None]:
        rows = meta.config_rows([config for config in build.configs if config.type == config_type])
        listing = markdown_table(rows.select("config", "title", "sha256").to_dicts())
        return dg.MaterializeResult(metadata={"count": rows.height, "configs": dg.MetadataValue.md(listing)})

    return configs


def _upstream(table: Table) -> set[dg.AssetKey]:
    if table is meta.CHECKS:
        return {table_key(other) for other in meta.ALL_TABLES if other is not table}
    if table in (meta.BUILD, meta.CONFIGS):
        return set(map(_configs_key, CONFIG_TYPES))
    recipes = recipes_of(table)
    sources = {recipe.source for recipe in recipes}
    configs = {_configs_key(name) for name, kind in CONFIG_TYPES.items() if kind.model in sources}
    return configs | {table_key(read) for recipe in recipes for read in recipe.reads if read is not table}


def _table_asset(table: Table) -> dg.AssetsDefinition:
    @dg.asset(
        key=table_key(table),
        deps=sorted(_upstream(table)),
        group_name=table.game,
        description="\n\n".join([table.description, *table.caveats]),
        metadata={"dagster/column_schema": column_schema(table), "key": ", ".join(table.key)},
        kinds={"polars", "parquet"},
    )
    def stage(build: dg.ResourceParam[Build]) -> dg.MaterializeResult[None]:
        started, computed_before = time.monotonic(), len(build.cache.computed)
        staged = build.stage(table)
        computed = {job.config_name for job in build.cache.computed[computed_before:]}
        done = (
            f"computed {_listed(sorted(computed))} in {time.monotonic() - started:.1f} s" if computed else ""
        )
        step = f"[{next(build.steps):>2}/{len(meta.ALL_TABLES)}]"
        build.notify(f"{step} {table.name:<40}{staged.rows:>11,} rows  {done}".rstrip())
        return dg.MaterializeResult(
            metadata={
                "dagster/row_count": staged.rows,
                "preview": dg.MetadataValue.md(preview(staged)),
                "configs_computed": len(computed),
                "staged_at": dg.MetadataValue.path(staged.path),
            }
        )

    return stage


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} configs"


def _table_check(table: Table) -> dg.AssetChecksDefinition:
    laws = "".join(f"\n- {law.statement}" for law in table.laws)

    @dg.asset_check(
        asset=table_key(table),
        name="great_expectations",
        description=f"Row count, key, nulls, NaN and ranges{', and these laws:' if laws else '.'}\n{laws}",
        blocking=True,
        # Straight after its table, so that progress is steady and a failure shows early.
        op_tags={"dagster/priority": "1"},
    )
    def check(build: dg.ResourceParam[Build]) -> dg.AssetCheckResult:
        outcomes = build.check(table)
        failures = describe_failures(table, outcomes)
        results = meta.check_rows({table: outcomes}).select(
            "statement", "success", "rows_checked", "rows_failed"
        )
        metadata = {"results": dg.MetadataValue.md(markdown_table(results.to_dicts()))}
        if examples := [row for outcome in outcomes for row in outcome.examples]:
            metadata["offending_rows"] = dg.MetadataValue.md(markdown_table(examples))
        return dg.AssetCheckResult(passed=not failures, description=failures or None, metadata=metadata)

    return check


@dg.asset(key=DATABASE, deps=list(map(table_key, meta.ALL_TABLES)), group_name="published", kinds={"duckdb"})
def database(build: dg.ResourceParam[Build]) -> dg.MaterializeResult[None]:
    """The DuckDB file and the Parquet folder. They are replaced only if every table passes its checks."""
    changed = publish(build)
    build.notify("Published the dataset." if changed else "The published dataset was up to date.")
    paths = {"database": build.out.database, "parquet": build.out.parquet}
    metadata = {name: dg.MetadataValue.path(path.resolve()) for name, path in paths.items()}
    return dg.MaterializeResult(metadata={"inputs_id": build.inputs_id, **metadata})


@dg.asset(key=SITE, deps=[DATABASE], group_name="published", kinds={"quarto"})
def site(build: dg.ResourceParam[Build]) -> dg.MaterializeResult[None]:
    """The reports, rendered by Quarto from the published database alone."""
    publish_site(build.out, build.notify)
    return dg.MaterializeResult(
        metadata={"open": dg.MetadataValue.path(build.out.site.resolve() / "index.html")}
    )


ASSETS = [*map(_configs_asset, CONFIG_TYPES), *map(_table_asset, meta.ALL_TABLES), database, site]
CHECKS = [_table_check(table) for table in meta.ALL_TABLES]
