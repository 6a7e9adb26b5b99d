"""What was found wrong with users' files, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, get_args

from boardmath.core.config import Severity
from boardmath.errors import InputError
from boardmath.inputs.limits import MAX_LISTED


class Spot(NamedTuple):
    """A line of a file, or a row of a sheet. Line 0 is the file as a whole."""

    file: Path
    line: int = 0
    label: str = ""
    """How to refer to a sheet's row, which has no path of keys."""

    def named(self, name: str) -> "Spot":
        """With the name that its row has."""
        return self._replace(label=f"{self.label} ({name[:60]})")

    @property
    def worksheet(self) -> str:
        return self.label.partition(", row ")[0] if self.label.startswith("worksheet ") else ""


@dataclass(frozen=True)
class Finding:
    spot: Spot
    message: str
    severity: Severity = "error"
    inherited_by: Path | None = field(default=None, compare=False)
    """The config that was being checked, if the spot is in one that it extends."""

    def __str__(self) -> str:
        file, line, label = self.spot
        where = f"{shown_path(file)}:{line}" if line else shown_path(file)
        text = ": ".join(filter(None, [where, self.severity, label, self.message]))
        if self.inherited_by:
            text += f" (as inherited by {shown_path(self.inherited_by)})"
        # A path can't be tidied on the way in, as the file must still be found.
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class Findings(list[Finding]):
    def tell(self, spot: Spot, message: str, severity: Severity = "error") -> None:
        self.append(Finding(spot, message, severity))

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Keeps the mistake that ends the block, if one does."""
        try:
            yield
        except UnreadableError as error:
            self.append(error.finding)


class UnreadableError(InputError):
    """A mistake after which nothing more can be learned from a file."""

    def __init__(self, spot: Spot, message: str) -> None:
        self.finding = Finding(spot, message)
        super().__init__(str(self.finding))

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        return InputError, (str(self),)


def shown_path(path: Path) -> str:
    """The path as the user would type it from here."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def has_error(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def report(findings: Iterable[Finding]) -> list[str]:
    """A line for each distinct finding, by file, worksheet and line. Errors are the last to be left out."""
    lines: list[str] = []
    distinct = dict.fromkeys(sorted(findings, key=lambda each: each.inherited_by is not None))
    ordered = sorted(distinct, key=lambda each: (each.spot.file, each.spot.worksheet, each.spot.line))
    for file, group in groupby(ordered, key=lambda each: each.spot.file):
        found = list(group)
        kept = set(sorted(found, key=lambda each: get_args(Severity).index(each.severity))[:MAX_LISTED])
        lines += [str(each) for each in found if each in kept]
        if left := len(found) - len(kept):
            lines.append(str(Finding(Spot(file), f"at least {left:,} more are not listed", "notice")))
    return lines
