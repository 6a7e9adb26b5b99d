"""Writing a new DuckDB file from staged tables, with whatever users added to the old one."""

import glob
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from boardmath.core.files import free_name
from boardmath.core.table import Column, Table
from boardmath.dataset import reading
from boardmath.dataset.aliases import ALIASES, retire, uses_of
from boardmath.dataset.contents import VIEWS
from boardmath.dataset.meta import players_behind, view_columns
from boardmath.dataset.reading import Connection, literal, sql_name
from boardmath.dataset.staging import Staged
from boardmath.dataset.views import create_table, definition
from boardmath.errors import BuildError

# The format of DuckDB 1.0, which every later client opens.
_STORAGE_VERSION = "v1.0.0"
# Past this, DuckDB spills to disk, so that memory doesn't grow with the dataset.
_MEMORY_LIMIT = "600MB"

_LISTED = "SELECT name, kind, description FROM meta.tables"
_EVERYTHING = """
SELECT schema_name, name, comment FROM (
    SELECT database_name, schema_name, table_name AS name, comment FROM duckdb_tables()
    UNION SELECT database_name, schema_name, view_name, comment FROM duckdb_views() WHERE NOT internal
    UNION SELECT database_name, schema_name, function_name, comment FROM duckdb_functions() WHERE NOT internal
    UNION SELECT database_name, schema_name, sequence_name, comment FROM duckdb_sequences()
    UNION SELECT database_name, schema_name, type_name, comment FROM duckdb_types() WHERE NOT internal
) WHERE database_name = 'boardmath' ORDER BY ALL"""


def write_database(draft: Path, old: Path, tables: Sequence[Staged], notify: Callable[[str], None]) -> None:
    ours, theirs = _inventory(old, notify)
    new_names = {each.table.name for each in tables} | {view.name for view in VIEWS}
    if clashes := ", ".join(sorted(name for name in theirs if name.lower() in new_names)):
        raise BuildError(f"{old} has your own {clashes}, and boardmath needs the name. Rename yours.")
    settings = {"memory_limit": _MEMORY_LIMIT, "threads": "2", "temp_directory": str(draft.parent / "spill")}
    with duckdb.connect(config=dict(settings)) as connection:
        if theirs:
            # Starting from the old file keeps every kind of object, with its constraints and comments.
            reading.copy_database(old, draft)
            notify(f"Keeping what you added to the database: {', '.join(theirs)}.")
        options = "" if theirs else f"(STORAGE_VERSION '{_STORAGE_VERSION}')"
        connection.execute(f"ATTACH {literal(str(draft))} AS boardmath {options}; USE boardmath")
        retired = {name: ours.pop(name) for name in ALIASES & ours.keys()}
        uses = list(uses_of(connection, retired)) if retired else []
        for name, kind in reversed(ours.items()):
            reading.drop(connection, name, kind)
        connection.execute("CHECKPOINT boardmath")
        for staged in tables:
            source = f"read_parquet({literal(glob.escape(str(staged.path)))}, hive_partitioning = false)"
            create_table(connection, staged.table.name, source)
        _describe(connection, [each.table for each in tables])
        retire(connection, retired, uses, notify)
        connection.execute("CHECKPOINT boardmath")


def _inventory(old: Path, notify: Callable[[str], None]) -> tuple[dict[str, str], list[str]]:
    """What we must drop from a copy of the old database, with its kind, and what others put there."""
    if not old.exists():
        return {}, []
    try:
        with reading.read_only(old) as connection:
            listed = connection.execute(_LISTED).fetchall() if reading.is_ours(connection, old) else []
            found = [
                (name if schema == "main" else f"{schema}.{name}", comment)
                for schema, name, comment in connection.execute(_EVERYTHING).fetchall()
            ]
    except duckdb.Error as error:
        kept = free_name(old)
        reading.copy_database(old, kept)
        notify(f"Can't read the old {old.name} ({str(error).splitlines()[0]}). It is kept as {kept.name}.")
        return {}, []
    # Whatever has an alias's name and lacks our comment is a user's.
    intact = {(name, about) for name, _, about in listed} & set(found)
    ours = {name: kind for name, kind, about in listed if name not in ALIASES or (name, about) in intact}
    theirs = [n for n, about in found if (n, about) not in intact and (n in ALIASES or n not in ours)]
    return (ours, list(dict.fromkeys(theirs))) if theirs else ({}, [])


def _describe(connection: Connection, tables: list[Table]) -> None:
    """Adds the views and macros, and a comment on everything."""

    def comment(kind: str, name: str, *sentences: str | None) -> None:
        about = literal(" ".join(filter(None, sentences)))
        connection.execute(f"COMMENT ON {kind} {sql_name(name)} IS {about}")

    def comment_on(column: Column, relation: str) -> None:
        interval = column.interval and "Its 95% interval is `{}` to `{}`.".format(*column.interval)
        unit = f"Unit: {column.unit_label}."
        comment("COLUMN", f"{relation}.{column.name}", column.description, column.caveat, interval, unit)

    connection.begin()  # or each of a thousand comments would wait for the disk
    for table in tables:
        comment("TABLE", table.name, table.description, f"Key: {', '.join(table.key)}.", *table.remarks)
        for column in table.columns:
            comment_on(column, table.name)
    for view in VIEWS:
        connection.execute(definition(view))
        if view.parameters:
            comment("MACRO TABLE", view.name, view.description, f"For example: {view.example}")
            continue
        players = players_behind(view)
        comment("VIEW", view.name, view.description, players and f"Played by {players}.")
        for column in view_columns()[view.name]:
            comment_on(column, view.name)
    connection.commit()
