"""CSV copies of the small tables, for the site's download links."""

import csv
import json
from pathlib import Path

from boardmath.core.spreadsheets import spreadsheet_cell
from boardmath.dataset.reading import Connection, sql_name

MOST_CSV_ROWS = 20_000


def write_downloads(connection: Connection, folder: Path) -> dict[str, int]:
    """Writes `TABLE.csv` for each small table, and returns every table's row count."""
    folder.mkdir()
    counts = {}
    for (name,) in connection.execute("SELECT name FROM meta.tables WHERE kind = 'table'").fetchall():
        table = connection.sql(f"FROM {sql_name(name)}")
        counts[name] = len(table)
        if counts[name] <= MOST_CSV_ROWS:
            # The byte-order mark makes Excel read accents rightly.
            with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8-sig") as file:
                writer = csv.writer(file)
                writer.writerow(table.columns)
                writer.writerows(map(_cell, row) for row in table.fetchall())
    return counts


def _cell(value: object) -> object:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool):
        return str(value).lower()
    return spreadsheet_cell(value)
