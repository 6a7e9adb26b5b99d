"""Opening a published database to read it."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from boardmath.errors import InputError

FORMAT_VERSION = 1
"""Of the published dataset. It rises only if a reader of the last one could misread the new one."""

LOGS = (".wal", ".wal.checkpoint")
"""The endings of DuckDB's write-ahead log, and of the one for commits during a checkpoint."""

Connection = duckdb.DuckDBPyConnection

_DROPPED_AS = {"table": "TABLE", "view": "VIEW", "macro": "MACRO TABLE"}
_ATTACH = "ATTACH {} AS boardmath (READ_ONLY, TYPE duckdb)"


def quoted(*names: str) -> str:
    """A name for SQL, from its parts."""
    return str(duckdb.ColumnExpression(*names))


def sql_name(dotted: str) -> str:
    return quoted(*dotted.split("."))


def literal(text: str) -> str:
    """A string for the statements that take no parameters."""
    return str(duckdb.ConstantExpression(text))


def drop(connection: Connection, name: str, kind: str) -> None:
    connection.execute(f"DROP {_DROPPED_AS[kind]} IF EXISTS {sql_name(name)}")


def logs_of(database: Path) -> list[Path]:
    """Where DuckDB may have changes that a client has not yet folded into the file."""
    return [Path(f"{database.resolve()}{suffix}") for suffix in LOGS]


def copy_database(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    for log, copy in zip(logs_of(source), logs_of(target), strict=True):
        if log.exists():
            shutil.copyfile(log, copy)


@contextmanager
def read_only(database: Path) -> Iterator[Connection]:
    """A connection to any DuckDB file. If a client that can write has locked it, to a copy."""
    with ExitStack() as stack:
        # Attaching, unlike connecting, never reuses a handle on a file that has since been replaced.
        connection = stack.enter_context(duckdb.connect())
        try:
            connection.execute(_ATTACH.format(literal(str(database.resolve()))))
        except duckdb.Error as error:
            is_held_here = isinstance(error, duckdb.ConnectionException | duckdb.BinderException)
            if not is_held_here and "lock" not in str(error).split():
                raise
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))) / "copy"
            copy_database(database, copy)
            connection.execute(_ATTACH.format(literal(str(copy))))
        connection.execute("USE boardmath")
        yield connection


def is_ours(connection: Connection, database: Path) -> bool:
    """Whether it is a boardmath dataset. Raises InputError if it is one in a later format."""
    try:
        ((version,),) = connection.execute("SELECT max(format_version) FROM meta.build").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return False
    if version is not None and version > FORMAT_VERSION:
        raise InputError(
            f"{database} has format version {version}, and this boardmath knows only up to "
            f"{FORMAT_VERSION}. Upgrade boardmath."
        )
    return version is not None


@contextmanager
def open_dataset(database: Path) -> Iterator[Connection]:
    """A read-only connection to a published dataset, with errors that say what to do."""
    if not database.is_file():
        raise InputError(f"There is no dataset at {database}. Run `boardmath build`, or give its --out.")
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(read_only(database))
        except duckdb.Error as error:
            raise InputError(f"Can't open {database}: {error}") from error
        if not is_ours(connection, database):
            raise InputError(f"{database} isn't a boardmath dataset: it has no table meta.build.")
        yield connection


def origin_of(database: Path) -> tuple[str, str]:
    """The id of a dataset's inputs, and the version of boardmath that built it."""
    with open_dataset(database) as connection:
        return connection.execute("SELECT inputs_id, package_version FROM meta.build").fetchall()[0]
