"""Users' queries depend on these names. Add new ones to `released.txt`, and never take one out."""

from pathlib import Path

from boardmath.dataset.meta import ALL_TABLES
from boardmath.games import SHORTCUTS


def test_every_released_table_column_view_and_macro_is_still_there():
    today = {table.name: set(table.schema) for table in ALL_TABLES}
    today |= {shortcut.name: set(shortcut.parameters) for shortcut in SHORTCUTS}
    for line in Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines():
        name, *parts = line.split()
        assert set(parts) <= today[name], name
