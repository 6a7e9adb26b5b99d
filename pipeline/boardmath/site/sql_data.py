"""The published tables for the SQL page: the small ones in one file, and each large one in its own.

Tables that a user has added to the database are not the site's to publish.
"""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from boardmath.dataset.contents import VIEWS
from boardmath.dataset.reading import Connection, literal, sql_name
from boardmath.dataset.views import create_table, definition
from boardmath.site.downloads import MOST_CSV_ROWS
from boardmath.site.queries import query, questions
from boardmath.site.scripts import write_bytes, write_data

MOST_ROWS = 3_000_000
# Each column takes a block at least, and the usual ones are 16 times this size.
_OPTIONS = "STORAGE_VERSION 'v1.2.0', BLOCK_SIZE 16384"

_DICTIONARY = """
SELECT name, t.description, example AS sql,
       list([column_name, concat_ws(' ', c.description, caveat, '(' || unit || ')')] ORDER BY position)
           AS columns
FROM meta.tables AS t JOIN meta.columns AS c ON table_name = name GROUP BY ALL ORDER BY name"""


def write_sql_data(connection: Connection, folder: Path, row_counts: Mapping[str, int]) -> None:
    files: dict[str, list[str]] = {}
    sources: dict[str, dict[str, str]] = {name: {} for name in row_counts}
    for name, rows in row_counts.items():
        if rows <= MOST_ROWS:
            sources[name]["file"] = "small" if rows <= MOST_CSV_ROWS else name
            files.setdefault(sources[name]["file"], []).append(name)
    for file, tables in files.items():
        write_bytes(folder / f"{file}.js", _database_of(connection, tables), effort=1)
    sources |= {view.name: {"definition": definition(view)} for view in VIEWS}
    dictionary = query(connection, _DICTIONARY)
    write_data(
        folder / "contents.js", {"sources": sources, "examples": questions(), "dictionary": dictionary}
    )


def _database_of(connection: Connection, tables: Sequence[str]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="boardmath-") as temporary:
        file = Path(temporary, "part.duckdb")
        connection.execute(f"ATTACH {literal(str(file))} AS part ({_OPTIONS}); BEGIN")
        for name in tables:
            create_table(connection, f"part.{name}", sql_name(name))
        connection.execute("COMMIT; CHECKPOINT part; DETACH part")
        return file.read_bytes()
