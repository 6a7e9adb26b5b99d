"""Lets the pages read a dataset that an earlier boardmath built."""

from boardmath.core.table import View
from boardmath.dataset.contents import VIEWS
from boardmath.dataset.meta import ALL_TABLES
from boardmath.dataset.reading import Connection, quoted, sql_name

_COLUMNS = """
SELECT schema_name || '.' || table_name AS name, list(column_name) FROM duckdb_columns()
WHERE database_name = 'boardmath' GROUP BY name"""


def bring_up_to_date(connection: Connection) -> list[str]:
    """Makes a missing table read as empty and a missing column as NULL, and returns their names.

    The file is untouched: the connection moves to a catalog in memory, of views on it.
    """
    stored = dict(connection.execute(_COLUMNS).fetchall())
    listed = connection.execute("SELECT name FROM meta.tables WHERE kind = 'table'").fetchall()
    sources = {name: [f"FROM boardmath.{sql_name(name)}"] for (name,) in listed if name in stored}
    lacking = []
    connection.execute("USE memory")
    for table in ALL_TABLES:
        if columns := [name for name in table.schema if name not in stored.get(table.name, ())]:
            lacking += [f"{table.name}.{name}" for name in columns] if table.name in stored else [table.name]
            connection.register(f"empty {table.name}", table.empty())
            sources.setdefault(table.name, []).append(f"FROM {quoted(f'empty {table.name}')}")
    for name, parts in sources.items():
        connection.execute(f"CREATE SCHEMA IF NOT EXISTS {quoted(name.partition('.')[0])}")
        connection.execute(f"CREATE VIEW {sql_name(name)} AS {' UNION ALL BY NAME '.join(parts)}")
    for view in VIEWS:
        connection.execute(definition(view))
    return lacking


def definition(view: View) -> str:
    name, parameters = sql_name(view.name), ", ".join(view.parameters)
    what = f"MACRO {name}({parameters}) AS TABLE" if parameters else f"VIEW {name} AS"
    return f"CREATE {what} {view.query}"
