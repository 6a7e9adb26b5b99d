"""Playing against the computer, and the puzzles."""

import json
from itertools import pairwise

import duckdb
import pytest
from playwright.sync_api import expect

from boardmath import Game
from tests.play.games import experts_record, played_out, short_of_houses, until
from tests.site.browsing import BUILT, IN_BOTH_BROWSERS, serious_faults
from tests.site.playing import at_rest, begin, coach, kept, play, resume, visit
from tests.site.tables import shown, tap

pytestmark = BUILT
GAMES = ["Monopoly", "Catan"]


def in_both_browsers(test):
    return IN_BOTH_BROWSERS[-1](test)


def as_shown(game):
    """What the page should say of each player, by the Python engine."""
    players = game.position()["players"]
    if isinstance(players, list):
        cash = {each["name"]: f"${each['cash']:,}" for each in players}
        return ["bankrupt" if game.winner else cash.get(name, "bankrupt") for name in game.players]
    return [f", {sum(each['hand'].values())} card" for each in players.values()]


def agrees(page, game):
    said = page.locator(".standings .means").all_inner_texts()
    return all(own in words or words == "won" for own, words in zip(as_shown(game), said, strict=True))


@in_both_browsers
@pytest.mark.parametrize("game", GAMES)
def test_a_game_of_random_taps_is_one_that_python_replays(built, page, game):
    begin(page, built, game, strength="beginner")
    tap(page, "Menu")
    page.get_by_label("The tutor speaks up").select_option(index=0)
    tap(page, "Game")
    for moves in 60, 250, 600:
        play(page, moves, seed=moves)
        tap(page, "Game")
        saved = kept(page)
        again = Game(saved["record"], seed=saved["seed"])
        assert again.record()["moves"] == saved["record"]["moves"] and agrees(page, again)
        assert again.player in (None, again.players[saved["me"]])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_faults(page) == []


@pytest.mark.parametrize("game", GAMES)
def test_hints_play_a_whole_game_that_ends_in_its_review(built, page, game):
    begin(page, built, game, rivals=1, strength="beginner")
    play(page, 5000, by_hints=True)
    record = kept(page)["record"]
    assert Game(record).winner == record["winner"] is not None
    tap(page, "See the review")
    page.wait_for_selector("[data-review=done]")
    rates = dict(zip(shown(page, "player"), shown(page, "error-rate"), strict=True))
    assert min(rates, key=rates.get) in ("Dog", "red")
    assert serious_faults(page) == []
    page.get_by_label("The moment of the game").fill("5")
    number = int(page.inner_text(".moment h2").split()[2])
    page.locator(".onward button").first.click()
    at_rest(page)
    assert kept(page)["record"]["moves"][: number - 1] == record["moves"][: number - 1]
    tap(page, "Menu", "Back to the game before")
    at_rest(page)
    assert kept(page)["record"] == record


@in_both_browsers
@pytest.mark.parametrize("game", GAMES)
def test_it_resumes_after_a_reload_and_takes_moves_back(built, page, game):
    begin(page, built, game)
    play(page, 40, by_hints=True)
    before, text = kept(page), page.inner_text(".sitting")
    page.reload()
    at_rest(page)
    assert (kept(page), page.inner_text(".sitting")) == (before, text)
    play(page, len(before["record"]["moves"]) + 1, by_hints=True)
    after = kept(page)
    tap(page, "Take back")
    at_rest(page)
    assert kept(page) == before
    play(page, len(before["record"]["moves"]) + 1, by_hints=True)
    assert kept(page) == after


@pytest.mark.parametrize("board", ["us-classic", "catan-random"])
def test_a_record_replays_to_the_same_position(built, page, board):
    for most in 25, 170, None:
        game = Game(experts_record(board, most=most))
        resume(page, built, game.record(), game.players.index(game.player or game.winner))
        assert agrees(page, game) and kept(page)["record"]["moves"] == game.record()["moves"]


def test_the_tutor_speaks_before_a_costly_move_and_can_be_overruled(built, page):
    game = Game("catan-beginner", ["red", "blue", "white"])
    resume(page, built, game.record(), 0)
    corner = page.get_by_role("button", name="Corner N of row 1, hex 2")
    tap(page, "Hint")
    expect(coach(page)).to_contain_text("Hint: build a settlement on")
    hinted = coach(page).locator("strong").inner_text().removeprefix("Hint: ")
    tap(page, "Close")
    corner.click()
    expect(coach(page)).to_contain_text("Are you sure? To build a settlement on")
    expect(coach(page)).to_contain_text(f"It is better to {hinted}")
    assert kept(page)["record"]["moves"] == []
    tap(page, "Play mine")
    expect(page.locator(".prompt")).to_contain_text("Tap a side")
    assert kept(page)["record"]["moves"][0]["hex"] == [1, 2]


def test_a_hint_covers_neither_the_hand_nor_the_island_on_a_small_phone(built, page):
    page.set_viewport_size({"width": 375, "height": 667})
    begin(page, built, "Catan")
    play(page, 45, by_hints=True)
    tap(page, "Hint")
    at_rest(page)
    boxes = [each.bounding_box() for each in (page.locator("svg.island"), page.locator(".turn"), coach(page))]
    assert all(upper["y"] + upper["height"] <= lower["y"] + 1 for upper, lower in pairwise(boxes))
    assert boxes[-1]["y"] + boxes[-1]["height"] <= 667


