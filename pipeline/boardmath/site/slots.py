"""Keeps data out of Quarto's hands.

Quarto reads Markdown, shortcodes and code in nearly everything that it is given, some of it twice. So a
page goes to it with a plain token in place of every name and figure, and the HTML is filled in afterwards.
That also spares Pandoc the large tables and charts.
"""

import re
from pathlib import Path

from markupsafe import Markup, escape

_TOKEN = re.compile(r"<p>BMXBLOCK(\d+)X</p>|BMX(?:BLOCK|TEXT)(\d+)X")
# A browser won't load modules from files. `reports/browser` does the little that the pages need of Quarto's.
_MODULE = re.compile(r'<script [^>]*type="module"[^>]*></script>')
_FROM_THE_TOP = 'href="site:'


class Anchor(str):
    """A heading's id. Quarto must see it, so it holds only letters, digits and hyphens."""

    def __new__(cls, text: str) -> "Anchor":
        return super().__new__(cls, re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-"))


class Inline(Markup):
    """HTML within a sentence."""


def with_code(text: str) -> Inline:
    """Text whose backticks mark code."""
    return Inline(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


class Slots:
    def __init__(self) -> None:
        self._values: list[str] = []

    def token(self, value: object) -> str:
        """What stands for a value in a page. Markup is a block of HTML, and anything else is text."""
        if isinstance(value, Anchor):
            return value
        self._values.append(value if isinstance(value, Markup) else str(value))
        number = len(self._values) - 1
        is_block = isinstance(value, Markup) and not isinstance(value, Inline)
        return f"\n\nBMXBLOCK{number}X\n\n" if is_block else f"BMXTEXT{number}X"

    def fill_site(self, site: Path) -> None:
        for page in site.rglob("*.html"):
            html = _TOKEN.sub(self._html_of, page.read_text(encoding="utf-8"))
            html = html.replace(_FROM_THE_TOP, 'href="' + "../" * (len(page.relative_to(site).parts) - 1))
            page.write_text(_MODULE.sub("", html), encoding="utf-8")

    def _html_of(self, token: re.Match[str]) -> str:
        return escape(self._values[int(token[1] or token[2])])
