"""Moves in the words and places of a config."""

from collections.abc import Sequence
from typing import Any

from boardmath.catan.board.hands import by_name
from boardmath.catan.board.island import Island
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import count, one, unpacked
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, what_of
from boardmath.catan.engine.setups import Setup

Action = dict[str, Any]

_PLAIN = {
    moves.ROLL: "roll",
    moves.END_TURN: "end turn",
    moves.BUY_CARD: "buy card",
    moves.PLAY_KNIGHT: "play knight",
    moves.PLAY_ROAD_BUILDING: "play road building",
    moves.ACCEPT: "accept",
    moves.DECLINE: "decline",
}


def named(cards: int) -> dict[str, int]:
    return by_name(unpacked(cards))


def site_named(island: Island, site: int) -> Action:
    cell, corner = island.shape.address(site)
    return {"hex": list(cell), "corner": corner}


def path_named(island: Island, path: int) -> Action:
    cell, side = island.shape.path_address(island.shape.paths[path])
    return {"hex": list(cell), "side": side}


def action_of(setup: Setup, names: Sequence[str], plan: Sequence[int]) -> Action:
    """The first of some moves from this state. A robbery or a discard takes in all of them."""
    move, island, me = plan[0], setup.island, int(setup.state["actor"])
    kind, what = kind_of(move), what_of(move)
    if kind in _PLAIN:
        return {"action": _PLAIN[kind]}
    if kind == moves.ROAD:
        return {"action": "build road"} | path_named(island, what)
    if kind == moves.SETTLEMENT:
        return {"action": "build settlement"} | site_named(island, what)
    if kind == moves.CITY:
        return {"action": "build city"} | site_named(island, what)
    if kind == moves.BANK_TRADE:
        given = count(int(setup.state["players"][me]["rates"]), what) * one(what)
        return {"action": "trade with bank", "give": named(given), "get": named(one(more_of(move)))}
    if kind == moves.DISCARD:
        return {"action": "discard", "cards": named(sum(one(what_of(each)) for each in plan))}
    if kind == moves.MOVE_ROBBER:
        victim = names[what_of(plan[1])] if len(plan) > 1 else None
        return {"action": "move robber", "hex": list(island.shape.cells[what]), "steal_from": victim}
    if kind == moves.PLAY_MONOPOLY:
        return {"action": "play monopoly", "resource": RESOURCES[what]}
    if kind == moves.PLAY_YEAR_OF_PLENTY:
        return {"action": "play year of plenty", "cards": named(more_of(move))}
    if kind == moves.STEAL:
        return {"action": "steal", "steal_from": names[what]}
    there = {"from": names[me], "to": names[what], "cards": named(given_in(move))}
    back = {"from": names[what], "to": names[me], "cards": named(asked_in(move))}
    return {"action": "offer", "transfers": [there, back]}
