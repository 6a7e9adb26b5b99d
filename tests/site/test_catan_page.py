"""Tonight's island: the command's answers in a browser, and following or entering any moment of a game."""

import json
import re

import pytest
from playwright.sync_api import expect

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.board.checks.play import play_problems
from boardmath.catan.engine import moves
from boardmath.catan.engine.from_board import setup_of
from boardmath.games import CATALOG
from tests.site.browsing import IN_BOTH_BROWSERS, follow, serious_faults
from tests.site.tables import (
    CATAN,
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

TURN = CATALOG.builtin("catan-turn")
# As the page of format 1 wrote it: a whole draft for three, a city, and the robber on the second hex.
OLD_LINK = (
    "seats=3&hexes=o10w2l9g12b6w4b10g9l11dl3o8l8o3g4w5b5g6w11&harbors=dgodwddbl"
    "&picks=0,0,1,2,2,4,21,23,26,32,51,66&later=1,1&view=robber&hex=1&mover=2&builder=1"
)


def corner(page, name):
    page.get_by_role("button", name=f"Corner {name}:").click()


def assert_it_is_the_commands(page, board):
    player = page.locator(".standings [aria-pressed=true] .name").inner_text()
    answer = commands_answer(board, player)
    judged(page)
    assert shown(page, "chance") == pytest.approx([each["win_rate"] for each in answer["players"]], abs=1e-6)
    for best in answer["moves"][:1]:
        assert f"Why: {best['why']}." in page.inner_text(".answer")
        judge = CatanJudge(setup_of(board), player=board.names_in_play.index(player))
        judge.ask(0, goes_on=True)
        script = [
            moves.move_of(
                getattr(moves, each["kind"]), each["what"], int.from_bytes(bytes(each["more"]), "little")
            )
            for each in shown(page, "script")[0]
        ]
        assert script == judge.decision(board.names_in_play.index(player)).moves[0].script
    verdicts = [
        trade["verdict"][name]
        for trade in answer["trades"]
        for name in sorted(trade["verdict"], key=player.__ne__)
    ]
    assert shown(page, "verdict", ".verdicts") == verdicts
    offers = page.eval_on_selector_all(".offer", "all => all.map(each => JSON.parse(each.dataset.transfers))")
    assert offers == [list(each["transfers"]) for each in answer["suggestions"][:1]]
    return bool(answer["moves"])


def test_an_examples_page_opens_it_with_the_commands_answer(built, page):
    page.goto((built.site / "islands" / "catan-turn.html").as_uri())
    follow(page, page.get_by_role("link", name="Open this island"))
    think_briefly(page)
    assert assert_it_is_the_commands(page, TURN)
    assert shown(page, "verdict", ".verdicts")


@pytest.mark.parametrize(("seats", "seed"), [(3, 1), (4, 2), (5, 3)])
def test_games_that_are_followed_on_seeded_islands_get_the_commands_answers(
    built, page, tmp_path, seats, seed
):
    empty = CATALOG.builtin("catan-5-6" if seats > 4 else "catan-beginner")
    tiles = [tile for row in empty.rows for tile in row]
    tiles = iter(tiles[seed:] + tiles[:seed])
    keys = {
        "rows": tuple(tuple(next(tiles) for _ in row) for row in empty.rows),
        "draft": 0,
        "buildings": (),
        "roads": (),
    }
    open_link(page, built, CATAN, empty.model_copy(update=keys | {"seats": tuple("ABCDE"[:seats])}))
    think_briefly(page)
    advised = 0
    for taps in 5, 60, 60, 60:
        tap_at_random(page, seed := seed + 10, taps, ".play .target", ".turn button", ".turn button")
        advised += assert_it_is_the_commands(page, saved(page, tmp_path))
    assert advised >= 2


def test_each_thing_that_happens_takes_one_tap_and_hands_are_kept(built, page, tmp_path):
    open_link(page, built, CATAN, TURN)
    tap(page, "Trade", "The trade was made", "Game")
    corner(page, "SE of row 2, hex 1")
    expect(status(page)).to_have_text("white builds a city on grain 12, brick 6, lumber 11.")
    tap(page, "Roll 11")
    expect(status(page)).to_contain_text("orange rolls 11.")
    tap(page, "Roll 7")
    page.get_by_role("button", name="Hex at row 2, hex 2").click()
    tap(page, "white", "Didn't see which")
    board = saved(page, tmp_path)
    white, blue = board.standing("white"), board.standing("blue")
    assert (board.to_move, board.robber.hex, white.hand) == ("blue", (2, 2), 1 + 1 + 2 - 1)
    assert blue.hand == 1 + 1

    page.get_by_role("button", name=re.compile("^Corner ")).first.click()
    expect(status(page)).to_contain_text("blue holds only 2 cards")

    page.reload()
    tap(page, "Undo")
    expect(page.locator(".turn")).to_contain_text("Tap where blue moves the robber")


def test_any_moment_can_be_entered_without_a_draft_and_no_tab_changes_it(built, page, tmp_path):
    visit(page, built, CATAN)
    tap(page, "Island")
    page.get_by_label("Players").select_option(label="3")
    page.get_by_label("Seat 1").select_option(label="green")
    page.get_by_label("Seat 2").select_option(label="green")
    tap(page, "Turn the frame")
    page.get_by_role("button", name=re.compile("^Coast .*: ore")).click()
    page.get_by_role("button", name="Coast E of row 4, hex 4").click()
    tap(page, "Pieces", "city")
    sites = {
        "green": ("N of row 1, hex 1", "S of row 5, hex 3"),
        "white": ("S of row 2, hex 2", "S of row 3, hex 4"),
    }
    for name, corners in (sites | {"blue": ("SW of row 3, hex 1", "N of row 1, hex 3")}).items():
        page.locator(".standings").get_by_role("button", name=name).click()
        for each in corners:
            corner(page, each)
            tap(page, "settlement")
    tap(page, "road")
    for side in (
        "NE of row 1, hex 3",
        "E of row 1, hex 3",
        "SE of row 1, hex 3",
        "SW of row 1, hex 3",
        "E of row 1, hex 2",
    ):
        page.get_by_role("button", name=f"Side {side},").click()
    tap(page, "robber")
    page.get_by_role("button", name="Hex at row 4, hex 2").click()
    tap(page, "Hands", *["More knights played"] * 3, "More victory point")
    page.get_by_label("Resource cards are given").select_option(label="by kind")
    tap(page, "More ore", "More ore")
    page.get_by_label("Largest Army").select_option(label="white")
    expect(status(page)).to_contain_text("white has played 0 knights")
    page.get_by_label("That player").select_option(label="must move the robber")
    before = saved_text(page)
    tap(page, "Game", "Island", "Trade", "Pieces", "Hands", "Game")
    assert saved_text(page) == before
    expect(page.locator(".answer")).to_contain_text(re.compile("blue should move the robber to .*Why: it "))

    board = saved(page, tmp_path)
    assert board.seats == ("blue", "green", "white") and not any(play_problems(board))
    assert [each.points for each in board.position().players] == [2 + 2 + 2, 3, 2]
    assert (len(board.buildings), len(board.roads), board.robber.hex) == (6, 5, (4, 2))
    assert (board.standing("blue").hand, board.standing("blue").development_cards) == (
        {"ore": 2},
        {"victory_point": 1},
    )
    assert ((4, 4), "E", "ore") in board.island().harbors and (
        (1, 1),
        "NW",
        "any",
    ) not in board.island().harbors


def test_links_and_files_of_format_1_open_whole(built, page, tmp_path):
    visit(page, built, CATAN, OLD_LINK)
    board = saved(page, tmp_path)
    assert [(sorted(each.settlements), each.cities) for each in board.position().players] == [
        ([0, 51], ()), ([26], (1,)), ([2, 21], ())
    ]  # fmt: skip
    assert (len(board.roads), board.to_move, board.robber.hex, board.turn.move_robber) == (
        6,
        "white",
        (1, 2),
        True,
    )

    old = {key: value for key, value in json.loads(saved_text(page)).items() if key != "turn"} | {
        "robber": {}
    }
    open_file(page, "old.json", old, tmp_path)
    again, before = setup_of(saved(page, tmp_path)), setup_of(CATALOG.load(tmp_path / "old.json"))
    assert (again.state, again.island) == (before.state, before.island)


def test_anything_else_is_refused_by_name(built, page, tmp_path):
    visit(page, built, CATAN, "seats=4&hexes=l5")
    expect(status(page)).to_contain_text("“hexes” is damaged")
    fresh = json.loads(saved_text(page))
    pair = [{"player": "red", "kind": "city", "hex": [1, 1], "corner": each} for each in ("N", "NE")]
    changes = [
        ({"spiral": "base"}, "has the key “spiral”"),
        ({"rows": [["ore 10", "wool 2"]]}, "rows must have the shape of the usual island for 4 players"),
        ({"buildings": pair}, "two buildings can't stand on or next to"),
        ({"players": {"red": {"hand": {"ore": 20}}}}, "the game has only 19 ore"),
        ({"players": {"red": {"hand": {"wheat": 2}}}}, "players.red.hand has the key “wheat”"),
    ]
    for number, (change, words) in enumerate(changes):
        open_file(page, f"file-{number}.json", fresh | change, tmp_path)
        expect(status(page)).to_contain_text(words)
    assert json.loads(saved_text(page)) == fresh


def test_no_taps_lead_to_a_position_that_the_command_refuses(built, page, tmp_path):
    for seed in range(1, 5):
        open_link(page, built, CATAN, TURN.model_copy(update={"title": str(seed)}))
        for more in range(3):
            kinds = [
                ".play .target",
                ".play button",
                ".play button",
                ".bar button",
                ".view button",
                ".view select",
            ]
            tap_at_random(page, 100 * seed + more, 90, *kinds)
            board = saved(page, tmp_path)
            assert page.locator("[data-judged=idle]").count() or not any(play_problems(board))


def test_it_plays_to_the_goal_and_hand_limit_that_are_set(built, page, tmp_path):
    open_link(page, built, CATAN, TURN)
    think_briefly(page)
    tap(page, "Island")
    page.get_by_label("Points to win").select_option("13")
    page.get_by_label("Hand limit").select_option("9")
    page.reload()
    tap(page, "Game")
    board = saved(page, tmp_path)
    assert (board.points_to_win, board.hand_limit) == (13, 9)
    assert_it_is_the_commands(page, board)


def test_a_deal_uses_the_box_and_is_even_by_the_commands_judge(built, page, tmp_path):
    visit(page, built, CATAN)
    page.evaluate(
        "() => { let seed = 7; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647; }"
    )
    tap(page, "Island", "Deal a fair island")
    expect(status(page)).to_contain_text("Dealt")
    expect(page.locator(".box")).to_have_text("This uses nothing but what is in the box.")
    tap(page, "Pieces")
    board = saved(page, tmp_path)
    numbers = [6 if tile.number == 8 else tile.number for tile in board.island().tiles]
    assert not any(numbers[a] == numbers[b] for a, b in board.island().shape.touching)
    chances = [
        each.value for each in CatanJudge(setup_of(board), 600, threads=None).weigh_chances().main.each
    ]
    assert max(chances) - min(chances) < 0.09


def test_axe_finds_nothing_serious_in_any_view(built, page):
    open_link(page, built, CATAN, TURN)
    think_briefly(page)
    judged(page)
    for view in "Game", "Trade", "Hands", "Pieces", "Island", "File":
        tap(page, view)
        assert serious_faults(page) == [], view
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
