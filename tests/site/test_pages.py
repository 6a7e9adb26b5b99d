import html
import os
import random
import re
import subprocess
import sys

import pytest

from boardmath.dataset.reading import open_dataset
from boardmath.site.cookbook import questions
from tests.site.browsing import read_every_page

pytestmark = pytest.mark.xdist_group("site")


def test_every_page_opens_cleanly_from_a_file_on_a_phone(built, page):
    texts = read_every_page(page, built.site)
    assert {
        "boards/us-classic.html",
        "islands/catan-beginner.html",
        "positions/split-orange.html",
    } <= texts.keys()
    assert "Illinois Avenue, 3.19%" in texts["index.html"]
    assert "73,682 ways" in texts["puzzles.html"]
    assert not any("An earlier boardmath" in text for text in texts.values())


def test_the_contents_follow_the_reader(built, page):
    page.set_viewport_size({"width": 1400, "height": 800})
    page.goto((built.site / "monopoly.html").as_uri())
    page.evaluate("document.getElementById('the-opening').scrollIntoView()")
    page.wait_for_selector("#TOC a.active[href$='#the-opening']")
    assert page.locator("#TOC a.active").count() == 1


def test_the_planner_agrees_with_the_frontier_table(built, page):
    page.goto((built.site / "planner.html").as_uri())
    groups, dice = (
        ["brown", "light blue", "pink", "orange", "red", "yellow", "green", "dark blue"],
        random.Random(1),
    )
    best = """SELECT cost, ept, array_to_string(layout, '') FROM monopoly.frontier
        WHERE board = 'us-classic' AND jail_policy = ? AND portfolio = ? AND cost <= ?
        ORDER BY cost DESC LIMIT 1"""
    with open_dataset(built.database) as dataset:
        for size in (1, 2, 2, 3, 5, 8):
            chosen = dice.sample(groups, size)
            policy, cash = dice.choice(["leave", "stay"]), dice.randrange(1500 * size)
            for group in groups:
                page.get_by_label(group, exact=True).set_checked(group in chosen)
            page.select_option("#plan-policy", policy)
            page.fill("#plan-cash", str(cash))
            shown = page.wait_for_selector("#plan-answer[data-cost]").evaluate(
                "answer => ({...answer.dataset})"
            )
            portfolio = "+".join(group for group in groups if group in chosen)
            cost, ept, layout = dataset.execute(best, [policy, portfolio, cash]).fetchone()
            assert (int(shown["cost"]), shown["layout"]) == (cost, layout)
            assert float(shown["ept"]) == pytest.approx(ept, abs=1e-4)
            prices = page.locator("#plan-streets td:last-child").all_inner_texts()
            assert sum(int(re.sub(r"\D", "", price)) for price in prices) == cost
            assert dataset.execute(page.text_content("#plan-details code")).fetchone()[2] == cost


def test_tables_sort_and_choices_switch(built, page):
    page.goto((built.site / "catan.html").as_uri())
    page.locator(".chooser select").first.select_option("blue")
    panel = page.locator(".choices").first.locator(".choice:visible")
    assert panel.locator("figcaption").inner_text().startswith("Blue should")
    panel.get_by_text("Table", exact=True).click()
    panel.get_by_role("button", name="Efficiency").click()
    figures = [float(text.replace("−", "-")) for text in panel.locator("td:nth-child(8)").all_inner_texts()]
    assert figures == sorted(figures)
    assert figures[0] < 0 < figures[-1]


def test_serve_adds_search(built, page):
    command = [sys.executable, "-m", "boardmath", "serve", "--out", built.root, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline().strip())
            page.click("#quarto-search button")
            page.keyboard.type("Strawberries")
            page.wait_for_selector(".search-result-link[href*='wheeler-dealer.html']", state="attached")
            assert "BMX" not in page.inner_text(".aa-Panel")
        finally:
            server.kill()


def test_the_sql_under_every_figure_runs(built):
    pages = [file.read_text(encoding="utf-8") for file in built.site.glob("*.html")]
    queries = {
        html.unescape(sql) for text in pages for sql in re.findall("<pre><code>(.+?);</code>", text, re.S)
    }
    assert len(queries) > 50
    with open_dataset(built.database) as dataset:
        for sql in queries:
            assert dataset.execute(sql).description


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
