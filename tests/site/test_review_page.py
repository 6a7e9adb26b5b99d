"""The page that reviews a game gives the command's figures."""

import json

import pytest
from playwright.sync_api import expect

from boardmath import Game
from tests.catan.board.test_catanatron import GAMES
from tests.play.games import at_random, experts_record, played_out, saved
from tests.play.test_records import RELEASED
from tests.play.test_review import reviewed
from tests.site import tables
from tests.site.browsing import BUILT, IN_BOTH_BROWSERS, follow
from tests.site.playing import at_rest, kept, review_of, saved_record, visit
from tests.site.tables import shown, tap, tap_at_random

pytestmark = BUILT


def assert_the_same(page, found):
    assert shown(page, "player") == [each["name"] for each in found["players"]]
    assert shown(page, "luck") == pytest.approx([each["luck"] for each in found["players"]], abs=1e-3)
    assert shown(page, "error-rate") == pytest.approx(
        [each["error_rate"] for each in found["players"]], abs=1e-3
    )
    assert shown(page, "number")[:3] == found["costliest"]


def random_record(board):
    return played_out(Game(board, seed=5), at_random(5), most=90).record()


@IN_BOTH_BROWSERS[-1]
@pytest.mark.parametrize(
    "source",
    [
        lambda: random_record("us-classic"),
        lambda: random_record("catan-random"),
        lambda: GAMES["6f16b7d: confirm"]["saved"],
    ],
    ids=["monopoly", "catan", "catanatron"],
)
def test_it_gives_the_commands_figures_and_plays_on_from_a_mistake(built, page, source, tmp_path):
    found = reviewed(source(), tmp_path)
    review_of(page, built, tmp_path / "game.json")
    assert_the_same(page, found)
    page.locator(".mistake button").first.click()
    expect(page.locator(".moment h2").first).to_have_text(f"Before move {found['costliest'][0]}")
    page.locator(".onward .main").click()
    at_rest(page)
    blunder, game = (
        next(each for each in found["decisions"] if each["number"] == found["costliest"][0]),
        Game(kept(page)["record"]),
    )
    assert game.player == blunder["player"]
    game.play(blunder["best_moves"][0])


@pytest.mark.parametrize("name", [name for name, each in RELEASED.items() if "moments" in each["record"]])
def test_a_followed_game_of_format_1_gets_the_commands_figures(built, page, name, tmp_path):
    found = reviewed(RELEASED[name]["record"], tmp_path)
    review_of(page, built, tmp_path / "game.json")
    assert_the_same(page, found)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        (tables.MONOPOLY, [".middle button", ".middle .main", ".pad button"]),
        (tables.CATAN, [".target", ".turn button", ".numbers button"]),
    ],
)
def test_the_game_at_the_table_is_reviewed_and_its_record_suits_the_command(
    built, page, name, kinds, tmp_path
):
    tables.visit(page, built, name)
    tap_at_random(page, 7, 220, *kinds)
    tap(page, "File")
    follow(page, page.get_by_role("link", name="Review this game"))
    page.wait_for_selector("[data-review=done], [role=alert]")
    found = reviewed(saved_record(page), tmp_path)
    assert len(found["decisions"]) > 8
    assert_the_same(page, found)
    page.locator(".onward button").first.click()
    at_rest(page)
    assert set(Game(kept(page)["record"]).players) <= {each["name"] for each in found["players"]}


def test_a_long_review_shows_its_progress_and_can_be_stopped(built, page, tmp_path):
    visit(page, built, "review.html")
    page.set_input_files("input[type=file]", saved(experts_record("catan-random"), tmp_path))
    page.wait_for_function("document.querySelector('progress')?.value > 5")
    tap(page, "Stop")
    page.wait_for_selector("[data-review=stopped]")
    stopped = int(page.get_attribute("progress", "value"))
    assert stopped < int(page.get_attribute("progress", "max")) and "so far" in page.inner_text("main")
    tap(page, "Go on")
    page.wait_for_function(f"document.querySelector('progress').value > {stopped}")


def changed(board, change):
    record = experts_record(board, most=30)
    change(record)
    return json.dumps(record)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lambda: "{", "it isn't JSON"),
        (lambda: "[]", "its type is missing"),
        (lambda: " " * 25_000_001, "over 25 MB"),
        (lambda: changed("us-classic", lambda each: each.update(format_version=2)), "reads up to 1"),
        (lambda: changed("us-classic", lambda each: each["moves"][0].update(total=13)), "move 1: "),
        (lambda: changed("us-classic", lambda each: each["moves"].insert(2, None)), "move 3: "),
        (
            lambda: changed("us-classic", lambda each: each["board"]["squares"][1].update(price=61)),
            "isn't one of this site's",
        ),
        (lambda: changed("us-classic", lambda each: each.update(winner="A")), "moves are missing"),
        (
            lambda: changed(
                "catan-random", lambda each: each["moves"][2].update(each["moves"][0], player="blue")
            ),
            "move 3: ",
        ),
        (lambda: changed("catan-random", lambda each: each["start"].pop("rows")), "start: rows is missing"),
        (lambda: json.dumps(GAMES["41ba0db: its own longest road"]["saved"]), "isn't the usual one"),
    ],
)
def test_a_bad_file_gets_its_cause(built, page, text, words, tmp_path):
    (tmp_path / "odd.json").write_text(text())
    review_of(page, built, tmp_path / "odd.json")
    expect(page.get_by_role("alert")).to_contain_text("odd.json can't be reviewed")
    assert words in page.get_by_role("alert").inner_text()
