"""The squares as `boardmath export` writes them. Nothing is left to infer, so each is read as it is."""

import re
from itertools import takewhile

from boardmath.inputs.findings import Spot
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Line
from boardmath.inputs.tree import Fields
from boardmath.monopoly.board.config import CardSquare, Deed, Square, Street, Tax, Utility
from boardmath.monopoly.board.sheet.words import CORNERS, DEEDS, SETS

_RENTS = ("Rent", "1 house", "2 houses", "3 houses", "4 houses", "Hotel")
STREET_HEADINGS = ("Group", "Price", "House cost", *_RENTS)
HEADINGS = ("Name", "Kind", *STREET_HEADINGS, "Tax", "Deck")
_PLAIN = (*CORNERS, "nothing")
KINDS = [*DEEDS, "tax", "card", *(kind.replace("_", " ") for kind in _PLAIN)]


def square_row(square: Square) -> list[str | int | None]:
    row: Fields = {"Name": square.name, "Kind": square.kind.replace("_", " ")}
    if isinstance(square, Street):
        row |= {"Group": square.group, "House cost": square.house_cost}
    if isinstance(square, Deed):
        rents = square.dice_multipliers if isinstance(square, Utility) else square.rents
        spread = rents if len(rents) <= len(_RENTS) else ["; ".join(map(str, rents))]
        row |= {"Price": square.price, **dict(zip(_RENTS, spread, strict=False))}
    elif isinstance(square, Tax) and square.is_unknown:
        row["Tax"] = "unknown"  # a blank would be filled from the classic board
    elif isinstance(square, Tax):
        share = square.or_percent
        row["Tax"] = square.amount if share is None else f"{share}% or {square.amount}"
    elif isinstance(square, CardSquare):
        row["Deck"] = square.deck
    return [row.get(heading) for heading in HEADINGS]


def literal_rows(lines: list[Line]) -> list[Line]:
    """Without comments. Here `Total` and `# 1` are squares' names."""
    return [line for line in lines[1:] if not re.match(r"# (?!\d)", line.cells[0])]


def literal_squares(lines: list[Line]) -> list[tuple[Fields, Spot]] | None:
    """None unless every row is whole. Then the sheet needs the reader that fills gaps and explains."""
    if tuple(lines[0].trimmed) != HEADINGS:
        return None
    try:
        squares = [(_square(row), spot.named(row[0])) for spot, row in literal_rows(lines)]
    except (KeyError, ValueError):
        return None
    groups = {square["group"] for square, _ in squares if "group" in square}
    return squares if len({group.casefold() for group in groups}) == len(groups) else None


def _square(texts: list[str]) -> Fields:
    """Raises an error for a cell that is missing, unreadable or left over."""
    row = {heading: text for heading, text in zip(HEADINGS, texts, strict=False) if text}
    square: Fields = {"name": row.pop("Name"), "kind": (kind := row.pop("Kind").replace(" ", "_"))}
    if kind == "street":
        square |= {"group": row.pop("Group"), "house_cost": int(row.pop("House cost"))}
        square |= {"price": int(row.pop("Price")), "rents": [int(row.pop(heading)) for heading in _RENTS]}
    elif kind in SETS:
        rents = [int(part) for heading in takewhile(row.get, _RENTS) for part in row.pop(heading).split(";")]
        key = "rents" if kind == "railroad" else "dice_multipliers"
        square |= {"price": int(row.pop("Price")), key: rents or row["Rent"]}
    elif kind == "tax":
        if choice := re.fullmatch(r"(\d+)% or (\d+)", row["Tax"]):
            square["or_percent"], row["Tax"] = int(choice[1]), choice[2]
        square["amount"] = int(row.pop("Tax"))
    elif kind == "card":
        square["deck"] = row.pop("Deck")
    elif kind not in _PLAIN:
        raise ValueError(kind)
    if any(not cells.is_blank(text) for text in row.values()):
        raise ValueError(row)
    return square
