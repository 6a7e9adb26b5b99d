"""Writing CSV that a spreadsheet can open without running anyone's text as a formula."""

import re

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
# Some columns hold numbers as text, such as a sweep's settings.
_NUMBER = re.compile(r"[+-]\d[\d,.]*%?")


def spreadsheet_cell(value: object) -> object:
    """Text that would run gets the apostrophe that marks it as text."""
    runs = isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if runs else value
