"""`CatanBot` puts its close decisions to the judge."""

import pickle
from dataclasses import replace

import numpy as np

from boardmath import CatanBot
from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.advice.second_look import judged_action
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_of
from boardmath.catan.engine.asking import whole_decision
from boardmath.catan.engine.cards import commonest, one, size
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.umpire import SHY_EXPERT, Umpire
from boardmath.play.judge.docket import PLAN
from tests.catan.boards import builtin

NAMES = ["a", "b", "c", "d"]


def decisions(count, phase=phases.AFTER_ROLL):
    for number in range(1, count + 1):
        table = Umpire(dealt_setup(builtin("catan-random"), number, 4), [SHY_EXPERT] * 4)
        if (setup := table.play_until(phase, 20 + number, 21, number)) and len(table.legal()) > 1:
            yield table, setup


def test_it_mostly_keeps_experts_move_but_not_always():
    kept = [
        judged_action(setup, NAMES, SHY_EXPERT, ()) == action_of(setup, NAMES, whole_decision(table))
        for table, setup in decisions(45)
    ]
    assert len(kept) > 20 and 0.5 < np.mean(kept) < 1


def test_it_does_not_see_which_rival_holds_which_cards():
    changed = 0
    for _, setup in decisions(12, phases.MOVING_ROBBER):
        other, me = setup.copy(), int(setup.state["actor"])
        first, second = (other.state["players"][(me + places) % 4] for places in (1, 2))
        if first["hand"] and second["hand"]:
            swap = one(commonest(int(first["hand"]))) - one(commonest(int(second["hand"])))
            first["hand"], second["hand"] = first["hand"] - swap, second["hand"] + swap
            changed += bool(swap)
            for each in setup, other:
                each.state["players"]["hidden"] = each.state["players"]["hand"]
            assert judged_action(other, NAMES, SHY_EXPERT, ()) == judged_action(setup, NAMES, SHY_EXPERT, ())
    assert changed > 3


def test_each_game_deals_the_rivals_the_cards_that_they_hold_between_them():
    setup = next(each for _, each in decisions(9) if size(int(each.state["players"]["hand"].sum())) > 14)
    setup.state["players"]["hidden"] = setup.state["players"]["hand"]
    judge, seen = CatanJudge(setup, 1, player=int(setup.state["actor"])), setup.copy()
    judge.case["hides_hands"] = True
    judge.call(PLAN)
    seen.states[:] = judge.cases["position"]
    seen = replace(seen, **{key: judge.case[key] for key in ("unknown_cards", "unknown_development")})
    table, real, deals = Umpire(seen, pool=judge.case["pool"]), setup.state["players"]["hand"].tolist(), set()
    for number in range(20):
        table.start_from(seen, 1, number)
        hands = table.now["players"]["hand"].tolist()
        assert sum(hands) == sum(real) and [*map(size, hands)] == [*map(size, real)]
        assert table.now["bank"] == setup.state["bank"]
        deals.add(tuple(hands))
    assert len(deals) > 5


def test_a_bot_that_does_not_look_ahead_never_asks_the_judge_even_once_pickled(monkeypatch):
    asked, slices = [], CatanJudge.slices
    monkeypatch.setattr(CatanJudge, "slices", lambda *given: asked.append(1) or slices(*given))
    for looks_ahead in False, True:
        bot = pickle.loads(pickle.dumps(CatanBot(trades=False, looks_ahead=looks_ahead)))
        bot.decide("catan-turn", "white")
        assert bool(asked) == looks_ahead
