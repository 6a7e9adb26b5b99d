"""Numbers as people and spreadsheets write them. Each reader raises ValueError with the cause."""

import re
import unicodedata
from decimal import Decimal

from boardmath.core.words import quoted
from boardmath.inputs.sheets.words import CURRENCY_CODES

_BLANKS = {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "n.a.", "none", "null", "nil", "nan", "<na>", "\\n"}
_MINUS_ONE = re.compile(r"[-−–]1([.,]0+)?|1-|\(\W?1([.,]0+)?\)")
_SIGN = r"(?:[a-z]{1,2}(?=\$))?[$¢-¥₠-⃀]|" + "|".join(sorted(CURRENCY_CODES.split(), key=len, reverse=True))
_SIGN += r"|kr\.?|zł|kč|fr\.?|rs\.?|dm|ft|円|元"
# A leading M is Monopoly's own sign. A trailing one might mean millions, so it is not taken.
_MONEY = re.compile(rf"(-?) ?({_SIGN}|m)? ?(.*?) ?({_SIGN})?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,. '’_])(?:\d\d\1)*\d{3}(?:\1\d{3})*)(?:(?!\1)[.,](\d+))?")
_PLAIN = re.compile(r"\d+(?:[.,](\d*))?(?:[eE][-+]?\d\d?)?")


def is_blank(text: str) -> bool:
    return text.casefold() in _BLANKS or _MINUS_ONE.fullmatch(text) is not None


def currency_in(text: str) -> str | None:
    parts = _MONEY.fullmatch(text)
    return parts[2] or parts[4] if parts and parts[3][:1].isdigit() else None


def whole(text: str) -> int | None:
    """A whole number, or None for a blank. Money is whole, so `1.500` and `1,500` are both 1500."""
    parts = _MONEY.fullmatch(normal(text))
    if parts is None or is_blank(text) or is_blank(parts[1] + parts[3]):
        return None
    negative = parts[1] or parts[3].startswith("-")
    digits = re.sub(r"^[-+]|[.,][-–]+$", "", parts[3])
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    elif not (plain := _PLAIN.fullmatch(digits)):
        raise ValueError(not_a_number(text))
    elif len(plain[1] or "") == 3 and digits[0] != "0" and "e" not in digits.lower():
        raise ValueError(f"{quoted(text)} may have decimals or a thousands separator; write digits only")
    number = Decimal(digits.replace(",", "."))
    if len(digits) > 40 or number != number.to_integral_value():
        raise ValueError(f"expected a whole number, not {quoted(text)}")
    return -int(number) if negative else int(number)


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
            if text.startswith("=") or not re.search(r"\d[, ]\W?\d", inner):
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
        return f"the formula {quoted(text)} has no saved result; open the file in a spreadsheet and save it"
    if re.fullmatch(r"\D{0,3}[\d.,]+ ?(k|m|mio|mn|million)\.? ?\W?", text, re.IGNORECASE):
        return f"write {quoted(text)} in full, with digits only"
    return f"expected a number, not {quoted(text)}"
