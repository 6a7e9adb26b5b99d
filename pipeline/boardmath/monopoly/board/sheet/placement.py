"""Where each of a sheet's rows goes on the board. A lone cell may be a square, a heading or a note."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from boardmath.core.words import counted, listed, quoted
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded, words_in
from boardmath.monopoly.board.config import MAX_SQUARES, Board
from boardmath.monopoly.board.sheet.headings import is_run
from boardmath.monopoly.board.sheet.kinds import Entry, entries_of
from boardmath.monopoly.board.sheet.words import COLORS, CORNERS, DEEDS, NOTE_WORDS


@dataclass
class Placement:
    entries: Sequence[Entry | None]
    """By position. None where the sheet has no row."""
    twins: dict[int, int] = field(default_factory=dict)
    """Each position's match on the model board, which supplies what is left out. Empty if it doesn't fit."""
    misfit: str = ""
    """Why it doesn't."""
    failed: bool = False
    """The rows couldn't be placed, and are listed only so that their other mistakes can be found."""


def place_rows(table: Table, model: Board) -> Placement:
    role = next((each for each in ("position", "counter") if each in table.headings), "")
    entries = entries_of(table)
    for entry in entries:
        entry.number = None if entry.row.lone else entry.row.read(role, cells.whole)
    if all(entry.number is None for entry in entries):
        return _unnumbered(entries, table, model)
    entries = _among_numbered(entries)
    numbers = sorted(entry.number for entry in entries if entry.number is not None)
    only_deeds = all(entry.kind in (*DEEDS, None) for entry in entries)
    if only_deeds and numbers[0] in (0, 1) and is_run(numbers) and len(numbers) == len(entries):
        # Deeds numbered 1, 2, 3 are being counted, not placed.
        entries.sort(key=lambda entry: entry.number or 0)
        if len(entries) != len(model.squares) and (role == "counter" or _matched(entries, model)):
            return _unnumbered(entries, table, model)
    return _numbered(entries, role, table, model)


def _differs(entry: Entry, position: int, model: Board) -> str:
    there = model.squares[position].name if position < len(model.squares) else "no square"
    number, kind = position if entry.number is None else entry.number, entry.square_kind or "deed"
    return f"position {number} is a {kind.replace('_', ' ')} here, but {there} on {model.name}"


def _on_model(placed: dict[int, Entry], model: Board) -> Placement:
    positions = range(len(model.squares))
    return Placement([placed.get(position) for position in positions], {at: at for at in positions})


def _whole_board(entries: list[Entry], model: Board) -> Placement:
    size, kept = len(model.squares), _without_added(entries, model)
    misfits = [(at, twin) for twin, at in enumerate(kept) if not entries[at].suits(model, twin)]
    if len(kept) == size and len(misfits) <= (size / 4 if len(entries) == size else 0):
        return Placement(entries, {at: twin for twin, at in enumerate(kept)})
    causes = [f"the sheet has {len(entries)} squares, not {size}"] if len(entries) != size else []
    for at, twin in misfits[:1]:
        causes.append(f"{entries[at].row.spot.label} is the first to differ from {model.name}")
        if at == twin:
            causes[-1] += f": {_differs(entries[at], at, model)}"
    return Placement(entries, misfit=", and ".join(causes))


def _without_added(entries: list[Entry], model: Board) -> list[int]:
    """The positions, less any squares where nothing happens that were put in between the model's."""
    idle = [entry.is_blank or entry.kind == "free_parking" for entry in entries]
    kept: list[int] = []
    for at in range(len(entries)):
        if idle[at] and len(entries) - at > len(model.squares) - len(kept):
            after = next((entries[p] for p in range(at, len(entries)) if not idle[p]), None)
            if len(kept) == len(model.squares) or (after and after.suits(model, len(kept))):
                continue
        kept.append(at)
    return kept


