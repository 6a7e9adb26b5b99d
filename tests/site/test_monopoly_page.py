"""Your game: the command's answers in a browser, and following a game at the table."""

import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from boardmath.games import CATALOG
from boardmath.monopoly.engine.config.position import Position, Trade
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal
from boardmath.monopoly.studies.mid_game import drawn
from tests.monopoly.engine.boards import builtin
from tests.site.browsing import IN_BOTH_BROWSERS, follow, serious_faults
from tests.site.tables import (
    MONOPOLY,
    commands_answer,
    judged,
    open_file,
    open_link,
    saved,
    saved_text,
    shown,
    status,
    tap,
    tap_at_random,
    think_briefly,
    visit,
)

pytestmark = IN_BOTH_BROWSERS

VENTNOR = CATALOG.builtin("ventnor-for-water-works")
# As the page of format 1 wrote them.
OLD_LINK = (
    "board=us-classic&player=700,10,1,1,Ann%2C+Jr&player=1300,24,,0,Bob&player=450,0,,0,Cy"
    f"&deeds=0102101m{'--' * 23}20&turn=1&trade=1,2,110,6,39&view=trade"
)
OLD_FILE = {
    "type": "monopoly-position",
    "board": "us-classic",
    "players": [
        {"name": "Ann", "cash": 700, "owns": {"Park Place": "hotel", "Boardwalk": 4}, "mortgaged": []}
        | {"at": 10, "in_jail": True, "jail_tries": 1, "jail_cards": 1},
        {"name": "Bob", "cash": 1300, "owns": {"Water Works": 0}, "mortgaged": ["Water Works"], "at": 24},
    ],
    "to_move": "Bob",
    "trades": [
        {
            "name": "The offer",
            "transfers": [
                {"from": "Bob", "to": "Ann", "property": "Water Works"},
                {"from": "Ann", "to": "Bob", "cash": 60},
            ],
        }
    ],
}


