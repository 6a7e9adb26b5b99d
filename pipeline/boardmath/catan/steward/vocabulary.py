"""Moves as a program or a record writes them, which is as `CatanBot` does, and as the steward's entries."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardmath.catan.board.components import DEVELOPMENT_CARDS
from boardmath.catan.board.config import Corner, Hex, Side
from boardmath.catan.board.hands import Resources, Transfers, by_kind, given_by
from boardmath.catan.board.island import Island
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine.actions import action_for
from boardmath.catan.engine.cards import packed
from boardmath.catan.engine.moves import kind_of, more_of, move_of, offer_of, what_of
from boardmath.catan.steward import match as entries
from boardmath.catan.steward.match import NO_VICTIM, OUTCOME, PLAYER
from boardmath.core.config import Name, Whole
from boardmath.errors import InputError
from boardmath.play import records
from boardmath.play.steward import Action, seat_of

_KINDS = {
    "roll": (moves.ROLL, ()),
    "end turn": (moves.END_TURN, ()),
    "build road": (moves.ROAD, ("hex", "side")),
    "build settlement": (moves.SETTLEMENT, ("hex", "corner")),
    "build city": (moves.CITY, ("hex", "corner")),
    "buy card": (moves.BUY_CARD, ()),
    "trade with bank": (moves.BANK_TRADE, ("give", "get")),
    "discard": (moves.DISCARD, ("cards",)),
    "move robber": (moves.MOVE_ROBBER, ("hex",)),
    "play knight": (moves.PLAY_KNIGHT, ()),
    "play monopoly": (moves.PLAY_MONOPOLY, ("resource",)),
    "play road building": (moves.PLAY_ROAD_BUILDING, ()),
    "play year of plenty": (moves.PLAY_YEAR_OF_PLENTY, ("cards",)),
    "offer": (moves.OFFER, ("transfers",)),
    "accept": (moves.ACCEPT, ()),
    "decline": (moves.DECLINE, ()),
}
OUTCOMES = {"roll": "number", "buy card": "card", "move robber": "stolen"}
MOST_OF_A_KIND = 31

Resource = Literal["lumber", "brick", "wool", "grain", "ore"]


class Move(records.Move):
    needs: ClassVar = {action: keys for action, (_, keys) in _KINDS.items()}
    may_have: ClassVar = {"roll": ("number",), "buy card": ("card",), "move robber": ("steal_from", "stolen")}

    hex: Hex | None = None
    corner: Corner | None = None
    side: Side | None = None
    steal_from: Name | None = None
    give: Resources | None = None
    get: Resources | None = None
    cards: Resources | None = None
    resource: Resource | None = None
    transfers: Transfers | None = None
    number: Annotated[Whole, Field(ge=2, le=12)] | None = None
    card: Literal["knight", "victory_point", "monopoly", "road_building", "year_of_plenty"] | None = None
    stolen: Resource | None = None
    """The last three are what came up, which only a record says."""


class Record(records.Record):
    """A game of Catan."""

    type: Literal["catan-record"]


def entries_of(move: Move, island: Island, names: Sequence[str], me: int) -> list[int]:
    """One, or one for each card of a discard."""
    kind, what, more, shape = _KINDS[move.action][0], 0, 0, island.shape
    counts = [by_kind(each) for each in (move.cards, move.give, move.get)]
    if max(map(max, counts)) > MOST_OF_A_KIND:
        raise InputError("the game hasn't so many cards")
    cards, given, wanted = counts
    if kind == moves.DISCARD:
        if not any(cards):
            raise InputError("a discard needs at least one card")
        return [
            move_of(kind, each, 0) | me << PLAYER for each, count in enumerate(cards) for _ in range(count)
        ]
    if move.hex and move.hex not in shape.hex_at:
        raise InputError(f"the island has no hex at {list(move.hex)}")
    if move.hex and move.corner:
        what = shape.corner(move.hex, move.corner)
    elif move.hex and move.side:
        what = shape.paths.index(shape.side(move.hex, move.side))
    elif move.hex:
        what, more = shape.hex_at[move.hex], seat_of(names, move.steal_from) if move.steal_from else NO_VICTIM
    elif kind == moves.BANK_TRADE:
        if sum(wanted) != 1 or not 0 < max(given) == sum(given):
            raise InputError("the bank takes cards of one kind, and gives one card")
        what, more = given.index(max(given)), wanted.index(1) | max(given) << 8
    elif move.transfers:
        return [_offer(move, names, me) | me << PLAYER]
    else:
        what, more = RESOURCES.index(move.resource) if move.resource else 0, packed(cards)
    return [move_of(kind, what, more) | _outcome(move) << OUTCOME | me << PLAYER]


def _outcome(move: Move) -> int:
    if move.card:
        return DEVELOPMENT_CARDS.index(move.card)
    return RESOURCES.index(move.stolen) if move.stolen else move.number or 0


def _offer(move: Move, names: Sequence[str], me: int) -> int:
    transfers = move.transfers or ()
    parties = {seat_of(names, name) for each in transfers for name in (each.giver, each.to)}
    if len(parties) != 2 or me not in parties:
        raise InputError(f"an offer is between {names[me]} and one other player")
    (partner,) = parties - {me}
    given, asked = given_by(names[me], transfers), given_by(names[partner], transfers)
    if not (any(given) and any(asked)) or any(a and b for a, b in zip(given, asked, strict=True)):
        raise InputError("each side of a trade must give something, and not of the same resource")
    if max(*given, *asked) > MOST_OF_A_KIND:
        raise InputError("the game hasn't so many cards")
    return offer_of(partner, packed(given), packed(asked))


def action_of_entry(island: Island, names: Sequence[str], entry: int) -> Action:
    plan = [entries.first_move(entry)]
    if kind_of(entry) == moves.MOVE_ROBBER and entries.has_outcome(entry):
        plan.append(entries.chance_move(entry))
    return action_for(island, names, entries.player_of(entry), entry >> 24 & 0xFF, plan)


def as_recorded(island: Island, names: Sequence[str], entry: int) -> Action:
    action = {"player": names[entries.player_of(entry)]} | action_of_entry(island, names, entry)
    if entries.has_outcome(entry):
        key, outcome = OUTCOMES[action["action"]], entries.outcome_of(entry)
        action[key] = (
            outcome if key == "number" else (DEVELOPMENT_CARDS if key == "card" else RESOURCES)[outcome]
        )
    return action


def entry_of_logged(actor: int, rate: int, move: int, following: int) -> int:
    """From a move in the engine's log, and the one after it."""
    kind, entry = kind_of(move), move
    if kind <= moves.BUY_CARD:
        entry = kind | more_of(move) << OUTCOME
    elif kind == moves.MOVE_ROBBER and kind_of(following) == moves.STEAL:
        entry |= what_of(following) << 16 | more_of(following) << OUTCOME
    elif kind == moves.MOVE_ROBBER:
        entry |= NO_VICTIM << 16
    elif kind == moves.BANK_TRADE:
        entry |= rate << 24
    return entry | actor << PLAYER
