"""The analysis board, against the Python that it mirrors."""

import json
import re
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from boardmath.core.bundled import CONFIGS
from boardmath.core.compiled import compiled
from boardmath.games import CATALOG
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.rules.opening import set_out
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, PlayerState, jail_card_decks
from boardmath.monopoly.engine.state_record import write_start
from boardmath.monopoly.evaluator.estimates import Evaluator
from boardmath.monopoly.strategies.expert.jail import gain_by_leaving
from boardmath.monopoly.studies.mid_game import drawn
from tests.monopoly.engine.boards import builtin, classic
from tests.monopoly.engine.plain_engine import PlainEngine
from tests.monopoly.strategies.test_build_plans import shortages
from tests.site.browsing import BUILT, saved_by

pytestmark = BUILT

VENTNOR = CONFIGS / "monopoly" / "ventnor-for-water-works.yaml"
A_TENTH_OF_A_POINT = 0.001


def seeded(board, count):
    """At tables of every size, with nobody bankrupt."""
    tables = [Simulator(board, [each] * size) for each in ("growth", "no-trade") for size in (4, 2, 8)]
    states = (drawn(tables[number % len(tables)], 14, number, range(3, 45)) for number in range(count))
    return [each for each in states if each and not any(player.bankrupt for player in each.players)]


def address(board, state, view="deeds", me=0):
    levels = ["m" if at in state.mortgaged else count for at, count in enumerate(state.buildings)]
    deeds = ("--" if state.owners[at] is None else f"{state.owners[at]}{levels[at]}" for at in board.deeds())
    players = [
        ("player", f"{p.cash},{p.at},{'' if p.jail_tries is None else p.jail_tries},{len(p.jail_cards)},P{n}")
        for n, p in enumerate(state.players)
    ]
    turn = "" if state.to_move is None else state.to_move
    return urlencode(
        [
            ("board", board.name),
            *players,
            ("deeds", "".join(deeds)),
            ("turn", turn),
            ("view", view),
            ("trade", me),
        ]
    )


def visit(page, built, settings=""):
    page.goto(f"{(built.site / 'analysis.html').as_uri()}#{settings}")
    page.wait_for_selector(".standings")
    page.evaluate("new Promise(resolve => setTimeout(resolve))")


def chances(page):
    return page.eval_on_selector_all("[data-chance]", "all => all.map(each => Number(each.dataset.chance))")


def tap(page, name):
    page.get_by_role("button", name=re.compile(f"^{re.escape(name)}( |$)")).first.click()


def test_a_game_that_is_tapped_in_has_pythons_chances_and_is_shared_by_its_address(built, page):
    board = classic()
    state = next(
        each
        for each in seeded(board, 60)
        if len(each.players) == 4 and any(each.buildings) and each.mortgaged
    )
    visit(page, built)
    names = ["Dog", "Hat", "Car", "Boot"]
    for me, name in enumerate(names):
        tap(page, name)
        page.get_by_label(f"{name}'s cash").fill(str(state.players[me].cash))
        for at in state.deeds_of(me):
            tap(page, board.squares[at].name)
    for at in sorted(board.deeds(), key=lambda each: -state.buildings[each]):
        if state.buildings[at] or at in state.mortgaged:
            words = (
                "mortgaged"
                if at in state.mortgaged
                else "a hotel"
                if state.buildings[at] == 5
                else f"{state.buildings[at]} house"
            )
            page.get_by_label(f"State of {board.squares[at].name}").select_option(
                label=words + "s" * (1 < state.buildings[at] < 5)
            )
    tap(page, "Players")
    for name, player in zip(names, state.players, strict=True):
        seat = page.get_by_role("group", name=name, exact=True)
        places = [at for at in range(40) if at != 30]
        places[11:11] = [40, 41, 42]
        seat.get_by_label("Place").select_option(
            index=places.index(player.at if player.jail_tries is None else 40 + player.jail_tries)
        )
        seat.get_by_label("Jail cards").select_option(index=len(player.jail_cards))
    page.get_by_label("Next to throw").select_option(index=state.to_move)
    assert "Go To Jail" not in page.inner_text("main")
    tapped = chances(page)
    assert tapped == pytest.approx(Evaluator(board).chances(state), abs=A_TENTH_OF_A_POINT)

    shared = page.url
    page.goto((built.site / "index.html").as_uri())
    for arrive in (page.go_back, page.reload, lambda: (page.goto("about:blank"), page.goto(shared))):
        arrive()
        page.wait_for_selector(".seat")
        assert chances(page) == tapped


@compiled
def first_players_gain(games):
    game, number = games[0], 0
    set_out(game, number, number)
    game.mover = number
    return gain_by_leaving(game, number)


def experts_gain_by_leaving(evaluator, state):
    write_start(evaluator._record[0], state)
    return first_players_gain(evaluator._record)


@pytest.mark.parametrize("name", ["us-classic", "made-up-village", "made-up-metropolis"])
def test_chances_and_the_choice_in_jail_are_pythons(built, page, name):
    board = builtin(name)
    judge, states = Evaluator(board), seeded(board, 18)
    assert len(states) > 6
    for number, state in enumerate(states):
        cards = tuple(jail_card_decks(board)[: number % 2])
        prisoner = PlayerState(state.players[0].cash + 50, board.jail, number % board.rules.jail_turns, cards)
        players = (prisoner, *(replace(each, jail_cards=()) for each in state.players[1:]))
        state = replace(state, players=players, to_move=None if number % 3 else state.to_move)
        visit(page, built, address(board, state, "advice"))
        assert chances(page) == pytest.approx(judge.chances(state), abs=A_TENTH_OF_A_POINT / 10)
        gain = float(page.get_attribute("[data-gain]", "data-gain"))
        assert gain == pytest.approx(experts_gain_by_leaving(judge, replace(state, to_move=0)), abs=1e-4)


