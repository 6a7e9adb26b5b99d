"""A bot's close decisions, put to the judge at a small effort."""

from collections.abc import Sequence

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.advice.scripts import actions_in
from boardmath.catan.board.shape import Cell
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.state import FIRST_ROADS
from boardmath.catan.judge.case import MOVES
from boardmath.play.steward import Action

EFFORT, DRAFT_EFFORT = 25.0, 400.0
WIDEST_GAP = 0.2
"""In log odds, which is 5 points in an even game. A move that seems further behind seldom proves best."""


def judged_action(
    setup: Setup, names: Sequence[str], strategy: Strategy, barred: Sequence[Cell]
) -> Action | None:
    me, cells = int(setup.state["actor"]), setup.island.shape.cells
    effort = DRAFT_EFFORT if setup.state["phase"] <= FIRST_ROADS else EFFORT
    judge = CatanJudge(setup, effort, strategy=strategy, player=me)
    judge.case["hides_hands"], judge.case["widest_gap"] = True, WIDEST_GAP
    judge.case["barred_hexes"] = sum(1 << cells.index(each) for each in barred)
    # Taking the game to be open saves playing it out for the chances, which would only settle ties.
    judge.docket["chances"]["by_way"][0]["value"] = 0.5
    for _ in judge.slices(MOVES, me):
        pass
    found = judge.decision(me).moves
    return actions_in(setup, names, me, found[0].script)[0] if found else None
