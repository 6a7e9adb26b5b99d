"""Saving a workbook or a position safely, for `export` and `balance`."""

import itertools
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import click

from boardmath.cli.output import notice
from boardmath.core.files import draft_beside, flush_to_disk, move_if_free, stamp
from boardmath.core.words import listed
from boardmath.errors import InputError
from boardmath.games import CATALOG, CONFIG_TYPES
from boardmath.inputs.folders import is_document
from boardmath.inputs.links import with_dependencies
from boardmath.monopoly.board.config import Board

to_option = click.option(
    "--to", "target", type=click.Path(dir_okay=False, path_type=Path), required=True, metavar="OUT.xlsx",
    help="The workbook to write.",
)  # fmt: skip
force_option = click.option(
    "--force", is_flag=True, help="Replace that file if it exists, unless it is the original."
)


@dataclass(frozen=True)
class Destination:
    """Where a workbook is to go, as it was found before any work was done."""

    shown: Path
    """As it was typed, if that leads to it."""
    path: Path
    replaces: object
    """The stamp of the one file that --force gave leave to replace."""

    def take(self, draft: Path) -> Path:
        """Moves the draft here, or to a free name beside it if the place has since been taken."""
        if self.replaces and stamp(self.path) in (self.replaces, None):
            return draft.replace(self.path)
        others = (self.path.with_stem(f"{self.path.stem}-{n}") for n in itertools.count(2))
        return next(path for path in itertools.chain([self.path], others) if move_if_free(draft, path))


def board_for(file: Path, target: Path, force: bool) -> tuple[Board, Destination]:
    """Refuses a target that can't or mustn't be written, before any work is done."""
    board = CATALOG.load(file)
    if not isinstance(board, Board):
        raise InputError(f"{file} is of type {board.type}, and only a monopoly-board can be a workbook")
    if target.suffix.lower() != ".xlsx":
        raise InputError(f"{target}: a workbook's name must end in .xlsx")
    return board, destination_for(file, target, force)


def destination_for(file: Path, target: Path, force: bool) -> Destination:
    # As typed, `new/../mine.xlsx` would name no file until the folder `new` was made.
    path = Path(os.path.realpath(target.parent), target.name)
    try:
        found = stamp(path)
        if found and any(map(path.samefile, with_dependencies([CATALOG.file_for(file)], CONFIG_TYPES))):
            raise InputError(f"{target} is the original, or a part of it; give --to another name")
        if os.path.lexists(path) and not path.is_file():
            raise InputError(f"{target} is a folder or a broken link; give --to another name")
        if found and not force:
            raise InputError(f"{target} already exists; give --to another name, or add --force")
        with draft_beside(path):
            pass
    except OSError as error:
        raise InputError(f"can't write {target}: {error.strerror}") from None
    return Destination(target if target.parent.is_dir() else path, path, found)


def exported(board: Board) -> bytes:
    from boardmath.monopoly.design.workbooks.exporting import workbook
    from boardmath.site.palette import colors_for, ink_on

    return workbook(board, {str(g): (fill, ink_on(fill)) for g, fill in colors_for(board.groups()).items()})


def sheet_behind(file: Path) -> Path | None:
    """The nearest sheet that a config is, reads or extends."""
    files = with_dependencies([CATALOG.file_for(file)], CONFIG_TYPES)
    return next((each for each in files if not is_document(each)), None)


def check_saved(board: Board, saved: Path, skipped: Collection[str] = ()) -> None:
    try:
        again = CATALOG.load(saved, notify=lambda message: None)
        if lost := [key for key, n in board if key not in ("name", *skipped) and getattr(again, key) != n]:
            notice(f"{saved}: warning: a workbook can't hold this board's {listed(lost)} exactly; check them")
    except InputError as error:
        notice(f"{saved}: warning: it needs mending before it can be read back:\n{error}")


def write(contents: bytes, to: Destination) -> Path:
    try:
        with draft_beside(to.path) as draft:
            draft.write_bytes(contents)
            flush_to_disk(draft)
            saved = to.shown.with_name(to.take(draft).name)
    except OSError as error:
        raise InputError(f"can't write {to.shown}: {error.strerror}") from None
    if saved != to.shown:
        raise InputError(
            f"Something else wrote {to.shown} in the meantime, and that file is left as it is. "
            f"Yours is saved as {saved}."
        )
    return saved
