"""The pages about the data itself, and the SQL that every page gives."""

import csv
import html
import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from boardmath.core.spreadsheets import spreadsheet_cell
from boardmath.dataset.reading import open_dataset
from boardmath.site.queries import questions
from tests.site.browsing import BUILT

pytestmark = BUILT


def text_of(file):
    return html.unescape(re.sub(r"<[^>]+>", " ", file.read_text("utf-8")))


def is_shown_as(value, cell):
    if isinstance(value, float):
        return float(cell) == pytest.approx(value, rel=1e-9, abs=1e-12)
    if isinstance(value, list):
        return cell.startswith("[")
    shown = "" if value is None else str(value).lower() if type(value) is bool else spreadsheet_cell(value)
    return cell == str(shown)


def test_the_sql_under_every_figure_gives_its_rows(built):
    figures = {
        (html.unescape(re.search(r"<code>(.*?)</code>", figure, re.S)[1]), link and link[1], file.name)
        for file in built.site.rglob("*.html")
        for figure in re.findall(r'<figure class="exhibit">.*?</figure>', file.read_text("utf-8"), re.S)
        for link in [re.search(r'href="[./]*(figures/[^"]+)"', figure)]
    }
    assert len(figures) > 100
    with open_dataset(built.database) as dataset:
        for sql, path, page in figures:
            answer = dataset.sql(sql)
            if not path:
                assert answer.fetchall() == [], (page, sql)
                continue
            with (built.site / path).open(encoding="utf-8-sig", newline="") as file:
                head, *rows = csv.reader(file)
            found = answer.fetchall()
            assert (answer.columns, len(found)) == (head, len(rows)), (page, sql)
            for values, cells in zip(found, rows, strict=True):
                assert all(map(is_shown_as, values, cells)), (page, sql, values, cells)


def test_the_cookbook_shows_whole_answers(built):
    tables = re.findall(r"<tbody>.*?</tbody>", (built.site / "cookbook.html").read_text("utf-8"), re.S)
    with open_dataset(built.database) as dataset:
        assert [each.count("<tr") for each in tables] == [len(dataset.sql(each.sql)) for each in questions()]


def test_each_view_and_macro_has_an_example_that_gives_rows(built):
    dictionary = text_of(built.site / "dictionary.html")
    with open_dataset(built.database) as dataset:
        for (example,) in dataset.execute("SELECT example FROM meta.tables WHERE kind <> 'table'").fetchall():
            assert example in dictionary and dataset.execute(example).fetchall(), example


def test_the_pages_agree_on_the_size_of_the_dataset(built):
    quality, downloads = (text_of(built.site / f"{name}.html") for name in ("data-quality", "downloads"))
    rows, tables = re.search(r"on ([\d,]+ rows) in (\d+ tables)", quality).groups()
    assert re.search(rf"{tables}\s+and {rows}", downloads)
    assert f"({built.database.stat().st_size / 1e6:.1f}\xa0MB)" in downloads
    (kinds,) = (built.site / "figures").glob("checks-by-kind*")
    assert all(kind for kind, _ in csv.reader(kinds.read_text("utf-8").splitlines()))


def test_every_error_that_we_found_is_shown(built):
    page = html.unescape((built.site / "checked-against.html").read_text("utf-8")).lower()
    shown = re.search(r'<section id="errors".*?</section>', page, re.S)[0]
    with open_dataset(built.database) as dataset:
        wrong = dataset.execute("SELECT figure FROM meta.reproductions WHERE status = 'corrected'").fetchall()
    assert wrong and [figure for (figure,) in wrong if figure.lower() not in shown] == []


@pytest.mark.parametrize("width", [375, 1300])
def test_a_link_lands_with_its_heading_below_the_menu_bar(built, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{(built.site / 'dictionary.html').as_uri()}#monopoly-landing")
    bar, heading = page.locator(".navbar").bounding_box(), page.locator(":target h3").bounding_box()
    assert bar["y"] + bar["height"] <= heading["y"] < 300


def test_search_puts_questions_before_squares(built, page):
    page.goto((built.site / "search.html").as_uri())
    page.get_by_label("Search for").fill("go")
    expect(page.locator(".results a").first).to_contain_text("?")
    assert page.locator(".results a").all_inner_texts()[:10].count("Go") == 1


@pytest.mark.parametrize(
    ("typed", "place", "words"),
    [
        ("boardwalk", "boards/us-classic.html#square-39", "Boardwalk"),
        ("boardwalk rent", "boards/us-classic.html#square-39", "Boardwalk"),
        ("named_group_ept", "dictionary.html#monopoly-named-group-ept", "payback_turns"),
        ("citation", "downloads.html#cite", "CC BY"),
        ("license", "downloads.html#cite", "CC BY"),
        ("payback turns", "dictionary.html#monopoly-", "payback_turns"),
        ("monopoly.landing", "dictionary.html#monopoly-landing", "per_roll"),
    ],
)
def test_search_works_from_a_file(built, page, typed, place, words):
    page.goto((built.site / "search.html").as_uri())
    page.get_by_label("Search for").fill(typed)
    page.locator(".results a").first.click()
    page.wait_for_url(lambda url: "#" in url)  # the dictionary is a long page
    expect(page.locator(":target")).to_contain_text(words)
    assert place in page.url


def test_serve_gives_the_downloads_and_nothing_else_beside_the_site(built, page):
    command = [sys.executable, "-m", "boardmath", "serve", "--out", built.root, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            top = server.stdout.readline().strip()
            page.goto(f"{top}downloads.html")
            links = page.eval_on_selector_all("main a[download]", "all => all.map(each => each.href)")
            assert f"{top}boardmath.duckdb" in links and f"{top}parquet/monopoly.landing.parquet" in links
            assert all(page.request.head(link).ok for link in links)
            assert page.request.head(f"{top}.boardmath/database.json").status == 404
        finally:
            server.kill()


@pytest.mark.parametrize("question", questions(), ids=lambda each: each.question)
def test_the_cookbook_has_an_answer_to(built, question):
    with open_dataset(built.database) as dataset:
        assert dataset.execute(question.sql).fetchall()


@pytest.mark.skipif(
    "BOARDMATH_TEST_DUCKDB_1" not in os.environ, reason="needs a folder with DuckDB 1.x in it"
)
def test_duckdb_1_reads_every_table_and_view_and_runs_the_cookbook(built):
    program = """if True:
        import sys, duckdb
        assert duckdb.__version__.startswith("1.")
        dataset = duckdb.connect(sys.argv[1], read_only=True)
        names = dataset.execute("SELECT name FROM meta.tables WHERE kind <> 'macro'").fetchall()
        for sql in [f"FROM {name} LIMIT 1" for (name,) in names] + sys.argv[2:]:
            print(sql, flush=True)
            dataset.execute(sql).fetchall()"""
    command = [sys.executable, "-c", program, built.database, *(each.sql for each in questions())]
    environment = os.environ | {"PYTHONPATH": os.environ["BOARDMATH_TEST_DUCKDB_1"]}
    assert subprocess.run(command, env=environment).returncode == 0
