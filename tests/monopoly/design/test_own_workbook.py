"""`balance` hands the designer's own workbook back, with only the marked cells changed."""

import io
import shutil
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import xlsxwriter
from PIL import Image

from boardmath.cli.workbooks import exported
from boardmath.core.parts import Grid
from boardmath.monopoly.design.goals import with_goals
from boardmath.monopoly.design.levers import Levers
from boardmath.monopoly.design.workbooks.exporting import sheets_of
from boardmath.monopoly.design.workbooks.original import Original
from tests.inputs.helpers import CLASSIC, as_csv, load, save_in_libreoffice, saved, write
from tests.support import run

OWN = Path(__file__).with_name("designers-own-content.xlsx")
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def handed_back(path, **goals):
    """With every figure raised that may be. It must read back as the new board."""
    before = load(path)[0]
    levers = Levers(with_goals(before, goals))
    after = levers.finished(np.full(len(levers.changes), 0.3))
    contents, notes = Original(before, path, exported).changed_to(after, [Grid("abc", ["=de"])])
    again = load(result := write(path.parent, "result.xlsx", contents))[0]
    assert after.squares != before.squares
    assert all(getattr(again, key) == getattr(after, key) for key in ("squares", "rules", "decks", "balance"))
    return openpyxl.load_workbook(result), " ".join(notes)


def is_marked(cell):
    return cell.fill.fgColor.rgb == "00FFE699" and "Was " in cell.comment.text


def squares():
    return [list(row) for row in sheets_of(CLASSIC)["Squares"]]


def typed(folder, cells, more=lambda book, sheet: None):
    """The classic squares, with some cells as a formula and its saved result."""
    with xlsxwriter.Workbook(path := folder / "mine.xlsx") as book:
        sheet = book.add_worksheet("Our board")
        for at, row in enumerate(squares()):
            sheet.write_row(at, 0, row)
        for address, (formula, result) in cells.items():
            sheet.write_formula(address, formula, None, result)
        more(book, sheet)
    return path


@needs_libreoffice
def test_only_the_marked_cells_differ_and_libreoffice_opens_it(tmp_path):
    result = run("balance", OWN, "--to", tmp_path / "out.xlsx", "--effort", 0.02)
    assert result.exit_code == 0 and "warning" not in result.stderr
    old, new = (openpyxl.load_workbook(each) for each in (OWN, tmp_path / "out.xlsx"))
    assert new.sheetnames == [*old.sheetnames, "Before and after"]
    changed = 0
    for sheet in old:
        again = new[sheet.title]
        assert (again.dimensions, again.sheet_state) == (sheet.dimensions, sheet.sheet_state)
        for cell in (cell for row in sheet for cell in row):
            twin = again[cell.coordinate]
            assert (twin.value != cell.value) == is_marked(twin)
            assert (repr(twin.font), twin.number_format) == (repr(cell.font), cell.number_format)
            assert not cell.comment or twin.comment.text.startswith(cell.comment.text)
            changed += is_marked(twin)
    assert changed > 20
    (folder := tmp_path / "opened").mkdir()
    shutil.copy(tmp_path / "out.xlsx", folder)
    save_in_libreoffice(folder, "ods", "out.xlsx")
    save_in_libreoffice(folder, "xlsx", "out.ods")
    assert load(folder / "out.ods")[0] == load(tmp_path / "out.xlsx")[0]
    shown = openpyxl.load_workbook(folder / "out.xlsx", data_only=True)["Squares"]
    assert shown["N41"].value == shown["D41"].value / 2


def test_formulas_that_give_way_are_named_and_the_rest_keep_their_results(tmp_path):
    def more(book, sheet):
        book.define_name("Cheapest", "='Our board'!$D$3")
        notes = book.add_worksheet("Sums")
        notes.write_formula("A1", "=SUM('Our board'!D:D)", None, 5690)
        notes.write_formula("A2", '="a<"&"b"', None, "a<b")
        notes.write_formula("A3", "=A1+1", None, 5691)

    cells = {"D5": ("=D3", 60), "D7": ("=Cheapest+140", 200), "F7": ("=5*5", 25)}
    book, notes = handed_back(typed(tmp_path, cells, more))
    sheet = book["Our board"]
    assert (sheet["D5"].value, sheet["D5"].comment.text) == (80, "Was 60, from the formula =D3")
    assert (sheet["D7"].value, is_marked(sheet["D7"]), sheet["F7"].value) == (200, True, "=5*5")
    assert "new figures in D5 of 'Our board'" in notes and "old results in D7 of 'Our board'" in notes
    results = openpyxl.load_workbook(tmp_path / "result.xlsx", data_only=True)["Sums"]
    assert [cell.value for cell in results["A"]] == [None, "a<b", None]
    assert book["Before and after"]["A2"].data_type == "s"


