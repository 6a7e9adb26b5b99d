"""Moves as a program or a record writes them, and as the steward's entries."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from boardmath.core.config import Name, Whole
from boardmath.core.words import counted, listed, money, quoted, suggestion
from boardmath.errors import InputError
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.names import find_deed
from boardmath.monopoly.engine.config.position import Transfer, transfers_in_words, transfers_of
from boardmath.monopoly.engine.config.settings import Cash, Rounds
from boardmath.monopoly.engine.record import NOWHERE
from boardmath.monopoly.engine.rules.speed_die import BUS, MR_MONOPOLY
from boardmath.monopoly.steward import match as kinds
from boardmath.play import records
from boardmath.play.steward import Action

_DEED = ("property",)
NEEDS = {
    "throw": ("total", "doubles"), "throw speed die": ("face",), "draw": ("deck", "card"),
    "build": _DEED, "sell": _DEED, "mortgage": _DEED, "lift": _DEED, "done": (),
    "offer": ("transfers",), "accept": (), "decline": (),
    "buy": (), "pass": (), "bid": ("amount",), "leave jail": (), "stay in jail": (),
    "pay flat tax": (), "pay percent": (), "move": ("steps",), "claim": _DEED, "want": ("count",),
}  # fmt: skip
"""In the order of the kinds of entry."""
ACTIONS = list(NEEDS)
FACES: dict[int, int | str] = {1: 1, 2: 2, 3: 3, MR_MONOPOLY: "mr monopoly", BUS: "bus"}

Small = Annotated[Whole, Field(ge=1, le=100_000)]


class Move(records.Move):
    needs: ClassVar = NEEDS
    may_have: ClassVar = {
        **dict.fromkeys(("buy", "pass", "bid"), _DEED),
        **dict.fromkeys(("build", "sell", "mortgage", "lift"), ("cash", "houses")),
        **dict.fromkeys(("accept", "decline"), ("transfers",)),
        "throw": ("first_die",),
    }

    property: Name | None = None
    amount: Cash | None = None
    """The most that a bidder will pay. 0 is no bid."""
    transfers: Annotated[tuple[Transfer, ...], Field(min_length=1, max_length=100)] | None = None
    steps: Small | None = None
    count: Small | None = None
    """How many of the bank's last houses, or hotels."""
    total: Small | None = None
    doubles: bool | None = None
    first_die: Small | None = None
    """Only on a board with the speed die."""
    face: Literal[1, 2, 3, "mr monopoly", "bus"] | None = None
    deck: Name | None = None
    card: Small | None = None
    """Its place in the deck as the board lists it, from 1, with each copy counted."""
    cash: int | None = None
    houses: int | None = None
    """These two are in the steps that `Bot` gives. They are passed over."""


class Record(records.Record):
    """A game of Monopoly."""

    type: Literal["monopoly-record"]
    board: dict[str, Any]
    """The whole board, with a board file's keys."""
    max_rounds: Rounds = 500
    opening: bool = False
    """Whether nobody has passed Go yet, which matters to the speed die."""


class Entry(NamedTuple):
    kind: int
    player: int
    subject: int
    amount: int


class Vocabulary:
    """For one board."""

    def __init__(self, board: Board) -> None:
        self.board, self.decks = board, list(board.decks)
        self._deeds = {board.squares[at].name: at for at in board.deeds()}

    def deed(self, name: str) -> int:
        return self._deeds[name] if name in self._deeds else find_deed(self.board, name)

    def entry(self, move: Move, player: int, at_hand: int = NOWHERE) -> Entry:
        """`at_hand` is the deed that is meant if the move names none. An offer's terms are left out."""
        kind, subject, amount = ACTIONS.index(move.action), move.steps or move.count or 0, move.amount or 0
        if move.property or kinds.BUY <= kind <= kinds.BID:
            subject = self.deed(move.property) if move.property else at_hand
        elif move.total:
            subject, amount = move.total, 2 * (move.first_die or 0) + bool(move.doubles)
        elif move.face:
            subject = next(face for face, name in FACES.items() if name == move.face)
        elif move.deck and move.card:
            if move.deck not in self.decks:
                raise InputError(f"there is no deck {quoted(move.deck)}{suggestion(move.deck, self.decks)}")
            subject, amount = self.decks.index(move.deck), move.card - 1
        return Entry(kind, player, subject, amount)

    def action(self, entry: Sequence[int], transfers: Any = None) -> Action:
        kind, _, subject, amount = entry
        action: Action = {"action": ACTIONS[kind]}
        if kind == kinds.THROW:
            action |= {"total": subject, "doubles": amount % 2 == 1}
            return action | {"first_die": amount // 2} if amount > 1 else action
        if kind == kinds.THROW_SPEED_DIE:
            return action | {"face": FACES[subject]}
        if kind == kinds.DRAW:
            return action | {"deck": self.decks[subject], "card": amount + 1}
        if kind == kinds.OFFER:
            return action | {"transfers": transfers}
        if kind in (kinds.MOVE, kinds.WANT):
            return action | {NEEDS[ACTIONS[kind]][0]: subject}
        if (
            "property" in (*NEEDS[ACTIONS[kind]], *Move.may_have.get(ACTIONS[kind], ()))
            and subject != NOWHERE
        ):
            action["property"] = self.board.squares[subject].name
        return action | {"amount": amount} if kind == kinds.BID else action

    def transfers(
        self, names: Sequence[str], owners: Sequence[int | None], deal: Any
    ) -> list[dict[str, Any]]:
        return [each.model_dump(exclude_none=True) for each in transfers_of(deal, self.board, names, owners)]

    def in_words(self, moves: Sequence[Action]) -> str:
        """One player's, as an order."""
        steps = [each for each in moves if each["action"] != "done"]
        runs = groupby(steps, key=lambda each: each["action"])
        return ", then ".join(self._run_in_words(action, list(run)) for action, run in runs) or "do nothing"

    def _run_in_words(self, action: str, run: list[Action]) -> str:
        first, deeds = run[0], [each.get("property", "") for each in run]
        if action in ("build", "sell"):
            counts = listed(f"{deeds.count(each)} on {each}" for each in dict.fromkeys(deeds))
            return f"{action} {counted(len(run), 'building')}" + (
                f" on {deeds[0]}" if len(set(deeds)) == 1 else f" ({counts})"
            )
        if action in ("mortgage", "lift", "buy"):
            return f"{'lift the mortgage on' if action == 'lift' else action} {listed(deeds) or 'the deed'}"
        if action == "bid":
            most = money(first["amount"], self.board.currency)
            return f"{f'bid up to {most}' if first['amount'] else 'make no bid'} for {deeds[0] or 'it'}"
        if action in ("offer", "accept", "decline"):
            terms = transfers_in_words(
                map(Transfer.model_validate, first.get("transfers", ())), self.board.currency
            )
            return f"{action} {f'a trade in which {terms}' if terms else 'the trade'}"
        words = {
            "pass": f"pass on {deeds[0]}" if deeds[0] else "pass",
            "claim": f"claim a building for {deeds[0]}",
            "want": f"want {first.get('count')}",
            "move": f"move {first.get('steps')}",
            "pay flat tax": "pay the flat tax",
            "pay percent": "pay the percentage",
            "throw": f"throw {first.get('total')}{', a double,' * bool(first.get('doubles'))}",
            "draw": f"draw card {first.get('card')} of {first.get('deck')}",
        }
        return words.get(action, action)
