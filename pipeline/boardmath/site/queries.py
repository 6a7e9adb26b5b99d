"""Queries that remember their SQL, so that a page can show what is behind each figure."""

import re
import textwrap
from collections.abc import Iterable
from decimal import Decimal
from string import Template
from typing import Any, NamedTuple

from boardmath.core.bundled import REPORTS
from boardmath.dataset.reading import Connection, literal, quoted
from boardmath.site.formats import slug

Row = dict[str, Any]


class Rows(list[Row]):
    def __init__(self, rows: Iterable[Row], sql: str) -> None:
        super().__init__(rows)
        self.sql = sql

    def where(self, **values: object) -> "Rows":
        """Its SQL gives just these rows too."""
        kept = (row for row in self if all(row[name] == value for name, value in values.items()))
        tests = (
            f"{quoted(name)} IS NULL" if value is None else f"{quoted(name)} = {_in_sql(value)}"
            for name, value in values.items()
        )
        return Rows(kept, f"SELECT * FROM (\n{self.sql.removesuffix(';')}\n) WHERE {' AND '.join(tests)};")

    def linked(self, column: str, pattern: str) -> "Rows":
        """The rows with a `link` to the page of the config that a column names."""
        return Rows((row | {"link": pattern.format(slug(row[column]))} for row in self), self.sql)

    def columns(self) -> list[tuple[str, ...]]:
        """Every column under its own name, for a table that has no titles or formats of its own."""
        return [(name, name, *_format_of(self.of(name))) for name in (self[0] if self else ())]

    def of(self, column: str) -> list[Any]:
        return [row[column] for row in self]

    def distinct(self, column: str) -> list[Any]:
        return list(dict.fromkeys(self.of(column)))

    def top(self, column: str) -> Row:
        return max((row for row in self if row[column] is not None), key=lambda row: row[column])

    def bottom(self, column: str) -> Row:
        return min((row for row in self if row[column] is not None), key=lambda row: row[column])


def query(connection: Connection, sql: str, **values: str | float) -> Rows:
    """Runs SQL whose `$names` stand for the values."""
    sql = textwrap.dedent(sql).strip()
    result = connection.execute(sql, values)
    columns = [column[0] for column in result.description]
    shown = Template(sql).safe_substitute({name: _in_sql(value) for name, value in values.items()})
    return Rows((dict(zip(columns, row, strict=True)) for row in result.fetchall()), shown + ";")


def _in_sql(value: object) -> str:
    return literal(value) if isinstance(value, str) else str(value).lower()


class Question(NamedTuple):
    question: str
    sql: str


def questions() -> list[Question]:
    """The cookbook's. Each is a line that starts with `-- ?`, and the query under it."""
    text = (REPORTS / "cookbook.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- \? (.*)\n", text, flags=re.MULTILINE)
    return list(map(Question, parts[::2], (sql.strip().rstrip(";") for sql in parts[1::2])))


def _format_of(values: list[Any]) -> tuple[str, ...]:
    figures = [value for value in values if type(value) in (int, float, Decimal)]
    if not figures:
        return ()
    if all(isinstance(figure, int) for figure in figures):
        return (",d",)
    return (",.2f",) if any(abs(float(figure)) >= 10 for figure in figures) else (".4f",)
