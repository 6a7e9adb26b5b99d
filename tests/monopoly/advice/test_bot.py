import json
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import numpy as np
import pytest

import boardmath
from boardmath import Bot, InputError
from boardmath.games import CATALOG
from boardmath.monopoly.engine import asking, events
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import opening_state
from tests.monopoly.engine.scorekeeper import Scorekeeper

# One worker compiles the code that answers bots, and the other needn't wait for it.
pytestmark = pytest.mark.xdist_group("bot")

BOT = Bot()
STEPS = {events.BUILD: "build", events.SELL: "sell", events.MORTGAGE: "mortgage", events.LIFT: "lift"}
DEALINGS = {*STEPS, events.SELLS_DOWN_TO}


def position(ann=None, bob=None, **keys):
    players = [
        {"name": "Ann", "cash": 900, "owns": {"Ventnor": 0, "Baltic": 0}} | (ann or {}),
        {"name": "Bob", "cash": 900, "owns": {"Atlantic": 0, "Marvin": 0, "Water Works": 0}} | (bob or {}),
        {"name": "Cy", "cash": 900},
    ]
    return {"board": "us-classic", "players": players} | keys


def give(what, giver="Ann", to="Bob"):
    return {"from": giver, "to": to, "cash" if isinstance(what, int) else "property": what}


def check_trade(bots, score, proposer, log):
    """The trade in the log is the first of the proposer's offers that everyone accepts."""
    now, names = score.position(), score.names

    def is_agreed(offer):
        others = {each[side] for each in offer for side in ("from", "to")} - {names[proposer]}
        return all(bots[names.index(name)].accept(now, name, offer) for name in others)

    agreed = next(filter(is_agreed, bots[proposer].propose(now, names[proposer])))
    terms = list(takewhile(lambda event: event[0] in (events.TRADE_DEED, events.TRADE_CASH), log))
    deeds = {score.name(at): names[me] for kind, me, at, _ in terms if kind == events.TRADE_DEED}
    assert {each["property"]: each["to"] for each in agreed if "property" in each} == deeds
    if len({each[side] for each in agreed for side in ("from", "to")}) == 2:  # else each haggles alone
        paid = sum(each.get("cash", 0) * (1 if each["to"] == names[proposer] else -1) for each in agreed)
        assert paid == sum(cash for _, me, _, cash in terms if me == proposer)


def check_steps(bot, score, me, log):
    """A run of dealings with the bank ends a turn, or meets a debt. Returns which, if it can be told."""
    log = [event for event in log if event[0] != events.SELLS_DOWN_TO]
    run = list(takewhile(lambda event: event[0] in STEPS and event[1] == me, log))
    then, _, _, debt = log[len(run)]
    may_wait = "expert" in repr(bot)  # in a game, it puts some building off until a rival is near
    if then in (events.RENT, events.TAX, events.PRICE):
        question, steps = "raise_cash", bot.raise_cash(score.position(), score.names[me], debt)
    elif then == events.TURN and not may_wait:
        question, steps = "build", bot.build(score.position(), score.names[me])
    else:
        return None
    done = [(STEPS[kind], score.name(at), amount) for kind, _, at, amount in run]
    said = [(step["action"], step["property"], abs(step["cash"])) for step in steps]
    assert said == done
    return question


def compare_with_play(strategies, game):
    board, bots = CATALOG.builtin("us-classic"), [Bot(name) for name in strategies]
    start = replace(opening_state(board, len(bots)), to_move=0)
    log = Simulator(board, strategies, max_rounds=60).replay(start, seed=5, game=game)[0].tolist()
    score, asked, is_plain_turn = Scorekeeper(board, len(bots)), Counter(), True
    for index, (kind, me, subject, amount) in enumerate(log[:-20]):
        # A position can't say that interest has just been paid, or that a house or an estate is at auction.
        if kind in (events.TURN, events.TRADE, events.BANKRUPT, events.WANTS_SO_MANY):
            is_plain_turn = kind == events.TURN
        if kind == events.TURN:
            mover = me
        # What an expert weighs out of turn, and which deals, goes by the round.
        if (
            kind in (events.TRADE, *DEALINGS)
            and "expert" in strategies
            and (kind == events.TRADE or me != mover)
        ):
            asked["out of turn"] += 1
        elif kind == events.CHOSE_TO_BUY:
            assert bots[me].buy(score.position(), score.names[me], score.name(subject)) == bool(amount)
            asked["buy"] += 1
        elif kind == events.BID and is_plain_turn:
            assert (
                bots[me].bid(score.position() | {"to_move": score.names[mover]}, score.names[me], subject)
                == amount
            )
            asked["bid"] += 1
        elif kind == events.CHOSE_TO_LEAVE:
            way = "roll" if not amount else "pay" if log[index + 1][0] == events.FINE else "card"
            assert bots[me].jail(score.position(), score.names[me]) == way
            asked["jail"] += 1
        elif kind == events.TRADE:
            check_trade(bots, score, me, log[index + 1 :])
            asked["trade"] += 1
        elif kind in DEALINGS and log[index - 1][0] not in DEALINGS and is_plain_turn:
            asked[check_steps(bots[me], score, me, log[index:])] += 1
        score.follow(kind, me, subject, amount)
    return asked


