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

    page.get_by_label("Query").clear()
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


def test_it_takes_what_duckdb_takes_and_points_to_an_error(built, page):
    page.goto((built.site / "sql.html").as_uri())
    run(page, "SHOW TABLES")
    expect(page.locator(".work table")).to_contain_text("monopoly.landing")
    run(page, "select 1; /* ; */ select ';' || $$;$$ as b -- ;\n; -- the end")
    assert page.locator(".work tbody td").all_inner_texts() == [";;"]
    run(page, "-- just these\nshow tables from catan;")
    names = page.locator(".work tbody td:first-child").all_inner_texts()
    assert (
        "catan.hexes" in names and len(set(names)) == len(names) and all("catan." in each for each in names)
    )
    for sql, said in (
        ("selec 1", "LINE"),
        ("FROM meta.build, checks", "meta.checks"),
        ("SELECT to_json(1)", "no extensions"),
    ):
        run(page, sql)
        assert page.get_by_role("alert").inner_text().count(said) == 1
    pivot = (
        "PIVOT (FROM monopoly.named_group_ept WHERE board = 'us-classic' AND level = 'hotel') "
        "ON jail_policy USING sum(cost) GROUP BY color_group ORDER BY color_group; -- by policy"
    )
    run(page, pivot)
    with open_dataset(built.database) as dataset:
        cells = [str(cell) for row in dataset.execute(pivot).fetchall() for cell in row]
    assert page.locator(".work tbody td").all_inner_texts() == cells

    page.get_by_label("Query").fill("EXPLAIN SELECT count(*) FROM meta.checks WHERE rows_checked > 5")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".plan")).to_contain_text("AGGREGATE")
    run(page, "SELECT 1;\nSELECT config,\n  tittle FROM meta.configs")
    assert "LINE 3:   tittle FROM meta.configs\n          ^" in page.get_by_role("alert").inner_text()


def test_an_example_leaves_what_was_typed(built, page):
    page.goto((built.site / "sql.html").as_uri())
    page.get_by_label("Query").fill("SELECT 'half written")
    entry = page.locator(".entries details").filter(has=page.get_by_text("monopoly.best_build", exact=True))
    entry.locator("summary").click()
    entry.get_by_role("button", name="Try it").click()
    expect(page.locator(".work table")).to_contain_text("Baltic Avenue")
    page.reload()
    expect(page.get_by_label("Query")).to_have_value("SELECT 'half written")
