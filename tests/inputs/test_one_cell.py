"""Change, add or move one cell: either the config changes to match, or a message names that cell."""

import os
import random
import re

import pytest

from boardmath.games import CATALOG
from boardmath.inputs.loader import Loader
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.literal import KINDS
from boardmath.monopoly.design.workbooks.exporting import sheets_of
from tests.inputs.helpers import as_csv, saved, write

TRIALS = int(os.environ.get("BOARDMATH_MUTATIONS", "40")) * 6


def cells_of(sheets):
    return {
        (title, row, column): str(value).removesuffix(".0")
        for title, rows in sheets.items()
        for row, values in enumerate(rows, 1)
        for column, value in enumerate(values)
        if value not in (None, "")
    }


def sheets_from(cells):
    sheets = {}
    for (title, row, column), text in cells.items():
        rows = sheets.setdefault(title, [])
        rows += [[] for _ in range(row - len(rows))]
        rows[row - 1] += [""] * (column + 1 - len(rows[row - 1]))
        rows[row - 1][column] = int(text) if text.isdecimal() else text
    return sheets


def mutants(cells, values, seed):
    """The cells after one edit, and the places that it touched."""
    dice = random.Random(seed)
    for _ in range(TRIALS):
        title, row, column = place = dice.choice([*cells])
        near = [(title, row + down, column + right) for down in (-1, 0, 1, 2) for right in (-1, 0, 1, 2, 3)]
        empty = [each for each in near if each not in cells and each[1] > 0 and each[2] >= 0]
        how = dice.choice(["change", "add", "move"] if empty else ["change"])
        to = place if how == "change" else dice.choice(empty)
        value = cells[place] if how == "move" else dice.choice([v for v in values if v != cells.get(to)])
        kept = {key: text for key, text in cells.items() if how != "move" or key != place}
        yield kept | {to: value}, [to, place][: 1 + (how == "move")]


def names(finding, place, cells):
    title, row, column = place
    spot, address = finding.spot, f"{chr(ord('A') + column)}{row}"
    if finding.severity == "reading" or spot.worksheet not in (
        f"worksheet '{title}'",
        "" if title == "Squares" else None,
    ):
        return False
    quoted = [f"'{cells[key]}'" for key in (place, (title, 1, column)) if key in cells]
    return (
        spot.line == row
        or bool(re.search(rf"\b({address}|row {row})\b", finding.message))
        or any(map(finding.message.__contains__, quoted))
    )


def unaccounted(cells, values, save, cells_read):
    """The edits that were neither read nor named. `cells_read` writes a config out again."""
    missed, read = [], 0
    original = Loader(CATALOG.types).load(save(sheets_from(cells))).config
    assert cells_read(original, cells) == cells
    for edited, places in mutants(cells, values, seed=1):
        loaded = Loader(CATALOG.types).load(save(sheets_from(edited)))
        # With no error to stop the work, it is the cell that was written that must be named.
        wanted = places[:1] if loaded.config else places
        # A cell that was moved away may have held the default.
        if loaded.config and cells_read(loaded.config, edited) in (edited, cells | edited):
            read += 1
        elif len(places) == 2 and loaded.config == original:
            continue  # a moved cell was found in its new place
        elif not any(
            names(finding, place, each)
            for each in (cells, edited)
            for finding in loaded.findings
            for place in wanted
        ):
            missed.append([(place, cells.get(place), edited.get(place)) for place in places])
    assert read >= 5
    print(*missed, sep="\n")
    return missed


def test_one_cell_of_a_workbook(tmp_path):
    board = CATALOG.builtin("made-up-village").model_dump(mode="json")
    board["balance"] |= {"rounds": 30, "locked": ["brown"]}
    cells = cells_of(sheets_of(Board.model_validate(board)))
    values = ["137", "7", "Zebra", "None", "#REF!", "=1+1", "no", "Pay $3", "Salary"]

    def cells_read(board, edited):
        cells = cells_of(sheets_of(board))
        return cells | {
            k: text
            for k, text in edited.items()
            if text == "None" and cells.get(k) in (None, "none", "nothing", *KINDS)
        }

    assert not unaccounted(cells, values, lambda sheets: saved(tmp_path / "b.xlsx", **sheets), cells_read)


def text_file(folder):
    return lambda sheets: write(folder, "a.csv", as_csv(sheets["Squares"]))


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["", "sun", "rain", "snow"],
            ["sun", 0.5, 0.25, 0.25],
            ["rain", 0.5, 0, 0.5],
            ["snow", 0.125, 0.875, 0],
        ],
        [["", "sun", "rain", "snow"], ["sun", 0, 1, 1], ["rain", 1, 0, 1], ["snow", 1, 0, 0]],
    ],
    ids=["chain", "adjacency"],
)
def test_one_cell_of_a_matrix(tmp_path, rows):
    def cells_read(config, edited):
        if config.type == "pagerank":
            figures = {(link.origin, link.to): link.weight for link in config.links}
        else:
            figures = {(a, b): float(p) for a, row in config.transitions.items() for b, p in row.items()}
        states = [row[0] for row in rows[1:]]
        matrix = [["", *states], *([a, *(figures.get((a, b), 0) for b in states)] for a in states)]
        # The corner means nothing, and a blank is 0.
        cells = cells_of({"Squares": matrix}) | {
            key: text for key, text in edited.items() if key[1:] == (1, 0)
        }
        return {key: text for key, text in cells.items() if text != "0" or key in edited}

    values = ["0", "1", "3", "0.3", "Zebra", "suun", "#REF!", "None"]
    assert not unaccounted(cells_of({"Squares": rows}), values, text_file(tmp_path), cells_read)


@pytest.mark.parametrize("header", [[], [["from", "to", "weight"]]], ids=["bare", "headed"])
def test_one_cell_of_an_edge_list(tmp_path, header):
    def cells_read(config, _):
        return cells_of(
            {"Squares": [*header, *([link.origin, link.to, link.weight] for link in config.links)]}
        )

    links = [
        ["home", "shop", 2],
        ["home", "news", 3],
        ["shop", "home", 4],
        ["news", "shop", 5],
        ["news", "home", 6],
    ]
    values = ["7", "0.5", "Zebra", "shopp", "#tag", "# note", "#REF!", "home"]
    assert not unaccounted(cells_of({"Squares": [*header, *links]}), values, text_file(tmp_path), cells_read)
