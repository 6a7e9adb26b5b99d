"""What the pages say of datasets that today's build would not publish."""

import html
import re
import sys

import duckdb
import pytest

from boardmath.core.files import sha256
from boardmath.site.publishing import publish_site

COPY_THE_PAGES = """
import pathlib, shutil
for page in list(pathlib.Path().rglob("*.qmd")):
    ("_site" / page).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(page, "_site" / page.with_suffix(".html"))
"""


@pytest.fixture
def pages_after(project, tmp_path, monkeypatch):
    """Changes a dataset with SQL and gives its pages' text. Quarto's slow part is left out."""
    quarto = tmp_path / "quarto"
    quarto.write_text(f"#!{sys.executable}{COPY_THE_PAGES}")
    quarto.chmod(0o755)
    monkeypatch.setenv("BOARDMATH_QUARTO", str(quarto))
    out = project.out

    def pages(sql):
        with duckdb.connect(out.database) as connection:
            connection.execute(sql)
        before = sha256(out.database)
        publish_site(out, print)
        assert sha256(out.database) == before
        return {page.stem: html.unescape(page.read_text("utf-8")) for page in out.site.rglob("*.html")}

    return pages


def test_the_data_quality_page_shows_a_failed_check(pages_after):
    page = pages_after("""
        UPDATE meta.checks SET success = false, rows_failed = 4321
        WHERE table_name = 'catan.robber_odds' AND statement LIKE '%6p rolls%'""")["data-quality"]
    assert "**1 of " in page
    assert "passed**" not in page
    failures = page.partition("The checks that failed")[2].partition("</figure>")[0]
    assert all(words in failures for words in ("catan.robber_odds", "6p rolls", "4,321"))


def test_no_page_ranks_a_level_that_the_bank_cannot_supply(pages_after):
    # Each group has two streets. Hotels would pay back soonest, but need eight houses first.
    pages = pages_after("""
        UPDATE monopoly.boards SET houses = 5;
        UPDATE monopoly.group_ept SET payback_turns = 0.01 WHERE level = 'hotel' AND color_group = 'brown';
        UPDATE monopoly.group_ept SET payback_turns = 1 WHERE level = '2 houses' AND color_group = 'red'""")
    assert "pays back soonest is **red** on 100%" in pages["editions"]
    assert "can't supply 3 houses" in pages["editions"]
    assert "With 2 houses it pays for itself in 1 turn" in pages["index"]
    assert "in 1 turns of opponents, with 2 houses" in pages["village"]
    assert not re.search("<(td|option)>(hotel|[34] houses)<|With (hotels|3 houses)", pages["village"])


def test_the_headline_counts_other_peoples_sources_and_a_sequence_once(pages_after):
    pages = pages_after("""
        DELETE FROM meta.reproductions;
        INSERT INTO meta.reproductions (source, figure, published, computed, status, credit)
        SELECT source, 'term ' || n, 1, 1, if(source = 'Ann' AND n = 0, 'corrected', 'reproduced'), source
        FROM range(50) AS terms(n),
             unnest(['OEIS A1', 'OEIS A2', 'Ann']) AS s(source)""")
    assert "2 sources checked" in pages["index"]
    answer = " ".join(pages["checked-against"].split("{.answer}")[1].split(":::")[0].split())
    assert "**2 sources**" in answer
    assert "agree throughout with **1**: OEIS." in answer
    assert "errors, and can say why, in **1**: Ann." in answer
    assert "52 comparisons" in pages["checked-against"]