def _unnumbered(entries: list[Entry], table: Table, model: Board) -> Placement:
    full = [entry for entry in entries if not entry.row.lone]
    starts_at_go = full[0].kind == "go"
    lists_corners = any(entry.kind not in (*DEEDS, "go") for entry in full)
    matched = None if starts_at_go and lists_corners else _matched(full, model)
    inside = _within_board(entries)
    is_whole = inside[0].kind in ("go", None) and _whole_board(inside, model).twins
    if is_whole or (starts_at_go and not matched):
        return _whole_board(_as_squares(entries, inside, model), model)
    _leave_out_lone(entries)
    if full[0].kind is None and (placement := _whole_board(full, model)).twins:
        return placement
    if matched:
        placed, how = matched
        message = f"the sheet gives no positions, so its rows are placed as on {model.name}, {how}"
        table.tell(message, "notice")
        return _on_model(placed, model)
    stranger = next((each for each in full if not _by_name([each], model)), None)
    table.tell(
        f"the rows don't match the squares of {model.name}"
        + (f", which has nothing like {stranger.row.spot.label}" if stranger else "")
        + ", so their places are unknown; add a column 'position', or list every square in order from Go"
    )
    return Placement(full, failed=True)


def _matched(entries: list[Entry], model: Board) -> tuple[dict[int, Entry], str] | None:
    """Positions on the model board for rows that have none."""
    if placed := _by_name(entries, model):
        return placed, "by name"
    placed = {}
    for kind in dict.fromkeys(entry.square_kind for entry in entries):
        rows = [entry for entry in entries if entry.square_kind == kind]
        positions = model.positions_of(kind or "")
        if kind not in DEEDS or len(rows) != len(positions):
            return None
        placed |= dict(zip(positions, rows, strict=True))
    return (placed, "in the order listed") if _in_board_order(placed, model) else None


def _by_name(entries: list[Entry], model: Board) -> dict[int, Entry] | None:
    def key(name: str) -> str:
        return folded(name.replace(" and ", "")).replace("avenue", "ave").replace("railroad", "rr")

    placed: dict[int, Entry] = {}
    for entry in entries:
        name = key(entry.row.text("name"))
        free = (p for p in range(len(model.squares)) if p not in placed and entry.suits(model, p))
        corner = entry.kind in CORNERS
        position = next((p for p in free if corner or key(model.squares[p].name) == name), None)
        if position is None:
            return None
        placed[position] = entry
    return placed


def _in_board_order(placed: dict[int, Entry], model: Board) -> bool:
    """Whether the streets come group by group, and the groups from the cheapest up."""
    groups = [[placed[p].row for p in streets if p in placed] for streets in model.groups().values()]
    if any(len({row.word("group") for row in rows}) > 1 for rows in groups):
        return False
    try:
        prices = [cells.whole(row.text("price")) or 0 for rows in groups for row in rows]
    except ValueError:
        return True  # the bad cell is reported on its own
    return prices == sorted(prices)


def _numbered(entries: list[Entry], role: str, table: Table, model: Board) -> Placement:
    first = _first_number(entries, model)
    size = max(entry.number or 0 for entry in entries) - first + 1
    placed: dict[int, Entry] = {}
    homeless = []
    for entry in sorted(entries, key=lambda each: not each.suits(model, (each.number or 0) - first)):
        position = _position(entry, first, size, role)
        if position in placed:
            other = placed[position].row.spot.label
            entry.row.tell(f"two squares on position {entry.number}: this one and {other}")
        if position is None or position in placed:
            homeless.append(entry)
        else:
            placed[position] = entry
    size = max(placed, default=-1) + 1
    gaps = [position for position in range(size) if position not in placed]
    misfits = [position for position, entry in placed.items() if not entry.suits(model, position)]
    # A sheet that stops a few squares short of the model's end has left them out; a shorter one is whole.
    if not misfits and (gaps or size > 0.75 * len(model.squares)):
        size = len(model.squares)
    elif len(gaps) > len(homeless) or not placed:
        _tell_gaps(table, model, [p + first for p in gaps], {p: placed[p] for p in misfits})
        return Placement(entries, failed=True)
    for entry in homeless:
        free = [position for position in range(size) if position not in placed]
        if spare := [p for p in free if entry.suits(model, p)] or free * bool(misfits):
            placed[spare[0]] = entry
    if len(placed) == size:
        return _whole_board([placed[position] for position in range(size)], model)
    return _on_model(placed, model)


