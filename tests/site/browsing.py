"""Opening every page of a site as a reader would."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest

# For tests that take the fixture `built`. Unless it is given, one worker makes it for them all.
BUILT = [] if os.environ.get("BOARDMATH_TEST_BUILD") else [pytest.mark.xdist_group("site")]
IN_BOTH_BROWSERS = [*BUILT, pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)]

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_SHOW_EVERYTHING = """
    document.querySelectorAll('.choice').forEach(each => each.hidden = false);
    document.querySelectorAll('details.fold').forEach(each => each.open = true)"""
_STARTED = "!document.querySelector('main').innerText.includes('needs JavaScript')"
_ALL_DRAWN = """[...document.querySelectorAll('figure:not([hidden]) .chart')]
    .every(chart => chart.querySelector('svg .role-mark'))"""
_TARGETS = (
    "[...document.querySelectorAll('[href], [src]')].map(e => e.href || e.src).filter(u => u.startsWith)"
)


def follow(page, link):
    """A click returns before the next page comes, and what is read meanwhile is the old page's."""
    with page.expect_event("load"):
        link.click()


def saved_by(page, control, folder):
    with page.expect_download() as download:
        control.click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def serious_faults(page):
    """Of accessibility, by axe."""
    if not _AXE.exists():
        pytest.skip("axe needs `npm ci`")
    page.evaluate(_AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


def read_every_page(page, site, pattern="**/*.html"):
    """Checks each page's charts, links and width on a phone, and returns its text."""
    texts = {}
    for file in sorted(site.glob(pattern)):
        page.goto(file.as_uri())
        page.wait_for_function(_STARTED)
        page.evaluate(_SHOW_EVERYTHING)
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
    top = site.parent if file.name == "downloads.html" else site
    assert top.resolve() in target.resolve().parents, f"{file} links out of the site, to {target}"
    if link.fragment and "=" not in link.fragment:
        assert f'id="{unquote(link.fragment)}"' in target.read_text(encoding="utf-8"), (
            f"{file}: {link.geturl()}"
        )
