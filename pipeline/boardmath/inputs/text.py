"""Reading a file's bytes, and working out their encoding."""

import codecs
import re
import stat
from pathlib import Path

from boardmath.inputs.findings import Finding, Spot, UnreadableError
from boardmath.inputs.limits import MAX_FILE_BYTES

# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LATIN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850", "cp1250": "Windows-1250"}
_LIKELY = re.compile(
    r"[àáâãäåæçèéêëìíîïñòóôõöøùúûüß]|(?<![a-z])[ÀÁÄÅÇÉÖØÜ]|[€£¥](?= ?\d)|(?<=[\d (\xa0])[€£]"
    r"|(?<=\w)’|(?<![^\W\d])[–—\xa0]|(?<!\w)[“‘]|”(?!\w)|[ąćčęěłńřśšůźżžőű](?=[a-z])|(?<=[a-z])[ąćęłńśż]"
)


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        # A pipe or a device could keep us waiting for ever.
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or device"
            raise UnreadableError(Spot(path), f"this is {what}, not a file")
        if status.st_size > MAX_FILE_BYTES:
            message = f"the file has {status.st_size:,} bytes; the limit is {MAX_FILE_BYTES:,}"
            raise UnreadableError(Spot(path), message)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(Spot(path), f"can't read the file: {error.strerror}") from None


def decode(raw: bytes, path: Path, findings: list[Finding]) -> str:
    """The text, with every line end as \\n. An encoding that had to be guessed gets a notice."""
    declared = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None) or _wide(raw)
    try:
        text = raw.decode(declared or "utf-8")
    except UnicodeDecodeError as error:
        spot = Spot(path, raw.count(b"\n", 0, error.start) + 1)
        if declared or b"\0" in raw:
            raise UnreadableError(spot, "this is not readable text; save the file as UTF-8") from None
        text, name = _legacy(raw)
        message = f"the file is not UTF-8, so it was read as {name}; if names look wrong, save it as UTF-8"
        findings.append(Finding(spot, message, "notice"))
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\r\n", "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableError(Spot(path, line), "there is a NUL byte here: the file is damaged, or not text")
    return _without_fence(text)


def _without_fence(text: str) -> str:
    """Text copied from a README or a chat may come with its code fence."""
    first, _, rest = text.partition("\n")
    return "\n" + rest.rstrip().removesuffix("```") if first.startswith("```") else text


def _wide(raw: bytes) -> str | None:
    """UTF-16 with no mark shows as a zero in every other byte."""
    even, odd = raw[:400:2], raw[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 > odd.count(0) else None


def _legacy(raw: bytes) -> tuple[str, str]:
    # Statistical detection needs whole words of another script: on a few accents it is often wrong.
    if len(re.findall(rb"[\x80-\xff]{4}", raw)) >= 3:
        from charset_normalizer import from_bytes

        if best := from_bytes(raw).best():
            return str(best), best.encoding
    readings = [(raw.decode(codec, errors="replace"), name) for codec, name in _LATIN.items()]
    return max(readings, key=lambda reading: len(_LIKELY.findall(reading[0])))
