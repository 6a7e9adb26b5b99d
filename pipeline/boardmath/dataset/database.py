"""Writing a new DuckDB file from staged tables, with whatever users added to the old one."""

from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from boardmath.core.files import free_name
from boardmath.core.table import Column, Table, View
from boardmath.dataset import reading
from boardmath.dataset.staging import Staged
from boardmath.errors import BuildError

# The format of DuckDB 1.0, which every later client opens.
_STORAGE_VERSION = "v1.0.0"
# Past this, DuckDB spills to disk, so that memory doesn't grow with the dataset.
_MEMORY_LIMIT = "600MB"
_DROP = {"table": "DROP TABLE", "view": "DROP VIEW", "macro": "DROP MACRO TABLE"}

_EVERYTHING = """
SELECT DISTINCT schema_name, name FROM (
    SELECT database_name, schema_name, table_name AS name FROM duckdb_tables()
    UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal
    UNION ALL SELECT database_name, schema_name, function_name FROM duckdb_functions() WHERE NOT internal
    UNION ALL SELECT database_name, schema_name, sequence_name FROM duckdb_sequences()
    UNION ALL SELECT database_name, schema_name, type_name FROM duckdb_types() WHERE NOT internal
) WHERE database_name = 'boardmath' ORDER BY ALL
"""


def write_database(
    draft: Path,
    old: Path,
    tables: Sequence[Staged],
    views: Sequence[View],
    notify: Callable[[str], None],
) -> None:
    ours, theirs = _inventory(old, notify)
    new_names = {each.table.name for each in tables} | {view.name for view in views}
    if clashes := sorted(name for name in theirs if name.lower() in new_names):
        raise BuildError(
            f"{old} has your own {', '.join(clashes)}, and boardmath needs the name. Rename yours."
        )
    settings = {"memory_limit": _MEMORY_LIMIT, "threads": "2", "temp_directory": str(draft.parent / "spill")}
    with duckdb.connect(config=dict(settings)) as connection:
        if theirs:
            # Starting from the old file keeps every kind of object, with its constraints and comments.
            reading.copy_database(old, draft)
            notify(f"Keeping what you added to the database: {', '.join(theirs)}.")
        options = "" if theirs else f"(STORAGE_VERSION '{_STORAGE_VERSION}')"
        connection.execute(f"ATTACH {reading.literal(str(draft))} AS boardmath {options}")
        connection.execute("USE boardmath")
        if theirs:
            for name, kind in reversed(ours.items()):
                connection.execute(f"{_DROP[kind]} IF EXISTS {reading.sql_name(name)}")
            connection.execute("CHECKPOINT boardmath")
        for staged in tables:
            _create_table(connection, staged)
        # Otherwise each of a thousand comments would wait for the disk.
        connection.begin()
        for staged in tables:
            _describe(connection, staged.table)
        for view in views:
            _create_view(connection, view, tables)
        connection.commit()
        connection.execute("CHECKPOINT boardmath")


def _inventory(old: Path, notify: Callable[[str], None]) -> tuple[dict[str, str], list[str]]:
    """What we put in the old database, with its kind, and what others did."""
    if not old.exists():
        return {}, []
    try:
        with reading.read_only(old) as connection:
            reading.refuse_newer(connection, old)
            listed = reading.format_version(connection) is not None
            ours = dict(connection.execute("SELECT name, kind FROM meta.tables").fetchall()) if listed else {}
            names = [
                name if schema == "main" and f"main.{name}" not in ours else f"{schema}.{name}"
                for schema, name in connection.execute(_EVERYTHING).fetchall()
            ]
            return ours, [name for name in names if name not in ours]
    except duckdb.Error as error:
        kept = free_name(old)
        reading.copy_database(old, kept)
        notify(f"Can't read the old {old.name} ({str(error).splitlines()[0]}). It is kept as {kept.name}.")
        return {}, []


def _create_table(connection: reading.Connection, staged: Staged) -> None:
    table, name = staged.table, reading.sql_name(staged.table.name)
    connection.execute(f"CREATE SCHEMA IF NOT EXISTS {reading.quoted(table.game)}")
    # Brackets, stars and question marks in a folder's name would be read as a pattern.
    pattern = "".join(f"[{c}]" if c in "[*?" else c for c in str(staged.path))
    connection.execute(
        f"CREATE TABLE {name} AS FROM read_parquet({reading.literal(pattern)}, hive_partitioning = false)"
    )


def _describe(connection: reading.Connection, table: Table) -> None:
    name = reading.sql_name(table.name)
    about = " ".join([table.description, f"Key: {', '.join(table.key)}.", *table.caveats])
    connection.execute(f"COMMENT ON TABLE {name} IS {reading.literal(about)}")
    for column in table.columns:
        _comment(connection, name, column)


def _comment(connection: reading.Connection, relation: str, column: Column) -> None:
    interval = column.interval and "Its 95% interval is `{}` to `{}`.".format(*column.interval)
    about = " ".join(
        filter(None, [column.description, column.caveat, interval, f"Unit: {column.unit_label}."])
    )
    connection.execute(
        f"COMMENT ON COLUMN {relation}.{reading.quoted(column.name)} IS {reading.literal(about)}"
    )


def _create_view(connection: reading.Connection, view: View, tables: Sequence[Staged]) -> None:
    name = reading.sql_name(view.name)
    if view.parameters:
        connection.execute(f"CREATE MACRO {name}({', '.join(view.parameters)}) AS TABLE {view.query}")
        connection.execute(f"COMMENT ON MACRO TABLE {name} IS {reading.literal(view.description)}")
        return
    connection.execute(f"CREATE VIEW {name} AS {view.query}")
    connection.execute(f"COMMENT ON VIEW {name} IS {reading.literal(view.description)}")
    sources = [each.table for each in tables if each.table.name in view.query]
    known = {column.name: column for table in reversed(sources) for column in table.columns}
    known |= {column.name: column for column in view.columns}
    for column in connection.sql(f"FROM {name}").columns:
        if column in known:
            _comment(connection, name, known[column])
