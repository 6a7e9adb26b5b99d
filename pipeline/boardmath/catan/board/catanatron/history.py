"""All that was done in a saved game, as a record's start and moves."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from boardmath.catan.board.catanatron.island import OUR_RESOURCES, Places, Values, island_of
from boardmath.catan.board.catanatron.playable import WORDS
from boardmath.catan.board.hands import by_name
from boardmath.errors import InputError


def history_of(saved: Mapping[str, Any]) -> Values:
    """Each move has a `place` among Catanatron's actions, from 1. Refused offers are left out."""
    places, island = Places(saved), island_of(saved)
    corners = {each["id"]: places.corner(each) for each in saved["nodes"].values() if places.is_on_land(each)}
    sides = {
        frozenset(each["id"]): places.side(each["tile_coordinate"], each["direction"])
        for each in saved["edges"]
        if places.has_side(each["tile_coordinate"], each["direction"])
    }
    # Later versions pair each action with what came of it.
    pairs = [(each, None) for each in saved["actions"]] if "actions" in saved else saved["action_records"]
    moves = []
    for place, pair in enumerate(pairs, 1):
        try:
            (color, kind, what), result = pair
            found = _moves(places, corners, sides, color.lower(), kind, what, result)
            moves += [{"player": color.lower()} | each | {"place": place} for each in found]
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(f"move {place:,}: this isn't an action as Catanatron writes them") from None
    seats = [each.lower() for each in saved["colors"]]
    return {"start": {"rows": island["rows"], "harbors": island["harbors"], "seats": seats}, "moves": moves}


def _cards(names: Sequence[str | None]) -> dict[str, int]:
    return dict(Counter(OUR_RESOURCES[each] for each in names if each))


def _moves(
    places: Places, corners: Values, sides: Mapping[Any, Values], me: str, kind: str, what: Any, result: Any
) -> Iterator[Values]:
    if kind == "CONFIRM_TRADE" and what[10].lower() != me:  # some versions let a player take their own offer
        partner = what[10].lower()
        there = {"from": me, "to": partner, "cards": by_name(what[:5])}
        yield {
            "action": "offer",
            "transfers": [there, {"from": partner, "to": me, "cards": by_name(what[5:10])}],
        }
        yield {"player": partner, "action": "accept"}
    if kind.endswith("_TRADE") and kind != "MARITIME_TRADE":
        return
    move: Values = {"action": WORDS[kind]}
    match kind:
        case "ROLL":
            move["number"] = sum(what)
        case "BUILD_SETTLEMENT" | "BUILD_CITY":
            move |= corners[what]
        case "BUILD_ROAD":
            move |= sides[frozenset(what)]
        case "BUY_DEVELOPMENT_CARD":
            move["card"] = what.lower()
        case "PLAY_MONOPOLY":
            move["resource"] = OUR_RESOURCES[what]
        case "PLAY_YEAR_OF_PLENTY" | "DISCARD" | "DISCARD_RESOURCE":
            move["cards"] = _cards([what] if isinstance(what, str) else what)
        case "MARITIME_TRADE":
            move |= {"give": _cards(what[:-1]), "get": _cards(what[-1:])}
        case "MOVE_ROBBER":
            move["hex"] = places.hex(what[0])
            move |= (
                {"steal_from": what[1].lower(), "stolen": OUR_RESOURCES[result or what[2]]} if what[1] else {}
            )
    yield move
