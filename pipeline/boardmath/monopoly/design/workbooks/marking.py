"""The designer's own workbook, with a new board's figures marked in it and the comparison added."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from operator import attrgetter
from pathlib import Path

from boardmath.core.parts import Heading, Part
from boardmath.core.words import listed, quoted
from boardmath.inputs.sheets.grid import Place
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.settings import GOALS, RULES, Setting
from boardmath.monopoly.board.sheet.words import REPORT
from boardmath.monopoly.design.workbooks.editor import Editor, write
from boardmath.monopoly.design.workbooks.figures import Layout
from boardmath.monopoly.design.workbooks.report import add_report

_LABELS = ("Title", "Made up")
"""Not worth a worksheet of their own."""


def marked(
    path: Path, before: Board, after: Board, report: Sequence[Part], notes: Sequence[str]
) -> tuple[bytes, list[str]]:
    """`before` is the board that the .xlsx file holds. It gives the notes back, with its own."""
    editor, layout = Editor(path.read_bytes()), Layout(path)
    if after.squares != before.squares:
        for place, heading in layout.add_columns(editor.book[layout.table.grid.worksheet].max_column).items():
            editor.change(place, heading)
    for figure in layout.figures(before, after):
        if (was := editor.shown(figure.place)) is None or figure.old != figure.new:
            editor.change(figure.place, figure.as_typed(was))
    for figure in layout.implied(before, after):
        if figure.old != figure.new and figure.place not in editor.formulas:
            editor.change(figure.place, figure.as_typed(editor.shown(figure.place)))
    _change_settings(editor, layout, before, after)
    notes = [*notes, *_settle_formulas(editor, layout)]
    if typed := [each for each in layout.mortgages(before, after) if each not in editor.formulas]:
        notes.append(f"The mortgage values in {_named(typed)} are as typed, though their prices changed.")
    title = _free_title(editor, chain([REPORT], (f"# {REPORT} {n}" for n in count(2))))
    if title != REPORT:
        notes.append(
            f"The worksheet {quoted(REPORT)} is left as it was, and so are any earlier marks. "
            f"The new comparison is on {quoted(title)}."
        )
    key = "Changed cells are yellow. Point at one to see what it was."
    add_report(editor.book.create_sheet(title), [*report, Heading("This workbook"), key, *notes])
    return editor.saved(), notes


def _free_title(editor: Editor, titles: Iterable[str]) -> str:
    taken = {title.casefold() for title in editor.book.sheetnames}
    return next(each for each in titles if each.casefold() not in taken)


def _change_settings(editor: Editor, layout: Layout, before: Board, after: Board) -> None:
    for heading, settings in ("Rule", RULES), ("Goal", GOALS):
        added: list[Setting] = []
        for setting in settings:
            old, new = (setting.written(attrgetter(setting.key)(each)) for each in (before, after))
            places = layout.settings.get(setting, []) if old != new else []
            for at, (place, words) in enumerate(places):
                value = None if at and setting.is_list else new
                editor.change(place, f"{words}{'none' if value is None else value}" if words else value)
            if old != new and not places and setting.label not in _LABELS:
                added.append(setting)
        if added:
            titles = (f"{'More ' * n}{heading.lower()}s".capitalize() for n in count())
            sheet = editor.book.create_sheet(_free_title(editor, titles))
            sheet.append([heading, "Value"])
            sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 24
            for row, setting in enumerate(added, 2):
                write(sheet.cell(row, 1), setting.label)
                editor.change(Place(sheet.title, row, 2), setting.written(attrgetter(setting.key)(after)))


def _settle_formulas(editor: Editor, layout: Layout) -> Iterator[str]:
    """A figure that is to stay can't go on following one that has changed."""
    replaced = [each for each in editor.marked if each in editor.formulas]
    held = sorted(editor.moved_by(editor.marked) & layout.read())
    for place in held:
        editor.change(place, editor.shown(place))
    if replaced:
        yield f"Formulas gave way to new figures in {_named(replaced)}. Each cell's comment has its formula."
    if held:
        yield (
            f"Formulas gave way to their old results in {_named(held)}, which would otherwise have moved "
            "with the changed cells. Each cell's comment has its formula."
        )


def _named(places: Sequence[Place]) -> str:
    by_sheet: dict[str, list[str]] = {}
    for place in sorted(places):
        by_sheet.setdefault(place.worksheet, []).append(place.address)
    return listed(f"{listed(cells, most=8)} of {quoted(title)}" for title, cells in by_sheet.items())
