"""Every link from one of the manual's pages to another, or to a file of the source, leads somewhere."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.docs.pages import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def as_html(file):
    return MarkdownIt().enable("table").render(file.read_text(encoding="utf-8"))


def anchors(file):
    """As GitHub makes them from the headings. A repeated one gets -1, -2 and so on."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", as_html(file))
    slugs = Counter(re.sub(r"<.*?>|&\w+;|[^\w -]", "", each).lower().replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def local_links(file):
    links = map(urlsplit, re.findall(r'<\w+ (?:href|src)="(.*?)"', as_html(file)))
    return [
        ((file.parent / unquote(link.path or file.name)).resolve(), unquote(link.fragment))
        for link in links
        if not link.scheme
    ]


def broken_links(file):
    return [
        (target.name, anchor)
        for target, anchor in local_links(file)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.relative_to(ROOT).as_posix())
def test_links_and_anchors_resolve(file):
    assert broken_links(file) == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert {each.resolve() for each in others} - {target for target, _ in local_links(readme)} == set()


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    (file := tmp_path / "a.md").write_text(
        '# What `sql` can\'t do\n[a](#what-sql-cant-do) [b\nc](a.md#other) [d](b.md) <img src="e.png">\n'
        "`[code](f.md)` [g](https://example.org/g.md)"
    )
    assert broken_links(file) == [("a.md", "other"), ("b.md", ""), ("e.png", "")]