def seeded(name, count):
    """Each has a sale on offer, if anyone has a deed to sell."""
    board = builtin(name)
    for number in range(count):
        seats = (4, 3, 5)[number % 3]
        state = drawn(
            Simulator(board, [("growth", "no-trade")[number % 2]] * seats), 25, number, range(8, 25)
        )
        if state is None:
            continue
        players = [{"name": f"P{me}", "cash": 0} for me in range(seats)]
        position = Position.model_validate({"board": board, "players": players, "seed": 7 + number})
        position = position.with_state(state)
        state, bare = position.state(), [at for at in board.deeds() if at not in board.streets()]
        if deed := next((at for at in bare if state.owners[at] == 0), None):
            sale = Deal({deed: 1}, {0: state.players[1].cash // 4, 1: -(state.players[1].cash // 4)})
            trades = (Trade(name="sale", transfers=position.transfers(sale)),)
            position = position.model_copy(update={"trades": trades * (deed not in state.mortgaged)})
        yield position


def assert_it_is_the_commands(page, position, player, quick=True):
    answer = commands_answer(position, player, quick)
    judged(page)
    assert shown(page, "chance") == pytest.approx([each["win_rate"] for each in answer["players"]], abs=1e-6)
    best = answer["moves"][0]
    steps = [(what.lower(), position.board.squares[at].name) for what, at in shown(page, "steps")[0]]
    assert steps == [(each["action"], each["property"]) for each in best["steps"] if "property" in each]
    assert f"Why: {best['why']}." in page.inner_text(".answer")
    verdicts, prices = [], []
    for trade in answer["trades"]:
        for name in sorted(trade["verdict"], key=lambda each: each != player):
            verdicts.append(trade["verdict"][name])
            prices += [trade["turns_at"][name]["cash"]] if trade["turns_at"][name] else []
    assert shown(page, "verdict", ".stated") == verdicts
    assert [abs(each) for each in shown(page, "turns-at", ".stated")] == prices
    later = [each["after_plan"]["verdict"][player] for each in answer["trades"] if each["after_plan"]]
    assert shown(page, "verdict", ".planned") == later
    assert shown(page, "transfers") == [each["transfers"] for each in answer["suggestions"]]
    return len(steps), len(verdicts), len(prices)


@pytest.mark.parametrize("name", ["us-classic", "made-up-village", "made-up-metropolis"])
def test_seeded_positions_get_the_commands_chances_verdicts_prices_and_moves(built, page, name):
    visit(page, built, MONOPOLY)
    think_briefly(page)
    judged(page)
    compared = []
    for position in seeded(name, 4):
        open_link(page, built, MONOPOLY, position)
        compared.append(assert_it_is_the_commands(page, position, position.to_move))
    assert len(compared) >= 2 and any(map(any, compared))


def test_an_examples_page_opens_it_and_it_sharpens_to_the_default_answer(built, page):
    position = CATALOG.builtin("split-orange")
    page.goto((built.site / "positions" / "split-orange.html").as_uri())
    follow(page, page.get_by_role("link", name="Open this game"))
    page.locator(".standings button").nth(1).click()
    assert all(assert_it_is_the_commands(page, position, "B", quick=False))
    tap(page, "Do that")
    expect(page.get_by_role("button", name="Connecticut Avenue, B's")).to_have_attribute(
        "aria-label", re.compile("ho")
    )


def test_each_thing_that_happens_takes_one_tap(built, page, tmp_path):
    visit(page, built, MONOPOLY)
    tap(page, "Throw 6")
    page.wait_for_selector("[data-bid]")
    assert 50 <= shown(page, "bid")[0] <= 1500
    tap(page, "Dog buys it for $100", "Double 3s")
    expect(status(page)).to_have_text(
        "Hat throws 6 (a double), moves to Oriental Avenue and pays Dog $6 in rent."
    )
    tap(page, "Double 2s", "Double 5s")  # the third in a row
    tap(page, "Throw 7", "advance to Go", "Throw 4", "Throw 9", "Auction")
    page.get_by_label("Winning bid").fill("55")
    page.get_by_role("group", name="Won by").get_by_role("button", name="Car").click()
    tap(page, "Pay $50 to leave", "Next turn", "Passed Go")
    state = saved(page, tmp_path).state()
    assert [(each.cash, each.at) for each in state.players] == [(1406, 15), (1444, 10), (1845, 0), (1300, 4)]
    assert (state.owners[6], state.owners[15], state.to_move, state.players[1].jail_tries) == (0, 2, 2, None)


def test_the_game_resumes_from_any_link_with_its_undo_and_its_chances_over_time(built, page):
    visit(page, built, MONOPOLY)
    for taps in ["Throw 10"], ["Throw 4"], ["Throw 3", "Car buys it for $60"], ["Throw 7"]:
        page.wait_for_selector("[data-chance]")
        tap(page, *taps)
    before = saved_text(page)
    page.goto((built.site / "boards" / "uk-classic.html").as_uri())
    with page.expect_event("load"):
        page.locator("a[href*='analysis.html']").first.dispatch_event("click")
    for _ in range(2):
        expect(page.locator(".middle")).to_contain_text("Boot draws Chance")
        assert saved_text(page) == before
        page.reload()
    expect(page.locator(".trail")).to_be_visible()
    tap(page, "Undo")
    expect(page.locator(".middle")).to_contain_text("Boot throws")
    tap(page, "Undo")
    expect(page.locator(".middle")).to_contain_text("Baltic Avenue is for sale")

    open_link(page, built, MONOPOLY, VENTNOR)
    tap(page, "Undo")
    expect(page.locator(".middle")).to_contain_text("Baltic Avenue is for sale")


def test_a_debt_waits_for_its_money_and_a_bankruptcy_asks_who_is_owed(built, page, tmp_path):
    state = VENTNOR.state()
    poor = replace(
        state, to_move=1, players=(state.players[0], replace(state.players[1], cash=10), *state.players[2:])
    )
    open_link(page, built, MONOPOLY, VENTNOR.with_state(poor))
    tap(page, "Throw 9")
    expect(page.locator(".middle")).to_contain_text("Hat owes Dog $100")
    tap(page, "Park Place, Hat's", "Mortgage, $175", "Close", "Pay $100")
    assert [each.cash for each in saved(page, tmp_path).players[:2]] == [800, 85]

    tap(page, "Players")
    remove = page.get_by_role("group", name="Car", exact=True).get_by_role(
        "button", name=re.compile("Remove|Keep")
    )
    remove.dblclick()
    assert len(saved(page, tmp_path).players) == 4
    remove.click()
    page.get_by_role("group", name="Who is owed").get_by_role("button", name="Boot").click()
    after = saved(page, tmp_path)
    assert after.names() == ["Dog", "Hat", "Boot"] and after.to_move == "Boot"
    assert after.players[2].cash == 1050 + 450 + 3 * 50 and after.players[2].owns["States Avenue"] == 0


def test_no_stray_tap_or_slip_destroys_anything_unannounced(built, page, tmp_path):
    open_link(page, built, MONOPOLY, VENTNOR)
    tap(page, "Deeds")
    page.locator(".deed").get_by_role("button", name="Vermont Avenue").click()
    expect(status(page)).to_contain_text("can't change hands while light blue has buildings")
    cash = page.get_by_label("Dog's cash")
    for typed, right in (
        ("620", 620),
        ("620-50", 570),
        ("+30", 600),
        ("2.000 €", 2000),
        ("6o0", 2000),
        ("", 2000),
    ):
        page.get_by_role("button", name="Deeds", exact=True).focus()
        cash.click()
        page.keyboard.press("Backspace")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(cash).to_have_value(str(right))
    expect(status(page)).to_contain_text("“6o0” wasn't entered")
    after = saved(page, tmp_path)
    assert (after.players[0].cash, after.state().buildings) == (2000, VENTNOR.state().buildings)


def test_a_double_tap_is_one_move_and_a_mistyped_sum_is_not_acted_on(built, page, tmp_path):
    visit(page, built, MONOPOLY)
    tap(page, "Throw 6")
    tap(page, "Dog buys it for $100")
    # Firefox's driver doesn't count clicks, as a mouse does.
    page.get_by_role("button", name="Throw 6", exact=True).dispatch_event("click", {"detail": 2})
    expect(page.locator(".middle")).to_contain_text("Hat throws")
    tap(page, "Players")
    page.get_by_label("Sum").click()
    page.keyboard.type("12o")
    tap(page, "Pay")
    expect(status(page)).to_contain_text("“12o” wasn't entered")
    assert [(each.cash, each.at) for each in saved(page, tmp_path).players[:2]] == [(1400, 6), (1500, 0)]


def test_a_token_that_is_put_on_a_utility_throws_for_its_rent(built, page):
    open_link(page, built, MONOPOLY, VENTNOR)
    tap(page, "Dog", "Water Works, Hat's", "Dog lands here", "Throw 7")
    expect(status(page)).to_have_text("Dog throws 7 and pays Hat $28 in rent.")


def test_a_trade_can_hold_a_jail_card_and_is_made_with_one_tap(built, page, tmp_path):
    visit(page, built, MONOPOLY)
    open_file(page, "old.json", OLD_FILE, tmp_path)
    tap(page, "Trade")
    page.get_by_label("Ann's jail cards").select_option(label="1")
    expect(page.locator(".stated").first).to_be_visible()
    tap(page, "The trade was made")
    ann, bob = (after := saved(page, tmp_path)).players
    assert (ann.cash, ann.mortgaged, ann.jail_cards) == (700 - 60 - 8, ("Water Works",), 0)
    assert (bob.cash, bob.jail_cards, after.trades) == (1360, 1, ())


def test_links_and_files_of_format_1_open_whole(built, page, tmp_path):
    visit(page, built, MONOPOLY, OLD_LINK)
    expect(page.locator(".verdicts")).to_contain_text(
        "Bob gives Oriental Avenue and $110 to Cy for Boardwalk"
    )
    game = saved(page, tmp_path)
    ann, bob, _ = game.players
    assert (ann.name, ann.in_jail, ann.jail_tries, ann.jail_cards, game.to_move) == (
        "Ann, Jr",
        True,
        1,
        1,
        "Bob",
    )
    assert ann.owns == {"Mediterranean Avenue": 1, "Baltic Avenue": 2}
    assert (bob.at, bob.mortgaged) == (24, ("Oriental Avenue",))

    open_file(page, "old.json", OLD_FILE, tmp_path)
    old, again = CATALOG.load(tmp_path / "old.json"), saved(page, tmp_path)
    assert (again.state(), again.trades) == (old.state(), old.trades)


def test_anything_else_is_refused_by_name_and_the_game_stays(built, page, tmp_path):
    visit(page, built, MONOPOLY, OLD_LINK.replace("deeds=0102", "deeds=0104"))
    expect(status(page)).to_contain_text("brown is built unevenly")
    tap(page, "Throw 10")
    before = saved_text(page)
    changes = [
        ({"cash": "2.000 €"}, 'players[0].cash is "2.000 €", and must be a whole number'),
        ({"owns": {"PA Ave": 0}}, '"PA Ave", and must be a deed\'s full name'),
        ({"owns": {"Ventnor Avenue": 2}}, "Ventnor Avenue has buildings, but is in no full color group"),
        ({"strategy": "growth"}, "players[0] has the key “strategy”"),
        ({"name": "BOB"}, "is a name that is used twice"),
    ]
    files = [
        (
            OLD_FILE
            | {"players": [{"name": "Ann", "cash": 5} | change, OLD_FILE["players"][1]], "trades": []},
            words,
        )
        for change, words in changes
    ]
    files += [(b"type: monopoly-position", "it isn't JSON"), ('"Zoë"'.encode("cp1252"), "it isn't UTF-8")]
    files += [
        ({"type": "catan-board"}, "must be monopoly-position"),
        (OLD_FILE | {"board": "mine"}, "no board “mine”"),
    ]
    for number, (contents, words) in enumerate(files):
        open_file(page, f"file-{number}.json", contents, tmp_path)
        expect(status(page)).to_contain_text(words)
    assert saved_text(page) == before


def test_no_taps_lead_to_a_position_that_the_command_refuses(built, page, tmp_path):
    for seed in random.Random(5).sample(range(1, 10**6), 4):
        open_link(page, built, MONOPOLY, VENTNOR.model_copy(update={"seed": seed}))
        for _ in range(3):
            kinds = [".middle button"] * 6 + [
                ".place",
                ".bar button",
                ".deed *",
                ".tick input",
                ".view select",
                ".main",
            ]
            tap_at_random(page, seed := seed + 1, 80, *kinds)
            if page.locator(".standings button").count() > 1:
                game = saved(page, tmp_path)
                game.state().check(game.board)


def test_axe_finds_nothing_serious_in_any_view(built, page):
    open_link(page, built, MONOPOLY, VENTNOR)
    think_briefly(page)
    tap(page, "Dog", "Throw 10", "Throw 7")
    judged(page)
    for view in "Game", "Trade", "Deeds", "Players", "File":
        tap(page, view)
        assert serious_faults(page) == [], view
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
