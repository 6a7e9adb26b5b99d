import csv
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from boardmath.dataset.reading import open_dataset
from tests.site.browsing import BUILT, saved_by, serious_faults

pytestmark = BUILT


def run(page, sql):
    page.get_by_label("Query").fill(sql)
    page.get_by_label("Query").press("Control+Enter")
    page.wait_for_selector(".work table, .work [role=alert]")


def test_queries_run_from_a_file_and_give_what_duckdb_gives(built, page, tmp_path):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url[:200]))
    page.goto(f"{(built.site / 'sql.html').as_uri()}#{urlencode({'sql': 'SELECT 7'})}")
    expect(page.get_by_label("Query")).to_have_value("SELECT 7")
    assert not any("libraries" in each for each in loaded)

    with open_dataset(built.database) as dataset:
        for index in range(1, page.get_by_label("Examples").locator("option").count()):
            page.get_by_label("Examples").select_option(index=index)
            page.wait_for_selector(".work table")
            rows = dataset.execute(page.get_by_label("Query").input_value()).fetchall()
            assert page.locator(".work tbody tr").count() == len(rows)
        run(
            page,
            "SELECT square, per_roll, '=1+1' AS \"a,b\", NULL FROM monopoly.popular_squares "
            "WHERE board = 'us-classic' ORDER BY ALL;",
        )
        file = saved_by(page, page.get_by_role("button", name="Save as CSV"), tmp_path)
        head, *rows = csv.reader(file.read_text("utf-8-sig").splitlines())
        theirs = dataset.execute(page.get_by_label("Query").input_value()).fetchall()
    assert head[:3] == ["square", "per_roll", "a,b"]
    assert [(a, float(b), c, d) for a, b, c, d in rows] == [
        (a, pytest.approx(b), "'=1+1", "") for a, b, *_ in theirs
    ]
    assert serious_faults(page) == []

    run(page, "SELECT nonsense FROM meta.build")
    expect(page.get_by_role("alert")).to_contain_text('"nonsense" not found')
    run(page, "FROM read_csv('elsewhere.csv')")
    expect(page.get_by_role("alert")).to_contain_text("disabled by configuration")

    page.get_by_label("Query").fill("SELECT sum(hash(range)) FROM range(1000000000000)")
    page.get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Stop").click()
    run(page, "SELECT 6 * 7")
    expect(page.locator(".work td")).to_have_text("42")
