"""Opening every page of a site as a reader would."""

import re
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

_SHOW_EVERY_CHOICE = (
    "document.querySelectorAll('.choice').forEach(c => c.hidden = false); drawVisibleCharts()"
)
_ALL_DRAWN = "[...document.querySelectorAll('.chart')].every(chart => chart.querySelector('svg .role-mark'))"
_TARGETS = (
    "[...document.querySelectorAll('[href], [src]')].map(e => e.href || e.src).filter(u => u.startsWith)"
)


def read_every_page(page, site):
    """Checks each page's charts, links and width on a phone, and returns its text."""
    texts = {}
    for file in sorted(site.rglob("*.html")):
        page.goto(file.as_uri())
        page.evaluate(_SHOW_EVERY_CHOICE)
        page.wait_for_function(_ALL_DRAWN)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{file} is too wide"
        assert page.locator("[role=img]:not([aria-label])").count() == 0
        for target in set(page.evaluate(_TARGETS)):
            _check_link(site, file, urlparse(target))
        text = texts[file.relative_to(site).as_posix()] = page.inner_text("main")
        assert not re.search(r"BMX|\bNone\b(?! of)|\bnan\b|:::|\*\*", text), file
    return texts


def _check_link(site, file, link):
    if link.scheme != "file":
        return
    target = type(site)(url2pathname(link.path))
    assert target.is_file(), f"{file} links to {target}"
    assert site.resolve() in target.resolve().parents, f"{file} links out of the site, to {target}"
    if link.fragment:
        assert f'id="{unquote(link.fragment)}"' in target.read_text(encoding="utf-8"), (
            f"{file}: {link.geturl()}"
        )
