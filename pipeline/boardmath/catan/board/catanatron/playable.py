"""Finding one of our actions among those that a saved game lists as playable."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from boardmath.catan.board.catanatron.island import OUR_RESOURCES, Places, Values
from boardmath.catan.board.shape import Shape

WORDS = {
    "ROLL": "roll", "END_TURN": "end turn", "BUY_DEVELOPMENT_CARD": "buy card",
    "BUILD_ROAD": "build road", "BUILD_SETTLEMENT": "build settlement", "BUILD_CITY": "build city",
    "PLAY_KNIGHT_CARD": "play knight", "PLAY_ROAD_BUILDING": "play road building",
    "PLAY_MONOPOLY": "play monopoly", "PLAY_YEAR_OF_PLENTY": "play year of plenty",
    "MARITIME_TRADE": "trade with bank", "MOVE_ROBBER": "move robber",
    "DISCARD": "discard", "DISCARD_RESOURCE": "discard", "ACCEPT_TRADE": "accept", "REJECT_TRADE": "decline",
    "CONFIRM_TRADE": "confirm trade", "CANCEL_TRADE": "cancel trade",
}  # fmt: skip


def place_in_list(saved: Mapping[str, Any], shape: Shape, action: Values) -> int | None:
    places = Places(saved)
    nodes = {each["id"]: places.corner(each) for each in saved["nodes"].values() if places.is_on_land(each)}
    sites = {node: shape.corner(tuple(at["hex"]), at["corner"]) for node, at in nodes.items()}

    def agrees(what: Any) -> bool:
        match action:
            case {"hex": cell, "corner": corner}:
                return bool(sites[what] == shape.corner(tuple(cell), corner))
            case {"hex": cell, "side": side}:
                return {sites[end] for end in what} == set(shape.side(tuple(cell), side))
            case {"hex": cell, "steal_from": victim}:
                return bool(places.hex(what[0]) == cell and what[1] == (victim and victim.upper()))
            case {"give": give, "get": get}:
                return OUR_RESOURCES[what[0]] in give and OUR_RESOURCES[what[-1]] in get
            case {"action": "discard", "cards": cards}:
                # Early versions discard at random, and later ones ask for a card at a time.
                return what is None or OUR_RESOURCES[what] in cards
            case {"cards": cards}:
                return bool(Counter(OUR_RESOURCES[each] for each in what) == cards)
            case {"resource": resource}:
                return bool(OUR_RESOURCES[what] == resource)
            case {"with": partner}:
                return bool(what[-1] == partner.upper())
        return True

    listed = enumerate(saved["current_playable_actions"])
    found = (at for at, (_, kind, what) in listed if WORDS.get(kind) == action["action"] and agrees(what))
    return next(found, None)
