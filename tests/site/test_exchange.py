"""The form on Wheeler-Dealer's pages."""

import gzip
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.site.browsing import BUILT

pytestmark = BUILT


@pytest.fixture
def answer(built, page):
    page.goto((built.site / "wheeler-dealer.html").as_uri())
    return page.locator("[data-tool] .answer")


def choose(page, name, label):
    page.get_by_role("combobox", name=name).select_option(label=label)


def test_it_keeps_the_readers_cash_and_says_when_it_is_a_tie(page, answer):
    choose(page, "Your turns left", "13 turns")
    page.get_by_label("Your cash").fill("100000")
    page.reload()
    expect(answer).to_contain_text("Back Strawberries")
    page.get_by_label("Your cash").fill("700000")
    expect(answer).to_contain_text("tie: Platinum or Strawberries. Stake $100,000 on the first, or $50,000")


def test_any_sum_of_cash_gets_its_own_answer(page, answer):
    choose(page, "Your turns left", "5 turns")
    choose(page, "Your aim", "ending with $2,000,000")
    for cash, words in [
        (1_800_000, ["Back Platinum", "84.7% of the time"]),
        (2_500_000, ["$2,000,000 or more whatever the dice do"]),
        (99_999, ["out of reach"]),
        (100_000, ["Back Peppermint", "under 0.1% of the time"]),
        (10**13, ["whatever the dice do"]),
    ]:
        page.get_by_label("Your cash").fill(str(cash))
        for each in words:
            expect(answer).to_contain_text(each)


def test_a_plan_that_fails_to_load_can_be_tried_again(page, answer):
    expect(answer).to_contain_text("Back")
    # The page's own report of a failure, without the browser's in the console.
    page.evaluate("""() => {
        document.head.append = (script) => {
            if (!script.src?.includes("/exchanges/")) return document.head.appendChild(script);
            delete document.head.append;
            setTimeout(script.onerror);
        };
    }""")
    choose(page, "Your turns left", "1 turn")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.get_by_role("button", name="Try again").click()
    expect(answer).to_contain_text("you make $50,000 on average")


def test_the_page_loads_under_600_kb_with_its_largest_plan(built, page):
    files = {max(built.site.glob("assets/exchanges/*/*.js"), key=lambda file: file.stat().st_size)}
    page.on(
        "request",
        lambda r: r.url.startswith("file:") and files.add(Path(url2pathname(urlparse(r.url).path))),
    )
    page.goto((built.site / "wheeler-dealer.html").as_uri())
    page.locator(".chart").first.scroll_into_view_if_needed()
    expect(page.locator(".chart svg").first).to_be_visible()
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 600_000
