"""Every name that a user's program can depend on, a line each, found through the public interface alone.

To pin a release, run this with its commit installed: `python tests/released/surface.py CONFIGS OUT`.
"""

import json
import sys
from pathlib import Path

import duckdb
from click.testing import CliRunner

from boardmath.cli.main import main

# Mappings whose keys are a user's names, and not ours.
_BY_NAME = ("win_change", "key")
# The changelog retires these, and gives the upgrade step for each.
_RETIRED = (
    "sql main.best_build(",
    "sql main.cost_of_greed ",
    "sql main.popular_squares ",
    "sql main.rents_for_payback(",
    "sql main.variants ",
)
NAMES = {
    name
    for release in Path(__file__).parent.glob("*/names.txt")
    for name in release.read_text(encoding="utf-8").splitlines()
    if not name.startswith(_RETIRED)
}
"""Those of every release so far. A later folder has only what its release added."""


def printed(*arguments):
    result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def json_keys(value, path):
    if isinstance(value, list):
        return {key for item in value for key in json_keys(item, path)}
    if not isinstance(value, dict):
        return {path}
    named = path.endswith(_BY_NAME)
    return {
        key for name, item in value.items() for key in json_keys(item, f"{path}/{'*' if named else name}")
    }


def commands():
    for name in main.list_commands(None):
        for parameter in main.get_command(None, name).params:
            flags = [*parameter.opts, *parameter.secondary_opts]
            yield from (f"command {name} {flag}" for flag in flags)
            yield from (
                f"command {name} {flags[0]}={each}" for each in getattr(parameter.type, "choices", ())
            )


def answers(configs):
    for file in sorted(configs.glob("*.yaml")):
        yield from json_keys(printed("analyze", file, "--format", "json"), f"analyze {file.stem} ")
    yield from json_keys(printed("simulate", configs / "monopoly-tournament.yaml", "--json"), "simulate ")
    yield from json_keys(printed("advise", configs / "monopoly-position.yaml", "--json"), "advise ")


def assets():
    from boardmath.orchestration.definitions import definitions

    graph = definitions.resolve_asset_graph()
    yield from (f"asset {key.to_user_string()}" for key in graph.get_all_asset_keys())
    yield from (f"asset check {key.to_user_string()}" for key in graph.asset_check_keys)
    yield from (f"job {each.name}" for each in definitions.jobs)
    yield from (f"sensor {each.name}" for each in definitions.sensors)


def dataset(out):
    with duckdb.connect() as connection:
        file = str(out / "boardmath.duckdb").replace("'", "''")
        connection.execute(f"ATTACH '{file}' AS published (READ_ONLY)")
        found = connection.execute("""
            SELECT concat_ws(' ', schema_name || '.' || table_name, column_name, data_type)
            FROM duckdb_columns() WHERE database_name = 'published' AND NOT internal
            UNION ALL
            SELECT concat(schema_name, '.', function_name, '(', array_to_string(parameters, ', '), ')')
            FROM duckdb_functions() WHERE database_name = 'published' AND NOT internal
        """).fetchall()
    yield from (f"sql {name}" for (name,) in found)
    yield from json_keys(json.loads((out / "parquet" / "datapackage.json").read_bytes()), "datapackage ")


def pages(out):
    return (f"page {page.relative_to(out / 'site').as_posix()}" for page in (out / "site").rglob("*.html"))


if __name__ == "__main__":
    folder, built = map(Path, sys.argv[1:])
    print("\n".join(sorted({*commands(), *answers(folder), *assets(), *dataset(built), *pages(built)})))