def test_monopolys_trades_go_both_ways(built, page):
    game = until(Game("split-orange", seed=3), "trade")
    me = game.players.index(game.player)
    resume(page, built, game.record(), me, tutor=0)
    expect(page.locator(".terms")).to_contain_text("You get")
    tap(page, "Decline")
    at_rest(page)
    assert "declines" in page.inner_text(".story")

    game = Game("split-orange", seed=3)
    while not game.question.get("may_offer"):
        game.play(game.hint())
    resume(page, built, game.record(), game.players.index(game.player), tutor=0)
    tap(page, "Make an offer")
    page.locator(".sides fieldset").first.locator("[type=checkbox]").first.check()
    tap(page, "Make the offer")
    at_rest(page)
    assert [each["action"] for each in kept(page)["record"]["moves"][-2:]] == ["offer", "accept"]


def test_catans_page_tells_nothing_that_is_hidden(built, page):
    record = experts_record("catan-random")
    place = next(at for at, move in enumerate(record["moves"]) if move.get("card") and at > 40)
    game = Game(record | {"moves": record["moves"][: place + 1], "winner": None})
    buyer = record["moves"][place]["player"]
    other = next(name for name in game.players if name != buyer)
    resume(page, built, game.record(), game.players.index(other), marks=[place])
    assert f"{buyer} buys a development card." in page.inner_text(".story")
    row = page.locator(".holdings p", has_text=buyer).first.inner_text()
    assert "victory point" not in row and "knight card" not in row
    tap(page, "Review")
    assert "shows everyone's cards" in page.inner_text("main") and not page.locator(".holdings").count()
    tap(page, "Review it all the same")
    page.wait_for_selector(".report .holdings")


def test_a_hint_is_played_whole_though_rivals_are_asked_to_claim(built, page):
    game = short_of_houses()
    resume(page, built, game.record(), 0, strength=0)
    tap(page, "Hint")
    tap(page, "Do that")
    at_rest(page)
    moves = [(each["player"], each["action"]) for each in kept(page)["record"]["moves"]]
    assert moves.count(("A", "build")) > 3 and len(moves) > moves.count(("A", "build"))


def test_one_no_lasts_for_all_of_a_rivals_building(built, page):
    resume(page, built, short_of_houses().record(), 1)
    expect(page.locator(".prompt")).to_contain_text("houses left, and A is buying")
    tap(page, "No")
    at_rest(page)
    assert [each["action"] for each in kept(page)["record"]["moves"]].count("pass") > 3
    assert "is buying" not in page.inner_text(".prompt")


def test_a_game_that_is_taken_up_midway_tells_whole_turns(built, page):
    moves = (record := experts_record("us-classic"))["moves"]
    actions = [each["action"] for each in moves]
    count = next(at for at in range(8, len(moves)) if set(actions[at - 8 : at]) <= {"build", "mortgage"})
    game = Game(record | {"moves": moves[:count], "winner": None})
    resume(page, built, game.record(), game.players.index(game.player), takenUpAt=count)
    assert "throws" in page.locator(".story p").first.inner_text()


def test_a_players_name_stays_text(built, page):
    game = played_out(Game("us-classic", ["<img src=x onerror=alert(1)>", "{money}"]), most=9)
    resume(page, built, game.record(), 1)
    assert "<img src=x" in page.inner_text(".story") and page.locator("main img").count() == 0


def test_a_saved_game_that_is_damaged_is_named_and_kept(built, page):
    record = experts_record("us-classic", most=20)
    record["moves"][3] = {"player": "A", "action": "sell", "property": "Boardwalk"}
    visit(page, built, "play.html")
    text = json.dumps(
        {"format": 1, "record": record, "me": 0, "strength": 0, "seed": 1, "marks": [0]},
        separators=(",", ":"),
    )
    page.evaluate("text => localStorage.setItem('boardmath-play', text)", text)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("move 4: ")
    assert kept(page)["record"] == record


@pytest.mark.parametrize("game", ["monopoly", "catan"])
def test_every_puzzle_is_posed_and_explained(built, page, game):
    with duckdb.connect(built.database, read_only=True) as connection:
        rows = connection.sql(
            f"SELECT tournament, puzzle, player, why FROM {game}.puzzles ORDER BY ALL"
        ).fetchall()
    assert rows
    visit(page, built, "practice.html", f"{game}={rows[0][0]}-1")
    for place, (_, _, player, why) in enumerate(rows):
        expect(page.get_by_label("Puzzle")).to_have_value(str(place))
        expect(page.locator(".standings .own")).to_contain_text(player)
        tap(page, "Show me")
        expect(coach(page)).to_contain_text(why)
        tap(page, "Next puzzle")


def test_a_puzzle_tells_the_right_answer_from_the_wrong(built, page):
    with duckdb.connect(built.database, read_only=True) as connection:
        sql = (
            "SELECT tournament || '-' || puzzle, best FROM monopoly.puzzles WHERE kind = 'answers to offers'"
        )
        name, best = connection.sql(sql).fetchall()[0]
    visit(page, built, "practice.html", f"monopoly={name}")
    for answer in "Accept", "Decline":
        tap(page, answer)
        expect(page.locator("[data-right]")).to_have_attribute(
            "data-right", str(best.startswith(answer.lower())).lower()
        )
        assert serious_faults(page) == []
        tap(page, "Try again")
