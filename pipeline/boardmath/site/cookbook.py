"""The SQL cookbook's questions, from `reports/cookbook.sql`."""

import re
from typing import NamedTuple

from boardmath.core.bundled import REPORTS


class Question(NamedTuple):
    question: str
    sql: str


def questions() -> list[Question]:
    """Each is a line that starts with `-- ?`, and the query under it."""
    text = (REPORTS / "cookbook.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- \? (.*)\n", text, flags=re.MULTILINE)
    return [
        Question(asked, sql.strip().rstrip(";")) for asked, sql in zip(parts[::2], parts[1::2], strict=True)
    ]
