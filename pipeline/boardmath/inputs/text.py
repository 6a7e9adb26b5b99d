"""Reading a file's bytes, and turning them into text."""

import codecs
import re
import stat
from pathlib import Path

from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.limits import MAX_FILE_BYTES

# With more to choose from, a few accents are often taken for another language's.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "cp1251", "cp932", "utf_16_le", "utf_16_be"]


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        status = path.stat()
        # A pipe or a device could keep us waiting for ever.
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or device"
            raise UnreadableError(Spot(path), f"this is {what}, not a file")
        if status.st_size > most:
            message = f"the file has {status.st_size:,} bytes; the limit is {most:,}"
            raise UnreadableError(Spot(path), message)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(Spot(path), f"can't read the file: {error.strerror}") from None


def decode(raw: bytes, path: Path, findings: Findings, encoding: str | None = None) -> str:
    """The text, with every line end as \\n. Any encoding but Unicode gets a notice."""
    codec = codecs.lookup(encoding or _encoding_of(raw)).name
    try:
        text = raw.decode(codec)
    except UnicodeError:
        raise UnreadableError(
            Spot(path), f"this is not {encoding or 'readable'} text; save the file as UTF-8"
        ) from None
    if not codec.startswith("utf"):
        advice = "if names look wrong, save it as UTF-8, or give a sheet's 'encoding' in its config"
        message = f"the file is not Unicode, so it was read as {codec}; {advice}"
        stated = f"read as {codec}, as its config says, and not as Unicode"
        findings.tell(Spot(path), stated if encoding else message, "notice")
    # DOS programs end a file with Ctrl-Z. Python's universal newlines take \r\r\n for two line ends.
    text = re.sub("\r{1,3}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a\0"))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableError(Spot(path, line), "there is a NUL byte here: the file is damaged, or not text")
    return _without_fence(text)


def _encoding_of(raw: bytes) -> str:
    # UTF-8 needs no guess, and the library takes a table with a few € in it for Cyrillic.
    if b"\0" not in raw.rstrip(b"\0") and raw.decode(errors="ignore").encode() == raw:
        return "utf_8"
    from charset_normalizer import from_bytes

    # A table of figures looks too messy for the default threshold, which is set for prose.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    # Western text wins a near tie, as the library's `best()` makes `Gran V僘` of `Gran Vía`.
    ranked = sorted(
        readings, key=lambda each: (round(each.chaos, 1), "cp1252" not in each.could_be_from_charset)
    )
    return max(ranked[0].could_be_from_charset) if ranked else "utf_8"


def _without_fence(text: str) -> str:
    """Text copied from a README or a chat may come with its code fence."""
    first, _, rest = text.partition("\n")
    return "\n" + rest.rstrip().removesuffix("```") if first.startswith("```") else text
