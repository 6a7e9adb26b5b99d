"""Numbers as people and spreadsheets write them. Each reader raises ValueError with the cause."""

import re
import unicodedata

from boardmath.core.amounts import amount, parts_of
from boardmath.core.words import quoted
from boardmath.inputs.sheets.grid import Uncalculated

_BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "n.a.", "none", "null", "nil", "nan", "<na>", "\\n"}
_MINUS_ONE = re.compile(r"[-−–]1([.,]0+)?|1-|\(\W?1([.,]0+)?\)")
_ERROR = re.compile(
    r"#(?:N/A|NV|DIV/0!|NAME\?|NOM\?|(?:REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|VALEUR)!)|Err:\d{3}",
    re.I,
)
_CALCULATE = "type the value, or recalculate the file (Ctrl+Shift+F9 in LibreOffice) and save it"


def failure(text: str) -> str | None:
    """Why the cell has no value, if it shows an error or was never calculated."""
    if isinstance(text, Uncalculated):
        return not_a_number(text)
    if _ERROR.fullmatch(text):
        return f"the cell shows the error {text}; mend its formula, or type the value"
    return None


def is_blank(text: str) -> bool:
    return text.casefold() in _BLANKS or _MINUS_ONE.fullmatch(text) is not None


def currency_in(text: str) -> str:
    parts = parts_of(text)
    return parts["before"] or parts["after"] if parts["digits"][:1].isdigit() else ""


def whole(text: str) -> int | None:
    """A whole number or a sum of money, or None for a blank."""
    parts = parts_of(typed := normal(text))
    if is_blank(text) or is_blank(parts["minus"] + parts["digits"] + parts["unit"]):
        return None
    if typed.startswith("="):
        raise ValueError(not_a_number(text))
    return amount(typed)


def figure(text: str) -> int | None:
    """The same, but None for a cell with a mistake, which is reported when the cell is read in earnest."""
    try:
        return whole(text)
    except ValueError:
        return None


def wholes(text: str) -> list[int | None]:
    """Several amounts in one cell, such as `2, 10, 30` or `25/50/100/200`."""
    inner = text.strip("[](){} ")
    if len(re.findall(r"\d+", inner)) < 2:
        return [whole(text if text.startswith("(") else inner)]
    separator = next((each for each in (";", "|", "/", ", ") if each in inner), None)
    if separator is None:
        try:
            return [whole(text)]
        except ValueError:
            if text.startswith("=") or not re.search(r"\d[KkMm]?[, ]\W?\d", inner):
                raise
            separator = " " if " " in inner else ","
    parts = [part.strip() for part in inner.split(separator)]
    if any(re.fullmatch(r"0\d+", part) for part in parts):
        raise ValueError(f"{quoted(text)} is a list with thousands separators; part the amounts with ';'")
    return [whole(part) for part in parts]


def normal(text: str) -> str:
    """The text without the marks that keep a spreadsheet from changing it, and with ordinary digits."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return re.sub(r'^="(.*)"$', r"\1", text).lstrip("'")


def not_a_number(text: str) -> str:
    if text.startswith("="):
        return f"the formula {quoted(text)} has no saved result; {_CALCULATE}"
    return f"expected a number, not {quoted(text)}"