def test_pictures_and_charts_stay_and_what_cannot_is_named(tmp_path):
    def more(book, sheet):
        Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "png")
        sheet.insert_image("P1", "logo.png", {"image_data": picture})
        sheet.insert_textbox("P5", "Remember the milk")
        sheet.add_sparkline("P20", {"range": "F3:K3"})
        (chart := book.add_chart({"type": "bar"})).add_series({"values": "='Our board'!$D$2:$D$41"})
        sheet.insert_chart("P30", chart)

    _, notes = handed_back(typed(tmp_path, {}, more))
    parts = " ".join(zipfile.ZipFile(tmp_path / "result.xlsx").namelist())
    assert "media/image" in parts and "charts/chart" in parts
    assert "text boxes" in notes and "sparkline" in notes and "pictures" not in notes


def test_a_text_file_keeps_its_own_columns_and_its_manner_of_writing_money(tmp_path):
    rows = [[*row, "=art", 30] for row in squares()]
    rows[0][-2:] = "Artwork", "Mortgage"
    rows[1][3] = 200  # the salary, on Go
    for row in rows[1:]:
        row[3] = row[3] and f"${row[3]}"
    text = as_csv([["Our game"], *([("" if cell is None else cell) for cell in row] for row in rows)], ";")
    book, notes = handed_back(write(tmp_path, "mine.csv", text), rounds=30)
    sheet = book["Squares"]
    assert [sheet[each].value for each in ("A1", "D3", "D4", "N4")] == ["Our game", "$270", "$80", "=art"]
    assert sheet["N4"].data_type == "s" and "mortgage values in O4" in notes
    assert [[cell.value for cell in row] for row in book["Goals"]] == [["Goal", "Value"], ["Rounds", 30]]


def test_rents_in_one_cell_and_columns_that_the_classic_board_supplied(tmp_path):
    def row(square):
        rents = ", ".join(map(str, square.rents)) if square.kind == "street" else None
        return [square.name, square.kind, getattr(square, "price", None), rents]

    rows = [["Name", "Kind", "Price", "Rent"], *map(row, CLASSIC.squares)]
    rules = [["Salary: 200"], ["Starting cash", 1500]]
    book, notes = handed_back(saved(tmp_path / "mine.xlsx", Board=rows, Rules=rules))
    assert [cell.value for cell in book["Board"][3]][2:] == [80, "3, 13, 40, 120, 220, 340", 70]
    assert (book["Rules"]["A1"].value, notes) == ("Salary: 270", "")


def test_figures_that_follow_from_others_and_units_in_a_heading(tmp_path):
    rows = [[*row, row[4], row[4] and 2 * row[5]] for row in squares()]
    rows[0][-2:] = "Hotel cost", "Full group rent"
    rows[0][3] = "Price (thousands)"
    for row in rows[1:]:
        row[3] = row[3] and row[3] / 1000
    book, _ = handed_back(saved(tmp_path / "mine.xlsx", Board=rows))
    assert [book["Board"][each].value for each in ("D3", "N3", "O3")] == [0.08, 70, 6]


def test_a_sheet_that_cannot_hold_the_board_is_said_to_be_left_out(tmp_path):
    rows = [["Position", *row] for row in squares()[:1]] + [[at, *squares()[at + 1]] for at in (1, 3)]
    book, notes = handed_back(saved(tmp_path / "mine.xlsx", Board=rows))
    assert "Your own columns, formulas, comments and worksheets are not in it" in notes
    assert book.sheetnames[0] == "Squares"


def test_a_result_can_be_balanced_again(tmp_path):
    handed_back(Path(shutil.copy(OWN, tmp_path)))
    book, notes = handed_back((tmp_path / "result.xlsx").rename(tmp_path / "first.xlsx"))
    assert book["Squares"]["D3"].comment.text == "agreed with Sam\nWas 60\nWas 80"
    assert book.sheetnames[-2:] == ["Before and after", "# Before and after 2"] and "left as it was" in notes


def test_a_worksheet_of_the_designers_with_our_name_is_kept(tmp_path):
    own = saved(tmp_path / "mine.xlsx", **{"Board": squares(), "BEFORE AND AFTER": [["Sam won again"]]})
    book, _ = handed_back(own)
    assert book["BEFORE AND AFTER"]["A1"].value == "Sam won again"
    assert book.sheetnames[-1] == "# Before and after 2"
