"""Tonight's island, against the Python that it mirrors."""

import json

import pytest
from playwright.sync_api import expect

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.asking import instant_chances
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import Umpire
from tests.site.browsing import BUILT, saved_by, serious_faults

pytestmark = BUILT


def at_once(keys):
    return instant_chances(setup_of(CatanBoard(**keys))).tolist()


def after_each_draft(keys):
    """Everyone's chances once experts have finished the draft, for each of the five likeliest first picks."""
    start = setup_of(CatanBoard(**keys))
    for first, _ in Umpire(start).options()[:5]:
        table = Umpire(start)
        table.make(first)
        while table.now["phase"] != BEFORE_ROLL:
            table.make(table.choose())
        yield instant_chances(table.snapshot()).tolist()


def visit(page, built, settings=""):
    page.goto(f"{(built.site / 'island.html').as_uri()}#{settings}")
    page.wait_for_selector("svg.island")


def tap(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def figures(page, kind):
    page.wait_for_selector(f"[data-{kind}]")
    return page.eval_on_selector_all(f"[data-{kind}]", f"all => all.map(each => Number(each.dataset.{kind}))")


@pytest.mark.parametrize("seats", [4, 5])
def test_a_tapped_island_gets_pythons_chances_and_its_address_holds_it(page, built, tmp_path, seats):
    visit(page, built)
    page.get_by_label("Players").select_option(label=str(seats))
    for name in ("wool", "6", "desert", "ore", "9"):
        tap(page, name)
    page.get_by_role("button", name="Harbor 2").locator("circle").click(force=True)
    expect(page.get_by_role("status")).to_contain_text("more")
    tap(page, "Openings")
    drafted = figures(page, "chance")
    page.get_by_role("button", name="Take ").nth(1).click()
    expect(page.get_by_role("status")).to_contain_text("blue is to settle")
    tap(page, "Robber")
    page.wait_for_selector("[data-gain]")
    for corner in (0, 0, 5):
        page.locator(".corner").nth(corner).click()
    page.get_by_role("button", name="Row 3, hex 2").first.click()
    page.get_by_label("Moving it").select_option(label="blue")
    chances, gains = figures(page, "chance"), figures(page, "gain")
    page.reload()
    assert figures(page, "gain") == gains == sorted(gains, reverse=True)
    file = saved_by(page, page.get_by_role("button", name="Save as a file"), tmp_path)
    saved = json.loads(file.read_bytes())
    assert saved["rows"][0] == ["wool 6", "desert", "ore 9"]
    assert sum(1 + (each["kind"] == "city") for each in saved["buildings"]) == 2 * seats + 3
    assert at_once(saved) == pytest.approx(chances, abs=0.001)
    empty = {key: saved[key] for key in ("rows", "harbors", "seats")}
    assert max(after_each_draft(empty)) == pytest.approx(drafted, abs=0.001)
    assert serious_faults(page) == []


def test_a_deal_uses_the_box_and_a_damaged_address_is_named(page, built):
    visit(page, built, "seats=4&hexes=l5")
    expect(page.get_by_role("alert")).to_contain_text("“hexes” is damaged")
    tap(page, "Deal a fair island")
    page.wait_for_url("**harbors=*")
    expect(page.get_by_role("status")).to_have_text("This uses just what is in the box.")
