"""A workbook holds a whole board: `export` writes it, and reading it gives the same board."""

import shutil

import openpyxl
import pytest

from boardmath.core.bundled import CONFIGS
from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.workbooks.exporting import workbook
from tests.inputs.helpers import CLASSIC, load, save_in_libreoffice, write
from tests.monopoly.random_boards import random_board
from tests.support import run

BUILT_IN = [f.stem for f in sorted(CONFIGS.rglob("*.yaml")) if "type: monopoly-board" in f.read_text("utf-8")]


def read_back(board, folder):
    return load(write(folder, f"{board.name}.xlsx", workbook(board, {})))[0]


def test_every_built_in_board_and_many_random_ones_come_back_exactly(tmp_path):
    assert {"junior", "mega", "us-rebalanced"} < set(BUILT_IN)
    for board in [*map(CATALOG.builtin, BUILT_IN), *map(random_board, range(60))]:
        assert read_back(board, tmp_path) == board


def test_odd_names_and_every_setting_come_back_and_stay_text(tmp_path):
    data = CLASSIC.model_dump(mode="json")
    names = ["=1+1", "None", "# 1", "Total", "007", "Pay 50", "_x0041_", "http://a.example", "a; b, c"]
    for at, name in zip([1, 3, 6, 8, 9, 13, 14, 16, 18], names, strict=True):
        data["squares"][at] |= {"name": name, "group": "Light Blue" if at < 5 else "7"}
    data["squares"][4]["or_percent"] = 10
    data["squares"][5]["rents"] = list(range(9))
    data["squares"][20]["kind"] = "nothing"
    data["decks"]["Spare"] = [
        *({"action": "advance", "to": name} for name in names),
        {"action": "pay", "amount": 15, "text": "Speeding fine $15"},
        {"action": "pay", "amount": 5, "text": "=Miss a turn"},
        {"action": "pay", "amount": 5, "text": "Pay $5"},
        {"action": "pay", "amount": 5, "text": "Collect $7"},
        {"action": "miss_turn"},
        {"action": "roll_again"},
    ]
    data["rules"] = {key: not n if isinstance(n, bool) else n + 1 for key, n in data["rules"].items()}
    data["balance"] = {
        "target_payback": 20.125,
        "outlier_ratio": 2,
        "players": 3,
        "strategy": "no-trade",
        "games": 0,
        "seed": 9,
        "price_step": 25,
        "even_out": "payback",
        "minutes": 45,
        "most_unfinished": 0.025,
        "seconds_per_turn": 12.5,
        "may_change": ["house_costs", "salary"],
        "locked": ["7", "Boardwalk"],
    }
    board = Board.model_validate(data | {"dice": [4, 6, 6], "note": "-", "made_up": True, "currency": "kr"})
    assert read_back(board, tmp_path) == board
    cells = [
        cell
        for sheet in openpyxl.load_workbook(tmp_path / "us-classic.xlsx")
        for row in sheet
        for cell in row
    ]
    assert {cell.data_type for cell in cells} == {"s", "n"} and not any(cell.hyperlink for cell in cells)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_it_and_saves_the_same_board(tmp_path):
    assert run("export", "uk-classic", "--to", tmp_path / "uk-classic.xlsx").exit_code == 0
    save_in_libreoffice(tmp_path, "ods", "uk-classic.xlsx")
    assert load(tmp_path / "uk-classic.ods")[0] == CATALOG.builtin("uk-classic")


def test_export_overwrites_nothing_unasked_and_never_the_original(tmp_path):
    book = tmp_path / "mine.xlsx"
    assert run("export", "us-classic", "--to", book).exit_code == 0
    before = book.read_bytes()
    named = write(tmp_path, "named.yaml", "type: monopoly-board\nsquares: mine.xlsx\n")
    for arguments, cause in [
        (("uk-classic",), "already exists"),
        ((book, "--force"), "is the original"),
        ((named, "--force"), "is the original"),
        (("weather",), "only a monopoly-board"),
    ]:
        result = run("export", *arguments, "--to", book)
        assert (result.exit_code, cause in result.stderr, book.read_bytes()) == (2, True, before)
    assert run("export", "uk-classic", "--to", book, "--force").exit_code == 0
    assert load(book)[0].currency == "£"