@pytest.mark.parametrize(
    "strategies", [["frontier", "growth", "npv", "trading"], ["no-trade", "expert", "expert"]], ids="+".join
)
def test_it_decides_as_the_engine_did_in_play(strategies):
    asked = sum((compare_with_play(strategies, game) for game in range(3)), Counter())
    assert asked.keys() >= {"buy", "bid", "jail", "build", "raise_cash"}
    assert "expert" in strategies or asked["trade"]


def test_a_file_a_name_and_a_dict_are_the_same_position(tmp_path):
    named = CATALOG.builtin("split-orange")
    values = named.model_dump(mode="json", include={"type", "players"}, exclude_none=True)
    values |= {"board": "us-classic", "format_version": 1}
    (tmp_path / "now.json").write_text(json.dumps(values))
    bot = Bot("frontier")
    offers = bot.propose("split-orange", "B")
    assert offers == bot.propose(tmp_path / "now.json", "b") == bot.propose(values, "B") != []
    assert json.loads(json.dumps(offers)) == offers
    assert BOT.build(values | {"trades": [{"name": "first", "transfers": offers[0]}]}, "B")


def test_it_is_an_expert_by_default():
    assert repr(BOT) == "<Bot: expert>"


def test_numpy_numbers_are_taken():
    given = position({"cash": np.int64(300), "at": np.int8(39), "owns": {"Baltic": np.int8(0)}})
    plain = position({"cash": 300, "at": 39, "owns": {"Baltic": 0}})
    assert BOT.bid(given, "Ann", np.int64(39)) == BOT.bid(plain, "Ann", "Boardwalk") > 0


def test_it_will_not_complete_a_rivals_yellows_at_list_price():
    swap = [give("Ventnor"), give("Water Works", "Bob", "Ann"), give(110, "Bob", "Ann")]
    assert not BOT.accept(position(), "Ann", swap)
    assert BOT.accept(position(), "Bob", swap)


def test_parameters_reach_the_strategy():
    gift = [give(50, "Bob", "Ann")]
    assert Bot("frontier", margin=0).accept(position(), "Ann", gift)
    assert not Bot("frontier", margin=5).accept(position(), "Ann", gift)
    prisoner = position({"in_jail": True})
    assert [Bot(jail=policy).jail(prisoner, "Ann") for policy in ("leave", "stay")] == ["pay", "roll"]


def test_it_never_spends_what_it_cannot_raise():
    broke = position({"cash": 10, "owns": {}, "in_jail": True})
    assert not BOT.buy(broke, "Ann", "Boardwalk")
    assert BOT.bid(broke, "Ann", "Boardwalk") <= 10
    assert BOT.jail(broke, "Ann") == "roll"
    assert BOT.raise_cash(broke, "Ann", 10) == []
    assert BOT.raise_cash(broke, "Ann", 11) is None


def test_hotels_are_sold_whole_when_the_bank_has_no_houses():
    full = dict.fromkeys(["Oriental", "Vermont", "Connecticut", "St. Charles", "States", "Virginia"], 4)
    hotels = {"cash": 0, "owns": {"Park Place": "hotel", "Boardwalk": "hotel"}}
    steps = BOT.raise_cash(position(hotels, {"owns": full | {"Baltic": 4, "Mediterranean": 4}}), "Ann", 50)
    assert [(step["action"], step["cash"], step["houses"]) for step in steps] == [("sell", 500, 0)] * 2


@pytest.mark.parametrize("strategy", ["frontier", "expert"])
@pytest.mark.parametrize(
    "ann",
    [
        {"owns": {"Park Place": 3, "Boardwalk": 0}},
        {"owns": {"Park Place": 2, "Boardwalk": 0}, "mortgaged": ["Boardwalk"]},
        {"owns": {"Park Place": 2, "Boardwalk": 1}, "mortgaged": ["Boardwalk"]},
        {"owns": {"Ventnor": 2, "Baltic": 0}},
        {"owns": {"Park Place": 1, "Boardwalk": 1}, "jail_cards": 3},
        {"owns": {"Park Place": 1, "Boardwalk": 1}, "cash": -120},
    ],
    ids=["uneven", "beside a mortgage", "on a mortgage", "stray houses", "three cards", "overdrawn"],
)
def test_it_takes_what_other_engines_produce(strategy, ann):
    bot, now = Bot(strategy), position({"in_jail": True} | ann)
    cash = now["players"][0]["cash"]
    assert 0 < boardmath.win_chances(now)["Ann"] < 1
    assert bot.jail(now, "Ann") in ("roll", "pay", "card") and bot.bid(now, "Bob", "Kentucky") > 0
    assert max(0, cash) + sum(step["cash"] for step in bot.build(now, "Ann")) >= 0
    assert cash + sum(step["cash"] for step in bot.raise_cash(now, "Ann", cash + 125)) >= cash + 125
    assert bot.accept(now, "Ann", [give(600, "Bob", "Ann")])
    offers = bot.propose(now, "Bob")
    if ann["owns"].get("Ventnor"):
        assert "Ventnor" not in str(offers)
    else:
        assert all(bot.accept(now, "Bob", offer) for offer in offers[:1])