def _first_number(entries: list[Entry], model: Board) -> int:
    """Whether the sheet counts from 0 or from 1."""
    numbers = [entry.number for entry in entries if entry.number is not None]
    go = next((entry.number for entry in entries if entry.kind == "go"), None)
    if 0 in numbers:
        return 0
    if go is not None:
        return 0 if go == max(numbers) > 1 else 1
    fit = Counter(first for e in entries for first in (0, 1) if e.suits(model, (e.number or 0) - first))
    if is_run(sorted(numbers)) and 1 in numbers and fit[0] < len(entries):
        return 1
    return int(fit[1] > fit[0] or (fit[1] == fit[0] and len(model.squares) in numbers))


def _position(entry: Entry, first: int, size: int, role: str) -> int | None:
    if entry.kind == "go" and first == 0 and entry.number in (None, size - 1):
        return 0  # some sheets number Go last, or leave its 0 blank
    if entry.number is None:
        if role not in entry.row.failed:
            entry.row.tell("this row has no position, though others have")
        return None
    if not 0 <= entry.number - first < MAX_SQUARES:
        entry.row.tell(f"position {entry.number} is off the board, which has up to {MAX_SQUARES:,} squares")
        return None
    return entry.number - first


def _tell_gaps(table: Table, model: Board, gaps: list[int], misfits: dict[int, Entry]) -> None:
    if gaps:
        table.tell(
            f"no row has position {listed(gaps, 'or')}, and {model.name} can't fill "
            f"{counted(len(gaps), 'gap')} as its layout differs; add rows, or correct the positions"
        )
    # A few misfits are likely to be slips. Many are another board.
    for position, entry in sorted(misfits.items())[: 4 if len(misfits) <= 4 else 1]:
        entry.row.tell(_differs(entry, position, model))


def _leave_out_lone(entries: list[Entry]) -> None:
    for entry in entries:
        if entry.row.lone:
            entry.row.leave_out()


def _among_numbered(entries: list[Entry]) -> list[Entry]:
    """Stated positions leave no room for a lone row, unless it stands in a gap of a whole board."""
    if any(entry.kind not in (*DEEDS, None) for entry in entries if not entry.row.lone):
        for before, entry, after in zip(entries, entries[1:], entries[2:], strict=False):
            is_gap = before.number is not None and after.number == before.number + 2
            if is_gap and entry.row.lone and not _reads_as_note(entry):
                entry.number = (before.number or 0) + 1
    _leave_out_lone([entry for entry in entries if entry.number is None])
    return [entry for entry in entries if not entry.row.lone or entry.number is not None]


def _within_board(entries: list[Entry]) -> list[Entry]:
    """Without the lone rows before Go, and after the last row that is plainly a square."""
    full = [at for at, entry in enumerate(entries) if not entry.row.lone]
    start = full[0] if entries[full[0]].kind == "go" else 0
    return entries[start : full[-1] + 1]


def _as_squares(entries: list[Entry], inside: list[Entry], model: Board) -> list[Entry]:
    """The squares of a whole board in order of play. Leaving one out would shift all that follow."""
    start = entries.index(inside[0])
    is_classic = len(inside) == len(model.squares) and all(e.suits(model, p) for p, e in enumerate(inside))
    squares = []
    for at, entry in enumerate(entries):
        row, is_inside = entry.row, start <= at < start + len(inside)
        is_note = bool(row.lone) and _reads_as_note(entry)
        if not row.lone or (is_inside and is_classic) or (not is_note and (is_inside or entry.kind)):
            squares.append(entry)
        elif at < start or (is_note and not is_inside) or not (row.text("name") or row.text("kind")):
            row.leave_out()
        else:
            advice = "for a square write 'nothing' in a column 'kind', or else start the row with '# '"
            row.tell(f"{quoted(row.lone)} could be a square, or a heading or note; {advice}")
    return squares


def _reads_as_note(entry: Entry) -> bool:
    if not (text := entry.row.text("name")):
        return entry.kind is None or not entry.row.text("kind")
    words = words_in(text)
    others = [row for row in entry.row.table.rows if not row.lone]
    return bool(
        len(words) > 5
        or re.search(r"^\W|:|\d{4}|[-=*.]$", text)
        or NOTE_WORDS.keys() & words
        or COLORS.fullmatch(folded(text).removesuffix("s"))
        or any(row.word("group") == folded(text) for row in others)
        or (text.isupper() and not all(row.text("name").isupper() for row in others))
    )
