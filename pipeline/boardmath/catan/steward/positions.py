"""A state of the engine, with a position file's keys."""

from collections.abc import Sequence
from typing import Any

from boardmath.catan.board.components import (
    DEVELOPMENT_CARDS,
    POINTS_TO_WIN,
    SAFE_HAND,
    SHORTEST_LONGEST_ROAD,
    box_for,
)
from boardmath.catan.board.config import NOBODY
from boardmath.catan.board.plainly import plain_island
from boardmath.catan.board.settings import Pieces
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_for, named, path_named, site_named
from boardmath.catan.engine.cards import KNIGHT, packed, size, unpacked
from boardmath.catan.engine.setups import Record, Setup, members


def position_of(setup: Setup, names: Sequence[str], seen_by: int | None = None) -> dict[str, Any]:
    island, state, layout = setup.island, setup.state, setup.layout[0]
    players, is_draft = state["players"][: len(names)], state["phase"] <= phases.FIRST_ROADS
    seated, pieces = list(zip(names, players, strict=True)), _pieces(players[0])
    has_long_road = players["road_length"].max() >= SHORTEST_LONGEST_ROAD
    robber = {"hex": state["robber"] >= 0 and list(island.shape.cells[state["robber"]])}
    keys = {
        "buildings": [
            {"player": name, "kind": "city" if site in members(player["cities"]) else "settlement"}
            | site_named(island, site)
            for name, player in seated
            for site in members(player["built"])
        ],
        "roads": [
            {"player": name} | path_named(island, path)
            for name, each in seated
            for path in members(each["roads"])
        ],
        "players": {name: _standing(state, seat, seen_by in (None, seat)) for seat, name in enumerate(names)},
        "to_move": not is_draft and names[state["mover"]],
        "turn": not is_draft and _turn(setup, names),
        "longest_road": names[state["longest_road"]]
        if state["longest_road"] >= 0
        else has_long_road and NOBODY,
        "largest_army": state["largest_army"] >= 0 and names[state["largest_army"]],
        "played_cards": _played(state, players),
        "robber": _stated(robber | {"friendly": bool(layout["is_friendly"])}),
        "pieces": pieces != dict(Pieces()) and pieces,
        "points_to_win": layout["points_to_win"] != POINTS_TO_WIN and int(layout["points_to_win"]),
        "hand_limit": layout["hand_limit"] != SAFE_HAND and int(layout["hand_limit"]),
    }
    return {"type": "catan-board"} | plain_island(island) | {"seats": list(names)} | _stated(keys)


def _stated(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _development(cards: int) -> dict[str, int]:
    return _stated(dict(zip(DEVELOPMENT_CARDS, unpacked(cards), strict=True)))


def _standing(state: Record, seat: int, is_shown: bool) -> dict[str, Any]:
    player = state["players"][seat]
    hand, cards, points = int(player["hand"]), int(player["cards"]), int(player["points"])
    awards = [state["longest_road"], state["largest_army"]].count(seat)
    is_explained = points == len(members(player["built"])) + len(members(player["cities"])) + 2 * awards
    more = {
        "development_cards": _development(cards) if is_shown else size(cards),
        "just_bought": is_shown and seat == state["mover"] and _development(player["fresh"]),
        "knights": int(player["knights"]),
        "discard": int(player["to_discard"]),
        "points": not is_explained and points,
    }
    return {"hand": named(hand) if is_shown else size(hand)} | _stated(more)


def _pieces(player: Record) -> dict[str, int]:
    built, cities, roads = (len(members(player[each])) for each in ("built", "cities", "roads"))
    placed = {"settlements": built - cities, "cities": cities, "roads": roads}
    return {kind: count + int(player[f"{kind}_left"]) for kind, count in placed.items()}


def _played(state: Record, players: Record) -> dict[str, int]:
    played = _development(
        packed(box_for(len(players)).deck) - int(state["deck"]) - int(players["cards"].sum())
    )
    return {card: count for card, count in played.items() if card != DEVELOPMENT_CARDS[KNIGHT]}


def _turn(setup: Setup, names: Sequence[str]) -> dict[str, Any]:
    state = setup.state
    phase, is_replying = state["phase"], bool(state["phase"] == phases.REPLYING)
    offer = is_replying and action_for(setup.island, names, int(state["mover"]), 0, [int(state["offer"])])
    keys = {
        "rolled": bool(state["has_rolled"]),
        "card_played": bool(state["has_played_card"]),
        "move_robber": bool(phase == phases.MOVING_ROBBER),
        "free_roads": phase == phases.FREE_ROADS and int(state["free_roads"]),
        "refusals": int(state["refusals"]),
        "trades_made": int(state["offers"] - state["refusals"]) - is_replying,
        "offer": offer and offer["transfers"],
        "builder": phase == phases.BETWEEN_TURNS and names[state["actor"]],
    }
    return _stated(keys)
