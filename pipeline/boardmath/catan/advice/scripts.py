"""The judge's scripts of moves, as a bot's actions and as the table that they leave."""

from collections.abc import Sequence

from boardmath.catan.engine import moves
from boardmath.catan.engine.actions import action_of
from boardmath.catan.engine.moves import kind_of, what_of
from boardmath.catan.engine.setups import Setup, members
from boardmath.catan.engine.state import FIRST_ROADS
from boardmath.catan.engine.umpire import Umpire
from boardmath.catan.judge.reasons import UNMADE
from boardmath.play.steward import Action

Pick = tuple[int, int | None]
"""A settlement's site, and its road's path."""


def _due_now(setup: Setup, script: Sequence[int]) -> Sequence[int]:
    """In the draft, a script goes on to the player's next pick."""
    if setup.state["phase"] > FIRST_ROADS:
        return script
    return script[: 1 if setup.state["phase"] == FIRST_ROADS else 2]


def actions_in(setup: Setup, names: Sequence[str], me: int, script: Sequence[int]) -> list[Action]:
    if kind_of(script[0]) in (moves.DISCARD, moves.MOVE_ROBBER):
        return [action_of(setup, names, script)]
    due = _due_now(setup, script)
    return [action_of(after(setup, me, due[:step]), names, [move]) for step, move in enumerate(due)]


def after(setup: Setup, me: int, script: Sequence[int]) -> Setup:
    table = Umpire(setup)
    for move in _due_now(setup, script):
        if kind_of(move) not in UNMADE:
            table.now["actor"] = me
            table.make(move)
    return table.snapshot()


def picks_in(setup: Setup, seat: int, script: Sequence[int]) -> list[Pick]:
    """Both of a player's picks, with any that are placed already."""
    player, paths = setup.state["players"][seat], setup.island.shape.paths
    sites = sorted(members(player["built"]), key=lambda site: site == setup.state["last_site"])
    sites += [what_of(move) for move in script if kind_of(move) == moves.SETTLEMENT]
    roads = members(player["roads"]) + [what_of(move) for move in script if kind_of(move) == moves.ROAD]
    return [(site, next((road for road in roads if site in paths[road]), None)) for site in sites]
