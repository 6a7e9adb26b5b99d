"""The views and macros in SQL, and what their columns mean."""

import re
from collections.abc import Sequence
from dataclasses import replace

import duckdb

from boardmath.core.table import Column, Table, View
from boardmath.dataset.reading import Connection, sql_name


def definition(view: View) -> str:
    name, parameters = sql_name(view.name), ", ".join(view.parameters)
    what = f"MACRO {name}({parameters}) AS TABLE" if parameters else f"VIEW {name} AS"
    return f"CREATE {what} {view.query}"


def create_table(connection: Connection, name: str, source: str) -> None:
    connection.execute(f"CREATE SCHEMA IF NOT EXISTS {sql_name(name.rpartition('.')[0])}")
    connection.execute(f"CREATE TABLE {sql_name(name)} AS FROM {source}")


def columns_of(views: Sequence[View], tables: Sequence[Table]) -> dict[str, list[Column]]:
    """By each view's name. DuckDB names them, from a database whose tables are empty."""
    read = {view.name: read_by(view, tables) for view in views}
    with duckdb.connect() as connection:
        for table in dict.fromkeys(table for each in read.values() for table in each):
            connection.register("no_rows", table.empty())
            create_table(connection, table.name, "no_rows")
        for view in views:
            connection.execute(definition(view))
        return {v.name: _explained(connection.sql(v.example).columns, v, read[v.name]) for v in views}


def read_by(view: View, tables: Sequence[Table]) -> list[Table]:
    """In the order of the query. DuckDB's `get_table_names` fails on a join with USING."""
    named = {table.name: table for table in tables}
    return [named[name] for name in re.findall(r"\w+\.\w+", view.query) if name in named]


def _explained(names: Sequence[str], view: View, read: Sequence[Table]) -> list[Column]:
    sources = [*(table.columns for table in reversed(read)), view.columns]
    known = {column.name: column for columns in sources for column in columns}
    columns = (known[name] for name in names if name in known)
    return [c if set(c.interval or ()) <= set(names) else replace(c, interval=None) for c in columns]
