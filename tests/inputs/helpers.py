import csv
import io
import subprocess
from pathlib import Path

import openpyxl
import pytest

from boardmath.core import bundled
from boardmath.errors import InputError
from boardmath.games import CATALOG

SAMPLES = Path(__file__).with_name("samples")
CASES = Path(__file__).with_name("cases")
CLASSIC_YAML = (bundled.CONFIGS / "monopoly" / "us-classic.yaml").read_text(encoding="utf-8")
CLASSIC = CATALOG.builtin("us-classic")
ON_CLASSIC = "extends: us-classic\n"


def save_in_libreoffice(folder, suffix, *names):
    """LibreOffice itself now and then aborts when run with a new profile, so it gets a second try."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, *names]
    if subprocess.run(command, cwd=folder, check=False).returncode:
        subprocess.run(command, cwd=folder, check=True)


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def saved(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def load(path):
    """The config, and its warnings and notices as one text."""
    told = []
    return CATALOG.load(path, notify=told.append), "\n".join(told)


def refusal(path):
    with pytest.raises(InputError) as caught:
        CATALOG.load(path)
    return str(caught.value)


def errors(path):
    return [line for line in refusal(path).splitlines() if ": error: " in line]


def content(config):
    """All that results depend on."""
    return config.model_dump(exclude={"name", "title", "currency"})


def sample_rows(name):
    with (SAMPLES / name).open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def without(rows, *headings):
    kept = [index for index, heading in enumerate(rows[0]) if heading not in headings]
    return [[row[index] for index in kept] for row in rows]


def changed(rows, name, /, **cells):
    """The rows with some cells of the named square changed."""
    return [
        [cells.get(heading, cell) for heading, cell in zip(rows[0], row, strict=True)] if name in row else row
        for row in rows
    ]
