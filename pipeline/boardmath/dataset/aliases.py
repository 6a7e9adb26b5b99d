"""Migrating a database in which version 0.3.0 or earlier gave Monopoly's views and macros bare names.

A user's view that names one is rewritten. Where that can't be done, the alias stays, as the user's own.
DuckDB doesn't tell a macro's defaults, so no macro can be rewritten, and nor can text given to `query`.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import duckdb

from boardmath.dataset.reading import Connection, drop, literal, quoted

ALIASES = {"best_build", "rents_for_payback", "variants", "popular_squares", "cost_of_greed"}

# A table counts as a view, since it can hide one.
_CATALOG = """
SELECT schema_name, view_name, 'view', sql FROM duckdb_views() WHERE NOT internal
UNION ALL SELECT schema_name, table_name, 'view', NULL FROM duckdb_tables()
UNION ALL SELECT schema_name, function_name, 'macro', macro_definition FROM duckdb_functions()
WHERE NOT internal ORDER BY ALL"""
_COMMENTS = """
SELECT NULL, comment FROM duckdb_views() WHERE schema_name = $1 AND view_name = $2
UNION ALL SELECT column_name, comment FROM duckdb_columns() WHERE schema_name = $1 AND table_name = $2"""

Node = dict[str, Any]


class Use(NamedTuple):
    """A user's view or macro, the aliases that it names, and any SQL that makes it anew without them."""

    name: str
    aliases: set[str]
    remedy: str | None


def uses_of(old: Connection, aliases: dict[str, str]) -> Iterator[Use]:
    """`aliases` gives the kind of each that the old database has."""
    catalog = old.execute(_CATALOG).fetchall()
    views = {name: sql for schema, name, kind, sql in catalog if (schema, kind) == ("main", "view")}
    for schema, name, kind, sql in filter(lambda row: row[-1], catalog):
        head, query = _split(sql) if kind == "view" else ("", f"SELECT ({sql})")
        # A view looks in its own schema first.
        nearer = {(n.lower(), k) for s, n, k, _ in catalog if s == schema != "main" and kind == "view"}
        tree = _parsed(old, query)
        sources = list(_sources(tree, nearer))
        found = [(alias, node) for alias, its_kind, node in sources if aliases.get(alias) == its_kind]
        is_opaque = tree["error"] or any(called in ("query", "query_table") for called, *_ in sources)
        in_text = {alias for alias in aliases if is_opaque and alias in query.lower()}
        remedy = None
        if found and kind == "view" and not in_text:
            for alias, node in found:
                _redirect(old, node, alias, views)
            ((query,),) = old.execute("SELECT json_deserialize_sql(?)", [json.dumps(tree)]).fetchall()
            remedy = ";".join([f"CREATE OR REPLACE {head} {query}", *_as_before(old, schema, name)])
        if named := in_text | {alias for alias, _ in found}:
            yield Use(f"{schema}.{name}", named, remedy)


def retire(new: Connection, aliases: dict[str, str], uses: list[Use], notify: Callable[[str], None]) -> None:
    """For when today's views have been made."""
    needed: set[str] = set()
    for use in uses:
        names = ", ".join(sorted(use.aliases))
        if use.remedy and _succeeds(new, use.remedy):
            notify(f"Your view {use.name} is rewritten to give the same rows without the old name {names}.")
        else:
            notify(f"Your {use.name} needs {names}, which boardmath no longer makes. It stays, as your own.")
            needed |= use.aliases
    for alias in aliases.keys() - needed:
        drop(new, alias, aliases[alias])


def _split(definition: str) -> tuple[str, str]:
    """`VIEW name AS`, and the query. DuckDB gives the tree of a SELECT, but not of a CREATE VIEW."""
    text = definition.encode()  # DuckDB counts in bytes
    end = next(at for at, _ in duckdb.tokenize(definition) if text.startswith(b"AS ", at)) + len("AS")
    return text[len("CREATE ") : end].decode(), text[end:].decode()


def _parsed(connection: Connection, query: str) -> Node:
    return dict(json.loads(connection.execute("SELECT json_serialize_sql(?)", [query]).fetchall()[0][0]))


def _sources(tree: Any, hidden: set[tuple[str, str]]) -> Iterator[tuple[str, str, Node]]:
    """The name, kind and node of all that a query selects from in the schema `main`."""
    if isinstance(tree, list):
        yield from (source for each in tree for source in _sources(each, hidden))
    if not isinstance(tree, dict):
        return
    if tree.get("type") == "RECURSIVE_CTE_NODE":
        hidden = hidden | {(tree["cte_name"].lower(), "view")}
    for cte in tree.get("cte_map", {}).get("map", []):
        yield from _sources(cte["value"], hidden)
        hidden = hidden | {(cte["key"].lower(), "view")}
    yield from _sources([part for key, part in tree.items() if key != "cte_map"], hidden)
    if tree.get("type") == "BASE_TABLE":
        kind, path = "view", [tree[key] for key in ("catalog_name", "schema_name", "table_name")]
    elif tree.get("type") == "TABLE_FUNCTION":
        kind, path = "macro", [tree["function"][key] for key in ("catalog", "schema", "function_name")]
    else:
        return
    *place, name = (part.lower() for part in path if part)
    if set(place) <= {"boardmath", "main"} and (place or (name, kind) not in hidden):
        yield name, kind, tree


def _redirect(connection: Connection, node: Node, alias: str, views: dict[str, str]) -> None:
    if "function" in node:
        node["function"] |= {"schema": "monopoly", "qualified_name": {"path": ["monopoly", alias]}}
        return
    # Its namesake leaves out the variants of sweeps, so the view gets the alias's own query.
    source = f"({_split(views[alias])[1].rstrip(';')})" if alias == "popular_squares" else f"monopoly.{alias}"
    (statement,) = _parsed(connection, f"FROM {source}")["statements"]
    kept = {"alias": node["alias"] or alias} | {key: node[key] for key in ("column_name_alias", "sample")}
    node |= statement["node"]["from_table"] | kept


def _as_before(connection: Connection, schema: str, view: str) -> Iterator[str]:
    """Statements that restore a view's comments, and that fail if rewriting has renamed a column."""
    name = quoted(schema, view)
    for column, comment in connection.execute(_COMMENTS, [schema, view]).fetchall():
        target = f"COLUMN {quoted(schema, view, column)}" if column else f"VIEW {name}"
        if column:
            yield f"DESCRIBE SELECT {quoted(view, column)} FROM {name}"
        if comment:
            yield f"COMMENT ON {target} IS {literal(comment)}"


def _succeeds(connection: Connection, statements: str) -> bool:
    connection.begin()
    try:
        connection.execute(statements).fetchall()
    except duckdb.Error:
        connection.rollback()
        return False
    connection.commit()
    return True
