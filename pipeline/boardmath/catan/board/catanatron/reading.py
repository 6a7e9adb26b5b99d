"""From a saved game to the keys of a catan-board. Much of the turn shows only in its record of actions."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from boardmath.catan.board.catanatron.island import OUR_RESOURCES, OddSaveError, Values, island_of
from boardmath.catan.board.components import DEVELOPMENT_CARDS, POINTS_TO_WIN, SAFE_HAND
from boardmath.catan.board.config import NOBODY
from boardmath.catan.board.hands import by_name
from boardmath.core.words import quoted

_PLAYS = {
    "knight": "PLAY_KNIGHT_CARD",
    "monopoly": "PLAY_MONOPOLY",
    "road_building": "PLAY_ROAD_BUILDING",
    "year_of_plenty": "PLAY_YEAR_OF_PLENTY",
}
_BARGAINING = ("DECIDE_TRADE", "DECIDE_ACCEPTEES")
_PROMPTS = ("BUILD_INITIAL_SETTLEMENT", "BUILD_INITIAL_ROAD", "PLAY_TURN", "DISCARD", "MOVE_ROBBER")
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


class Deed(NamedTuple):
    player: str
    kind: str
    what: Any


def _deed(action: Sequence[Any]) -> Deed:
    color, kind, what = action
    return Deed(color.lower(), kind, what)


class SavedTurn:
    def __init__(self, saved: Mapping[str, Any]) -> None:
        self.saved, self.prompt = saved, saved["current_prompt"]
        if self.prompt not in _PROMPTS + _BARGAINING:
            raise OddSaveError(f"its current_prompt is {quoted(self.prompt)}, which isn't modelled")
        self.names: list[str] = [each.lower() for each in saved["colors"]]
        self.actor: str = saved["current_color"].lower()
        self.mover = self.holder("has_rolled") or self.actor
        self.playable = [_deed(each) for each in saved["current_playable_actions"]]
        # Later versions pair each action with what came of it.
        self.record = (
            saved["actions"] if "actions" in saved else [each[0] for each in saved["action_records"]]
        )
        latest = takewhile(lambda each: each.kind != "END_TURN", map(_deed, reversed(self.record)))
        self.so_far = list(latest)[::-1]

    def of(self, name: str, key: str) -> Any:
        return self.saved["player_state"][f"P{self.names.index(name)}_{key.upper()}"]

    def holder(self, key: str) -> str | None:
        return next((name for name in self.names if self.of(name, key)), None)

    def hand(self, name: str) -> dict[str, int]:
        return {ours: self.of(name, f"{theirs}_in_hand") for theirs, ours in OUR_RESOURCES.items()}

    @property
    def _marks_old_cards(self) -> bool:
        """Versions from late 2024 on do."""
        return "P0_KNIGHT_OWNED_AT_START" in self.saved["player_state"]

    def just_bought(self) -> dict[str, int]:
        bought = Counter(each.what.lower() for each in self.so_far if each.kind == "BUY_DEVELOPMENT_CARD")

        def new(card: str) -> int:
            held: int = self.of(self.mover, f"{card}_in_hand")
            are_all_new = self._marks_old_cards and not self.of(self.mover, f"{card}_owned_at_start")
            return held if are_all_new else min(held, bought[card])

        return {card: new(card) for card in _PLAYS}

    def discards(self) -> dict[str, int]:
        """Catanatron asks in the order of the seats, whoever rolled. Earlier seats have had their turn."""
        if self.prompt != "DISCARD":
            return {}
        later = {name: self._held(name) for name in self.names[self.names.index(self.actor) + 1 :]}
        due = {name: held // 2 for name, held in later.items() if held > SAFE_HAND}
        return due | {self.actor: self.saved.get("current_discard_count", self._held(self.actor) // 2)}

    def stage(self) -> Values:
        """A config's `turn`."""
        offers = self._closed_offers()
        return {
            "rolled": self.of(self.mover, "has_rolled"),
            "card_played": self.of(self.mover, "has_played_development_card_in_turn"),
            "move_robber": self.prompt == "MOVE_ROBBER",
            "free_roads": self._free_roads(),
            "refusals": sum(not is_made for _, is_made in offers),
            "trades_made": sum(is_made for _, is_made in offers),
        } | self._open_offer()

    def ways(self) -> Values:
        """Part of a config's `catanatron`."""
        allowed = {each.kind for each in self.playable}
        is_free = not allowed.isdisjoint({"ROLL", "END_TURN"})
        barred = [card for card, play in _PLAYS.items() if is_free and play not in allowed]
        return {
            # Saves from 3.2.1 are just like those of the first versions that had trades.
            "can_trade": self._marks_old_cards or any(each[1] == "OFFER_TRADE" for each in self.record),
            "declined": [_terms(counts) for counts, is_made in self._closed_offers() if not is_made],
            "asks_the_mover": self.prompt == "DECIDE_TRADE" and self.actor == self.mover,
            "barred_cards": {card: self.of(self.mover, f"{card}_in_hand") for card in barred},
            "other_discard_limit": self._has_other_discard_limit(),
        }

    def _held(self, name: str) -> int:
        return sum(self.hand(name).values())

    def _since(self, kind: str) -> list[Deed]:
        """What has been done after the last of these in this turn, latest first."""
        return list(takewhile(lambda each: each.kind != kind, reversed(self.so_far)))

    def _has_other_discard_limit(self) -> bool:
        """The setting isn't saved. It shows only between a 7 and the robber's move."""
        since = self._since("ROLL")
        if len(since) == len(self.so_far) or self.prompt not in ("DISCARD", "MOVE_ROBBER"):
            return False
        if not all(each.kind.startswith("DISCARD") for each in since):
            return False
        gone = Counter(
            each.player for each in since for _ in (each.what if each.kind == "DISCARD" else [each.what])
        )
        asked = self.names[: self.names.index(self.actor) + 1] if self.prompt == "DISCARD" else self.names
        losers = {*gone, self.actor} if self.prompt == "DISCARD" else set(gone)
        return any((self._held(name) + gone[name] > SAFE_HAND) != (name in losers) for name in asked)

    def _free_roads(self) -> int:
        if self.prompt != "PLAY_TURN" or {each.kind for each in self.playable} != {"BUILD_ROAD"}:
            return 0
        return 1 if any(each.kind == "BUILD_ROAD" for each in self._since("PLAY_ROAD_BUILDING")) else 2

    def _closed_offers(self) -> list[tuple[Sequence[int], bool]]:
        """Each one's cards, and whether it ended in a trade."""
        offers: list[tuple[Sequence[int], bool]] = []
        for each in self.so_far:
            if each.kind == "OFFER_TRADE":
                offers.append((each.what, False))
            elif each.kind == "CONFIRM_TRADE":
                offers[-1:] = [(each.what, True)]
        return offers[:-1] if self._open_offer() else offers

    def _open_offer(self) -> Values:
        """It goes round the seats in order. Catanatron may ask the mover too, which counts for nothing."""
        if self.prompt not in _BARGAINING:
            return {}
        if self.prompt == "DECIDE_TRADE":
            takers = [each.player for each in self._since("OFFER_TRADE") if each.kind == "ACCEPT_TRADE"][::-1]
            unasked = self.names[self.names.index(self.actor) :]
        else:
            takers = [each.what[10].lower() for each in self.playable if each.kind == "CONFIRM_TRADE"]
            unasked = []
        partner = next((name for name in (*unasked, *takers) if name != self.mover), None)
        if partner is None:
            return {}
        terms = _terms(next(each.what for each in self.playable if each.kind != "CANCEL_TRADE"))
        there = {"from": self.mover, "to": partner, "cards": terms["give"]}
        back = {"from": partner, "to": self.mover, "cards": terms["get"]}
        return {"offer": [there, back], "accepted_by": [name for name in takers if name != self.mover]}


def _terms(counts: Sequence[int]) -> dict[str, dict[str, int]]:
    return {"give": by_name(counts[:5]), "get": by_name(counts[5:10])}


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