def test_its_build_plans_are_legal_in_the_order_given(built, page):
    board, planned = classic(), 0
    for state in shortages(25, seed=3):
        state = replace(state, players=(state.players[0], PlayerState(3000)))
        visit(page, built, address(board, state, "advice"))
        if not page.locator(".plan").count():
            continue
        levels = [int(each) for each in page.get_attribute(".plan", "data-levels").split(",")]
        plain = PlainEngine(board, state, False, 1, 0, np.zeros(0))
        plain.mover, plain.taken_over = 0, {}
        for group in page.eval_on_selector_all(".plan li", "all => all.map(each => each.dataset.group)"):
            streets = board.groups()[group]
            steps = [
                (events.LIFT, 0, at, board.deeds()[at].price // 2 + (board.deeds()[at].price + 19) // 20)
                for at in streets
                if at in state.mortgaged
            ]
            for height in range(1, 6):
                steps += [
                    (events.BUILD, 0, at, board.streets()[at].house_cost)
                    for at in streets
                    if state.buildings[at] < height <= levels[at]
                ]
            for step in steps:
                plain.log.append(step)
                plain.manage(0)
        assert [plain.houses[at] for at in board.streets()] == [max(0, levels[at]) for at in board.streets()]
        assert plain.cash[0] == state.players[0].cash - int(page.get_attribute(".plan", "data-cost")) >= 0
        planned += 1
    assert planned > 10


def test_a_file_goes_in_and_comes_out_with_its_trade_judged_as_python_does(built, page, tmp_path):
    visit(page, built)
    page.set_input_files("input[type=file]", VENTNOR)
    expect(page.locator(".outcome")).to_contain_text("Hat should accept")
    game = CATALOG.load(VENTNOR)
    after = Evaluator(game.board).chances(game.after(game.trades[0].transfers).state())
    shown = page.locator(".outcome td:nth-child(3)").all_inner_texts()
    assert [float(each[:-1]) / 100 for each in shown] == pytest.approx(after, abs=A_TENTH_OF_A_POINT)

    file = saved_by(page, page.get_by_role("button", name="Save as a file"), tmp_path)
    again = CATALOG.load(file)
    assert again.state() == game.state()
    assert again.deal(again.trades[0].transfers) == game.deal(game.trades[0].transfers)
    assert chances(page) == pytest.approx(
        Evaluator(game.board).chances(again.state()), abs=A_TENTH_OF_A_POINT
    )

    before = chances(page)
    tap(page, "Advice")
    tap(page, "Look at it")
    tap(page, "Make the trade")
    assert sum(now > then for now, then in zip(chances(page), before, strict=True)) >= 2
    tap(page, "Undo")
    assert chances(page) == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"owns": {"Ventnor": 2}}, "Ventnor Avenue has buildings, but is in no full color group"),
        ({"owns": ["Penn"]}, "fits Pennsylvania Railroad and Pennsylvania Avenue"),
        ({"cash": "lots"}, "Ann's cash must be a whole number"),
        ({"own": []}, "the unknown key “own”"),
        ({"name": "Zoë"}, "it isn't UTF-8 text"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_the_game_stays(built, page, change, words):
    visit(page, built)
    tap(page, "Boardwalk")
    before = chances(page)
    players = [{"name": "Ann", "cash": 5} | change, {"name": "Bob", "cash": 5}]
    text = json.dumps(
        {"type": "monopoly-position", "board": "us-classic", "players": players}, ensure_ascii=False
    )
    page.set_input_files(
        "input[type=file]", {"name": "ours.yaml", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    )
    expect(page.get_by_role("status")).to_contain_text(re.compile(f"^ours.yaml can't be opened: .*{words}"))
    assert chances(page) == before


def test_an_impossible_address_is_explained(built, page):
    state = GameState((PlayerState(5),) * 2, (0,) * 40, (0, 3, *(0,) * 38))
    visit(page, built, address(classic(), state))
    expect(page.get_by_role("status")).to_contain_text("brown is built unevenly")


def test_no_taps_lead_to_a_position_that_python_refuses(built, page, tmp_path):
    visit(page, built)
    for seed in range(1, 4):
        page.evaluate(
            """seed => {
                const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
                for (let left = 120; left; left--) {
                    const kinds =
                        [".bar button", ".view button", ".view select", ".view select", ".view .tick input"];
                    const controls = document.querySelectorAll(`:is(${kinds[pick(kinds.length)]}):enabled`);
                    const control = controls[pick(controls.length)];
                    if (!control?.options) control?.click();
                    else {
                        const options = [...control.options].filter((each) => !each.disabled);
                        control.value = options[pick(options.length)].value;
                        control.dispatchEvent(new Event("change"));
                    }
                    if (left % 8 == 0) document.querySelector(".views button").click();
                }
            }""",
            seed,
        )
        game = CATALOG.load(saved_by(page, page.get_by_role("button", name="Save as a file"), tmp_path))
        game.state().check(game.board)
        assert chances(page) == pytest.approx(
            Evaluator(game.board).chances(game.state()), abs=A_TENTH_OF_A_POINT
        )


def test_it_works_by_keyboard_and_the_focus_stays_put(built, page):
    visit(page, built)
    page.get_by_label("Dog's cash").focus()
    for key in ("Control+a", "7", "5", "Tab", "Enter", "Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert "player=75,0,,0,Dog" in page.url and "deeds=0302--" in page.url
