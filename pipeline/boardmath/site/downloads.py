"""CSV copies of the small tables and of each figure's rows, for the site's download links."""

import csv
import hashlib
import io
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from boardmath.core.spreadsheets import spreadsheet_cell
from boardmath.dataset.output_folder import OutputFolder
from boardmath.dataset.reading import Connection, sql_name
from boardmath.site.formats import slug
from boardmath.site.queries import Rows

MOST_CSV_ROWS = 20_000


class Download(NamedTuple):
    table: str
    rows: int
    parquet_bytes: int
    csv_bytes: int | None


def write_downloads(connection: Connection, folder: Path, out: OutputFolder) -> list[Download]:
    """Writes `TABLE.csv` for each small table."""
    folder.mkdir(exist_ok=True)
    downloads = []
    for (name,) in connection.execute("SELECT name FROM meta.tables WHERE kind = 'table'").fetchall():
        table, csv_bytes = connection.sql(f"FROM {sql_name(name)}"), None
        if (rows := len(table)) <= MOST_CSV_ROWS:
            csv_bytes = (folder / f"{name}.csv").write_bytes(_as_csv(table.columns, table.fetchall()))
        parquet = out.parquet / f"{name}.parquet"
        downloads.append(Download(name, rows, parquet.stat().st_size if parquet.exists() else 0, csv_bytes))
    return downloads


def write_figure(site: Path, title: str, rows: Rows) -> str:
    """Returns the file's path in the site."""
    columns = [name for name in rows[0] if name != "link"]
    contents = _as_csv(columns, ([row[name] for name in columns] for row in rows))
    path = f"figures/{slug(title).partition('--')[0]}-{hashlib.sha256(contents).hexdigest()[:8]}.csv"
    (site / "figures").mkdir(exist_ok=True)
    (site / path).write_bytes(contents)
    return path


def _as_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in [columns, *rows])
    # The byte-order mark makes Excel read accents rightly.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, bool):
        return str(value).lower()
    return spreadsheet_cell(value)
