import csv
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.site.browsing import BUILT, follow, read_every_page, saved_by, serious_faults

pytestmark = BUILT


def test_every_main_page_opens_cleanly_from_a_file_on_a_phone(built, page):
    texts = read_every_page(page, built.site, "*.html")
    assert re.search(r"Illinois Avenue\s+3\.19", texts["index.html"])
    assert "£2 in 73,682 ways with coins of 1 penny, 2 pence," in texts["puzzles.html"]
    assert "Go To Jail (30)" not in texts["monopoly.html"]
    assert not any("An earlier boardmath" in text for text in texts.values())


def test_so_does_each_configs_page(built, page):
    texts = read_every_page(page, built.site, "*/*.html")
    assert {
        "boards/us-classic.html",
        "islands/catan-beginner.html",
        "positions/split-orange.html",
    } <= texts.keys()


def test_every_question_has_a_sentence_before_its_first_figure(built):
    asked = 0
    for file in built.site.rglob("*.html"):
        sections = re.findall(
            r"<h2[^>]*>([^<]*\?)</h2>(.*?)(?:<figure|</section>)", file.read_text("utf-8"), re.S
        )
        if file.name != "cookbook.html":
            asked += len(sections)
            assert [question for question, text in sections if "<p>" not in text] == [], file
    assert asked > 20


def test_axe_finds_nothing_serious(built, page):
    for name in [
        "index.html",
        "monopoly.html",
        "wheeler-dealer.html",
        "search.html?q=rent",
    ]:
        page.goto(f"{built.site.as_uri()}/{name}", wait_until="networkidle")
        assert serious_faults(page) == [], name


def test_a_hidden_chart_is_drawn_after_the_phone_turns(built, page):
    page.goto((built.site / "catan.html").as_uri())
    chooser = page.get_by_label("Hexes with that resource")
    for index, width in (1, 375), (0, 800), (1, 800), (0, 375):
        page.set_viewport_size({"width": width, "height": 500})
        chooser.select_option(index=index)
        chart = page.locator("#the-efficiency-grid .choice:visible .chart")
        expect(chart.locator("svg")).to_have_attribute(
            "width", str(chart.evaluate("each => each.clientWidth"))
        )


def test_a_chart_that_is_hidden_while_vega_loads_waits_until_it_is_shown(built, page):
    def choose(index):
        page.get_by_label("Hexes with that resource").select_option(index=index)
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    held = []
    page.route("**/assets/vega.js", lambda route: held.append(route))
    with page.expect_request("**/assets/vega.js"):
        page.goto((built.site / "catan.html").as_uri(), wait_until="domcontentloaded")
    choose(1)
    held[0].continue_()
    first, second = (page.locator("#the-efficiency-grid .choice .chart").nth(index) for index in (0, 1))
    expect(second.locator("svg")).to_be_visible()
    assert first.locator("svg").count() == 0
    choose(0)
    expect(first.locator("svg")).to_have_attribute("width", str(first.evaluate("each => each.clientWidth")))


@pytest.mark.parametrize(
    ("name", "word"), [("index", "Illinois"), ("monopoly", "orange"), ("catan", "lumber")]
)
def test_a_figure_gives_its_rows_and_its_picture(built, page, tmp_path, name, word):
    page.goto((built.site / f"{name}.html").as_uri(), wait_until="networkidle")
    saving = page.locator(".saving").first
    rows, svg, png = (saved_by(page, saving.get_by_text(kind), tmp_path) for kind in ("CSV", "SVG", "PNG"))
    assert any(word in cell for row in csv.reader(rows.read_text("utf-8").splitlines()) for cell in row)
    assert word in "".join(ElementTree.parse(svg).getroot().itertext())
    assert png.read_bytes().startswith(b"\x89PNG") and png.stat().st_size > 10_000


def test_the_contents_follow_the_reader(built, page):
    page.set_viewport_size({"width": 1400, "height": 800})
    page.goto((built.site / "monopoly.html").as_uri())
    page.evaluate("document.getElementById('what-can-my-money-build').scrollIntoView()")
    page.wait_for_selector("#TOC a.active[href$='#what-can-my-money-build']")
    assert page.locator("#TOC a.active").count() == 1


def test_tables_sort_and_choices_switch(built, page):
    page.goto((built.site / "catan.html").as_uri())
    page.locator(".chooser select").first.select_option("blue")
    panel = page.locator(".choices").first.locator(".choice:visible")
    assert panel.locator("figcaption").inner_text().startswith("Blue ")
    panel.get_by_text("Table", exact=True).click()
    panel.get_by_role("button", name="Efficiency").click()
    figures = [float(text.replace("−", "-")) for text in panel.locator("td:nth-child(8)").all_inner_texts()]
    assert figures == sorted(figures)
    assert figures[0] < 0 < figures[-1]
    follow(page, page.get_by_role("link", name="Each other board"))
    for arrive in (page.go_back, page.reload):
        arrive()
        expect(panel.locator("figcaption")).to_contain_text("Blue ")
        expect(page.locator(".chooser select").first).to_have_value("blue")
