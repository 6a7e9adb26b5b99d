"""A bot's close decisions, put to the judge at a small effort."""

from collections.abc import Sequence
from dataclasses import replace

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.advice.scripts import actions_in
from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.board.shape import Cell
from boardmath.catan.engine.actions import Action
from boardmath.catan.engine.cards import size
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.state import FIRST_ROADS
from boardmath.catan.judge.case import MOVES

EFFORT, DRAFT_EFFORT = 25.0, 400.0
WIDEST_GAP = 0.2
"""In log odds, which is 5 points in an even game. A move that seems further behind seldom proves best."""


def judged_action(
    setup: Setup, names: Sequence[str], strategy: Strategy, barred: Sequence[Cell]
) -> Action | None:
    me, cells = int(setup.state["actor"]), setup.island.shape.cells
    seen, pool = face_down(setup, me)
    effort = DRAFT_EFFORT if setup.state["phase"] <= FIRST_ROADS else EFFORT
    judge = CatanJudge(seen, effort, strategy=strategy, player=me)
    judge.case["pool"], judge.case["widest_gap"] = pool, WIDEST_GAP
    judge.case["barred_hexes"] = sum(1 << cells.index(each) for each in barred)
    # Taking the game to be open saves playing it out for the chances, which would only settle ties.
    judge.docket["chances"]["by_way"][0]["value"] = 0.5
    for _ in judge.slices(MOVES, me):
        pass
    found = judge.decision(me).moves
    return actions_in(setup, names, me, found[0].script)[0] if found else None


def face_down(setup: Setup, me: int) -> tuple[Setup, int]:
    """With the rivals' cards only counted. Also gives the resource cards that they hold between them."""
    setup, pool, hands, cards = setup.copy(), 0, [0] * MAX_SEATS, [0] * MAX_SEATS
    for seat, rival in enumerate(setup.state["players"][: setup.seats]):
        if seat != me:
            hands[seat], cards[seat] = size(int(rival["hand"])), size(int(rival["cards"]))
            pool += int(rival["hand"])
            setup.state["deck"] += rival["cards"]
            rival["hand"] = rival["hidden"] = rival["cards"] = rival["fresh"] = 0
    setup.state["bank"] += pool
    return replace(setup, unknown_cards=tuple(hands), unknown_development=tuple(cards)), pool
