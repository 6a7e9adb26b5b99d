"""Printing where the encoding isn't UTF-8, as when output is redirected on Windows."""

import codecs
import io
import sys
from typing import TextIO

_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x", "±": "+/-", "…": "...", "’": "'"})


def is_utf8(stream: TextIO) -> bool:
    return codecs.lookup(stream.encoding or "utf-8").name == "utf-8"


def spell_out_missing_characters() -> None:
    for stream in sys.stdout, sys.stderr:
        # Python's own handler for UTF-8, where it has set one, passes on the bytes of odd file names.
        if isinstance(stream, io.TextIOWrapper) and not (is_utf8(stream) and stream.errors != "strict"):
            stream.reconfigure(errors="boardmath")


def write_utf8() -> None:
    """For a format that has no escapes."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def _spelt_out(error: UnicodeError) -> tuple[bytes | str, int]:
    r"""Python's own handlers would print a minus sign as `\u2212` or `?`, or drop it, and so hide a loss."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].translate(_PLAIN_SIGNS)
    return missing.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("boardmath", _spelt_out)
