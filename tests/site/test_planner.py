import random
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from boardmath.dataset.reading import open_dataset
from boardmath.games import CATALOG
from boardmath.monopoly.exact.income import deed_ept
from tests.monopoly.engine.boards import classic
from tests.monopoly.strategies.test_build_plans import shortages
from tests.site.browsing import IN_BOTH_BROWSERS, follow, serious_faults
from tests.site.tables import MONOPOLY, judged, open_link, tap

pytestmark = IN_BOTH_BROWSERS

GROUPS = classic().groups()


def plan(page):
    shown = page.wait_for_selector(".plan", state="attached").evaluate("plan => ({...plan.dataset})")
    return int(shown["cost"]), float(shown["ept"])


def best_by_trying_all(state, groups, cash):
    streets, epts = classic().streets(), deed_ept(classic())
    seen, waiting = set(), [(state.buildings, cash)]
    while waiting:
        now, left = waiting.pop()
        if now not in seen:
            seen.add(now)
            for group in groups:
                for at in (at for at in group if now[at] == min(now[each] for each in group) < 5):
                    then = (*now[:at], now[at] + 1, *now[at + 1 :])
                    if (
                        streets[at].house_cost <= left
                        and sum(n % 5 for n in then) <= 32
                        and then.count(5) <= 12
                    ):
                        waiting.append((then, left - streets[at].house_cost))
    return max(sum(epts[at][1 + each[at]] for group in groups for at in group) for each in seen)


def test_from_bare_streets_it_agrees_with_the_frontier_table(built, page):
    page.goto((built.site / "planner.html").as_uri())
    dice = random.Random(1)
    best = """SELECT cost, ept FROM monopoly.frontier
        WHERE board = 'us-classic' AND jail_policy = ? AND portfolio = ? AND cost <= ?
        ORDER BY cost DESC LIMIT 1"""
    with open_dataset(built.database) as dataset:
        for size in (1, 2, 3, 5, 8):
            chosen, policy = dice.sample(list(GROUPS), size), dice.choice(["leave", "stay"])
            for group in GROUPS:
                page.get_by_label(group, exact=True).set_checked(group in chosen)
            page.get_by_label("In jail").select_option(index=int(policy == "stay"))
            for cash in dice.sample(range(2000 * size), 4):
                page.get_by_label("Cash for buildings").fill(str(cash))
                portfolio = "+".join(group for group in GROUPS if group in chosen)
                assert plan(page) == pytest.approx(
                    dataset.execute(best, [policy, portfolio, cash]).fetchone()
                )


def test_from_standing_houses_it_agrees_with_trying_every_purchase(built, page):
    for state in shortages(12, seed=2):
        mine = {name: streets for name, streets in GROUPS.items() if state.owners[streets[0]] == 0}
        theirs = [count for count, owner in zip(state.buildings, state.owners, strict=True) if owner == 1]
        built_on = ("".join(str(state.buildings[at]) for at in mine.get(name, ())) or "-" for name in GROUPS)
        cash, houses, hotels = state.players[0].cash // 3, sum(n % 5 for n in theirs), theirs.count(5)
        settings = {"mine": ",".join(built_on), "houses": houses, "hotels": hotels, "cash": cash}
        page.goto(f"{(built.site / 'planner.html').as_uri()}#{urlencode(settings)}")
        expect(page.get_by_label("Cash for buildings")).to_have_value(str(cash))
        assert plan(page)[1] == pytest.approx(best_by_trying_all(state, mine.values(), cash))


def test_it_opens_on_the_readers_board_and_keeps_their_choices(built, page):
    page.goto((built.site / "boards" / "uk-classic.html").as_uri())
    follow(page, page.get_by_role("link", name="build planner"))
    page.get_by_label("green", exact=True).check()
    page.get_by_label("Regent Street").select_option(label="2 houses")
    london = plan(page)
    page.get_by_label("Board").select_option(index=0)
    expect(page.get_by_label("Pacific Avenue").locator("option:checked")).to_have_text("2 houses")
    page.get_by_label("Cash for buildings").fill("100")
    page.go_back()
    expect(page.get_by_label("Regent Street")).to_be_visible()
    assert plan(page) == london


def test_after_a_failed_load_it_can_try_again(built, browser, tmp_path):
    shutil.copytree(
        built.site,
        tmp_path / "site",
        ignore=shutil.ignore_patterns("sql", "libraries", "*.csv", "us-classic.js"),
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "site" / "planner.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
        shutil.copy(built.site / "assets/boards/us-classic.js", tmp_path / "site/assets/boards")
        page.get_by_role("button", name="Try again").click()
        assert plan(page)[0] > 0


def test_it_opens_on_the_game_that_is_being_followed(built, page):
    open_link(page, built, MONOPOLY, CATALOG.builtin("ventnor-for-water-works"))
    tap(page, "Car", exact=False)
    judged(page, "working", "quick", "done")
    follow(page, page.get_by_role("link", name="the planner"))
    expect(page.get_by_label("Cash for buildings")).to_have_value("450")
    expect(page.get_by_label("Other players' houses")).to_have_value("6")
    expect(page.get_by_label("States Avenue").locator("option:checked")).to_have_text("1 house")
    assert plan(page)[0] == 400
    assert serious_faults(page) == []


def test_it_keeps_up_in_a_browser_that_limits_changes_of_address(built, page):
    page.goto((built.site / "planner.html").as_uri())
    plan(page)
    page.evaluate("""() => {
        let calls = 0;
        const replace = history.replaceState.bind(history);
        history.replaceState = (...given) => {
            if (++calls > 100) throw new DOMException("Too many calls", "SecurityError");
            replace(...given);
        };
        const field = document.querySelector("input.sum");
        for (let cash = 101; cash <= 350; cash++) {
            field.value = cash;
            field.dispatchEvent(new Event("input"));
        }
    }""")
    assert plan(page) == pytest.approx((350, 13.3899), abs=1e-4)
    page.wait_for_function("location.hash.includes('cash=350')")