def test_uneven_houses_are_evened_out_first():
    uneven = position({"owns": {"Park Place": 3, "Boardwalk": 0}, "cash": 700})
    assert {step["property"] for step in BOT.build(uneven, "Ann")} == {"Boardwalk"}
    assert {step["property"] for step in BOT.raise_cash(uneven, "Ann", 850)} == {"Park Place"}


def test_win_chances_reads_a_board_again_once_it_is_edited(tmp_path):
    board = tmp_path / "mine.yaml"
    now = position({"owns": {"Park Place": 2, "Boardwalk": 2}}, board=str(board))
    board.write_text("type: monopoly-board\nextends: us-classic\n")
    before = boardmath.win_chances(now)
    assert list(before) == ["Ann", "Bob", "Cy"] and sum(before.values()) == pytest.approx(1)
    assert before == boardmath.win_chances(now | {"board": "us-classic"})
    board.write_text("type: monopoly-board\nextends: us-classic\nrules: {salary: 400}\n")
    assert boardmath.win_chances(now) != before


def test_a_board_is_solved_once(monkeypatch):
    solved, new_record = [], asking.new_record
    monkeypatch.setattr(asking, "new_record", lambda *both: solved.append(both) or new_record(*both))
    bot = Bot()
    for given, player in [(position(), "Ann"), ("split-orange", "A"), (position({"cash": 5}), "Bob")]:
        bot.build(given, player)
    assert len(solved) == 1


def test_a_bot_can_be_pickled_and_shared_among_threads():
    bot = pickle.loads(pickle.dumps(Bot("growth", reserve=300)))
    assert repr(bot) == "<Bot: growth (reserve=300)>"
    positions = [position({"cash": cash}) for cash in range(0, 800, 20)]
    with ThreadPoolExecutor(4) as pool:
        bids = list(pool.map(lambda each: bot.bid(each, "Ann", "Boardwalk"), positions))
    assert bids == [bot.bid(each, "Ann", "Boardwalk") for each in positions]
    assert len(set(bids)) > 10


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Bot("fronteir"), "did you mean 'frontier'"),
        (lambda: Bot(margn=1), "did you mean 'margin'"),
        (lambda: Bot(margin=-1), "margin: .*at least 0"),
        (lambda: BOT.build(None, "Ann"), "a position is a file"),
        (lambda: BOT.build("no-such-position", "Ann"), "no such file"),
        (lambda: BOT.build("us-classic", "Ann"), "not monopoly-position"),
        (lambda: BOT.build({}, "Ann"), "'board' is missing"),
        (lambda: BOT.build(position(board="split-orange"), "Ann"), "not monopoly-board"),
        (lambda: BOT.build(position(board=3), "Ann"), "board: expected a board's name"),
        (lambda: BOT.build(position(format_version=99), "Ann"), "format_version"),
        (lambda: BOT.build(position(extends="split-orange"), "Ann"), "only a file can extend"),
        (lambda: BOT.build(position({"cash": "lots"}), "Ann"), r"players\[0\].cash"),
        (lambda: BOT.build(position({"owns": {"Marvin": 0}}), "Ann"), "Marvin Gardens is owned twice"),
        (lambda: boardmath.win_chances(position({"owns": {"Baltic": 6}})), "Baltic"),
        (lambda: BOT.build(position(), "Anne"), "no player 'Anne'"),
        (lambda: BOT.build(position(), None), "player: expected text"),
        (lambda: BOT.buy(position(), "Ann", "Marvin"), "isn't for sale: Bob owns it"),
        (lambda: BOT.buy(position(), "Ann", "Mayfair"), "no deed 'Mayfair'"),
        (lambda: BOT.bid(position(), "Ann", 0), "no deed at position 0"),
        (lambda: BOT.jail(position(), "Ann"), "Ann isn't in jail"),
        (lambda: BOT.raise_cash(position(), "Ann", -5), "amount: "),
        (lambda: BOT.accept(position(), "Ann", []), "transfers: "),
        (lambda: BOT.accept(position(), "Ann", [give("Marvin")]), "Ann doesn't own Marvin Gardens"),
        (lambda: BOT.accept(position(), "Ann", [give(901)]), "has only 900"),
        (lambda: BOT.accept(position(), "Cy", [give(1)]), "Cy has no part"),
        (lambda: Bot("growth", extends=1), "unknown key 'extends'; the keys here are .* and keenness$"),
    ],
)
def test_what_is_impossible_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_importing_the_package_does_not_load_the_engine():
    code = "import sys, boardmath; sys.exit('numba' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(boardmath.__file__).parents[1]).returncode == 0
    )
