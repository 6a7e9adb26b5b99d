import itertools
import sys
from pathlib import Path

import click

from boardmath.cli.options import out_option
from boardmath.cli.output import Rows, format_option, print_rows
from boardmath.core.words import as_typed
from boardmath.dataset.output_folder import OutputFolder
from boardmath.errors import InputError


@click.command()
@click.argument("query")
@out_option
@format_option
def command(query: str, out: Path, style: str) -> None:
    """Query the published database, read-only. With QUERY as -, read it from standard input."""
    import duckdb

    from boardmath.dataset.no_writes import without_writes
    from boardmath.dataset.reading import open_dataset

    text = without_writes(sys.stdin.read() if query == "-" else query)
    with open_dataset(OutputFolder(out).database) as connection:
        try:
            if not connection.extract_statements(text):
                raise InputError("The query is empty. Try: SELECT name, description FROM meta.tables")
            result = connection.execute(text)
            batches = iter(lambda: result.fetchmany(10_000), [])
            rows: Rows = itertools.chain.from_iterable(batches)
            if style == "table":
                # An older dataset may hold a name that would move the cursor or break a row.
                rows = ([as_typed(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
            print_rows([column[0] for column in result.description], rows, style)
        except duckdb.Error as error:
            raise InputError(str(error)) from error
