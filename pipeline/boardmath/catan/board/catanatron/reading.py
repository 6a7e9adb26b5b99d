"""From a saved game to the keys of a catan-board."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from boardmath.catan.board.catanatron.island import OUR_RESOURCES, OddSaveError, Values, island_of
from boardmath.catan.board.catanatron.turn import SavedTurn
from boardmath.catan.board.components import DEVELOPMENT_CARDS, POINTS_TO_WIN
from boardmath.catan.board.config import NOBODY

_KEYS = {
    "tiles", "nodes", "edges", "robber_coordinate", "colors", "player_state", "actions", "action_records",
    "current_color", "current_prompt", "current_discard_count", "current_playable_actions", "winning_color",
    # These follow from the others, or say only who is a bot.
    "adjacent_tiles", "is_initial_build_phase", "longest_roads_by_player", "state_index", "bot_colors",
}  # fmt: skip
_PLAYER_KEYS = re.compile(
    r"P\d_((ACTUAL_)?VICTORY_POINTS|(ROADS|SETTLEMENTS|CITIES)_AVAILABLE|LONGEST_ROAD_LENGTH"
    r"|HAS_(ROAD|ARMY|ROLLED|PLAYED_DEVELOPMENT_CARD_IN_TURN)|({resource}|{card})_IN_HAND|PLAYED_({card})"
    r"|({card})_OWNED_AT_START)".format(
        resource="|".join(OUR_RESOURCES), card="|".join(DEVELOPMENT_CARDS).upper()
    )
)


def from_catanatron(saved: Mapping[str, Any]) -> Values | None:
    """A catan-board's keys, or None if this is no such game. A ValueError says what a damaged one lacks."""
    if not {"tiles", "nodes"} <= saved.keys() and "player_state" not in saved:
        return None
    try:
        turn = SavedTurn(saved)
        keys = island_of(saved) | _players(turn)
        _check_points(turn, keys)
        keys["catanatron"] |= turn.ways() | _settings(turn)
        return keys | {"pieces": _pieces(turn, keys)}
    except OddSaveError as error:
        cause = str(error)
    except KeyError as error:
        cause = f"it lacks {error}"
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
        cause = "a value has the wrong form"
    raise ValueError(f"this looks like a game that Catanatron saved, but {cause}")


def _players(turn: SavedTurn) -> Values:
    names, of, discards = turn.names, turn.of, turn.discards()
    players = {
        name: {
            "hand": turn.hand(name),
            "development_cards": {card: of(name, f"{card}_in_hand") for card in DEVELOPMENT_CARDS},
            "knights": of(name, "played_knight"),
            "discard": discards.get(name, 0),
        }
        for name in names
    }
    players[turn.mover]["just_bought"] = turn.just_bought()
    winner = (turn.saved["winning_color"] or turn.mover).lower()
    others = [card for card in DEVELOPMENT_CARDS if card != "knight"]
    return {
        "seats": names, "players": players,
        # Catanatron lets a player win in another's turn.
        "to_move": winner, "turn": turn.stage() if winner == turn.mover else {},
        "longest_road": turn.holder("has_road") or NOBODY, "largest_army": turn.holder("has_army"),
        "played_cards": {card: sum(of(name, f"played_{card}") for name in names) for card in others},
    }  # fmt: skip


def _placed(keys: Values, name: str) -> Counter[str]:
    kinds = [each["kind"] for each in keys["buildings"] if each["player"] == name]
    roads = sum(each["player"] == name for each in keys["roads"])
    return Counter(settlements=kinds.count("settlement"), cities=kinds.count("city"), roads=roads)


def _check_points(turn: SavedTurn, keys: Values) -> None:
    for name in turn.names:
        placed, awards = _placed(keys, name), [keys["longest_road"], keys["largest_army"]].count(name)
        shown = placed["settlements"] + 2 * placed["cities"] + 2 * awards
        hidden = turn.of(name, "victory_point_in_hand")
        for key, points in (("VICTORY_POINTS", shown), ("ACTUAL_VICTORY_POINTS", shown + hidden)):
            if (said := turn.of(name, key)) != points:
                raise OddSaveError(f"{name}'s {key} are {said}, and their pieces and cards make {points}")


def _pieces(turn: SavedTurn, keys: Values) -> Values:
    first, *others = (
        {kind: count + turn.of(name, f"{kind}_available") for kind, count in _placed(keys, name).items()}
        for name in turn.names
    )
    for name, pieces in zip(turn.names[1:], others, strict=True):
        for kind in (kind for kind in first if pieces[kind] != first[kind]):
            raise OddSaveError(f"{name} has {pieces[kind]} {kind} in all, and {turn.names[0]} {first[kind]}")
    return first


def _settings(turn: SavedTurn) -> Values:
    winner = turn.saved["winning_color"]
    reached = [name for name in turn.names if turn.of(name, "actual_victory_points") >= POINTS_TO_WIN]
    unknown = [key for key in turn.saved if key not in _KEYS]
    unknown += [key for key in turn.saved["player_state"] if not _PLAYER_KEYS.fullmatch(key)]
    return {
        "other_points_to_win": winner.lower() not in reached if winner else bool(reached),
        "unknown_keys": unknown,
    }
