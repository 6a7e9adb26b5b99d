"""A game of Monopoly, a decision at a time, from Python."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.monopoly.engine.config.plainly import plain_board, plainly
from boardmath.monopoly.engine.config.position import Player, Position
from boardmath.monopoly.engine.config.position_checks import offer_problems
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.record import BANK, MAX_OFFER_DEEDS, NOWHERE
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.engine.state_record import read_offer, read_start, write_offer
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward import observing
from boardmath.monopoly.steward.desk import Desk, copied
from boardmath.monopoly.steward.vocabulary import ACTIONS, Entry, Move
from boardmath.play.records import MAX_MOVES, head
from boardmath.play.steward import NOBODY, Action, Steward, seat_of

QUESTIONS = (
    "chance", "business", "raise cash", "trade", "buy", "auction", "jail", "tax",
    "speed die", "claim", "count", "building auction",
)  # fmt: skip

Logged = tuple[tuple[int, ...], Any]
"""An entry, and its transfers if it is an offer."""


class MonopolySteward(Steward):
    """A match is never changed once it is the steward's, so copies can share it."""

    def __init__(self, desk: Desk, matches: Any, names: Sequence[str], reference: Any = None) -> None:
        """The match has its start and its strategies. `reference` is how a position names the board."""
        self.desk, self.names, self._reference = desk, names, reference
        players = tuple(Player(name=name, cash=0) for name in names)
        self._blank = Position.model_construct(board=desk.board, players=players)
        self._start = read_start(matches[0]["saved"]["start"], desk.board, len(names))
        self._max_rounds = matches[0]["max_rounds"]
        self._log: list[Logged] = []
        self._offers: list[Any] = []
        self._hints: list[tuple[Action, Any]] = []
        self.order: list[int] = matches[0]["saved"]["order"][: len(names)].tolist()
        self._go_on(matches)

    def _go_on(self, matches: Any, offered: Any = None) -> bool:
        """To the next question. False if the last entry is refused."""
        match = matches[0]
        self.desk.run(matches)
        if match["status"] == kinds.REFUSED:
            return False
        self._offers = [*self._offers, offered] if offered else self._offers
        while match["status"] != kinds.WAITING:
            self._log.extend(self._logged(match))
            self._offers = []
            if match["status"] == kinds.GAME_OVER:
                break
            if len(self._log) > MAX_MOVES - 10 * kinds.MAX_SCRIPT:  # so that its record can be read
                match["max_rounds"] = 0
            self.desk.run(matches)
        self._matches, self.match, self._hints = matches, match, []
        self.asked = int(match["asked"]["player"]) if match["status"] == kinds.WAITING else NOBODY
        return True

    def _logged(self, match: Any) -> list[Logged]:
        script = match["script"][: match["count"]].tolist()
        return [(each, self._offers[each[2]] if each[0] == kinds.OFFER else None) for each in script]

    def go_live(self) -> None:
        if self.asked != NOBODY:
            matches = copied(self._matches)
            matches["is_live"] = True
            self._go_on(matches)

    def _transfers(self, match: Any, place: int) -> list[dict[str, Any]]:
        owners = match["position"]["owners"][: len(self.desk.board.squares)].tolist()
        return self.desk.vocabulary.transfers(self.names, owners, read_offer(match["offers"][place]))

    def _action(self, match: Any, entry: Sequence[int]) -> Action:
        transfers = self._transfers(match, entry[2]) if entry[0] == kinds.OFFER else None
        return self.desk.vocabulary.action(entry, transfers)

    def _menu(self) -> list[Any]:
        return [] if self.asked == NOBODY else self.match["menu"][: self.match["menu_count"]].tolist()

    def moves(self) -> list[Action]:
        return [self._action(self.match, each) for each in self._menu()]

    def hint(self, strategy: str) -> Action:
        matches = self._suggested_by(validated(Strategy, {"strategy": strategy}))
        action = self._action(matches[0], matches[0]["suggested"].tolist())
        self._hints.append((copy.deepcopy(action), matches))
        return action

    def _suggested_by(self, strategy: Strategy) -> Any:
        """The match with that strategy in the player's seat. It stays there if its hint is played."""
        if self.match["saved"]["players"][self.asked]["strategy"] == self.desk.index_of(strategy):
            return self._matches
        matches = copied(self._matches)
        self.desk.seat(matches, self.asked, [strategy])
        matches[0]["saved"]["players"][self.asked]["quiet_until"] = 0
        self.desk.run(matches)
        return matches

    def follow_strategies(self) -> None:
        """To the end, with each player's own."""
        while self.asked != NOBODY:
            suggested = Entry(*self.match["suggested"].tolist())
            is_offer = suggested.kind == kinds.OFFER
            deal = read_offer(self.match["offers"][suggested.subject]) if is_offer else None
            if not self._enter(self._matches, suggested, deal):
                raise AssertionError(f"a strategy's move can't be recorded: {ACTIONS[suggested.kind]}")

    def play(self, move: Mapping[str, Any]) -> None:
        read = Move.read(move)
        if self.asked == NOBODY:
            raise self.refusal("", "", ())
        if read.player is not None and seat_of(self.names, read.player) != self.asked:
            raise InputError(f"it is {self.names[self.asked]}'s move, not {read.player}'s")
        question, asked = self.match["question"], self.match["asked"]
        is_sale = question in (kinds.FOR_PURCHASE, kinds.FOR_AUCTION, kinds.FOR_BUILDING_AUCTION)
        entry = self.desk.vocabulary.entry(read, self.asked, int(asked["subject"]) if is_sale else NOWHERE)
        deal = self._deal(read) if entry.kind == kinds.OFFER and "offer" in self._legal_actions() else None
        followed = [matches for action, matches in self._hints if action == move]
        source = followed[-1] if followed and not any(each is self._matches for each in followed) else None
        if (entry.kind == kinds.OFFER and not deal) or not self._enter(
            self._matches if source is None else source, entry, deal
        ):
            words = self.desk.vocabulary.in_words([read.model_dump(exclude_none=True)])
            raise self.refusal(words, read.action, self._legal_actions(), self._cause(entry))

    def _enter(self, source: Any, entry: Entry, deal: Deal | None) -> bool:
        matches, offered = copied(source), None
        match = matches[0]
        if deal:
            entry = entry._replace(subject=int(match["offers_made"]))
            write_offer(match["offers"][entry.subject], deal)
            offered = self._transfers(match, entry.subject)
        match["script"][match["count"]] = entry
        match["count"] += 1
        return self._go_on(matches, offered)

    def _deal(self, move: Move) -> Deal:
        state = self._state()
        refuse_any(offer_problems(self._blank.with_state(state), move.transfers or ()))
        deal = self._blank.deal(move.transfers or ())
        if len(deal.deeds) > MAX_OFFER_DEEDS:
            raise InputError(f"an offer can have up to {MAX_OFFER_DEEDS} deeds, not {len(deal.deeds)}")
        return deal

    def _legal_actions(self) -> list[str]:
        match = self.match
        if match["question"] == kinds.FOR_CHANCE:
            return [ACTIONS[match["asked"]["subject"]]]
        return [ACTIONS[each[0]] for each in self._menu()] + ["offer"] * bool(match["may_offer"])

    def _cause(self, entry: Entry) -> str:
        asked, menu = self.match["asked"], self._menu()
        if entry.kind == kinds.BID and menu:
            deed = self.desk.board.squares[asked["subject"]].name
            return f"a bid is for {deed}, and from {menu[0][3]:,} to {asked['amount']:,}"
        causes = {
            kinds.OFFER: "whoever makes an offer must be a party to it",
            kinds.THROW: "these dice can't show that",
            kinds.DRAW: "that card can't be the next one",
        }
        return causes.get(entry.kind, "the rules don't allow it there")

    def question(self) -> dict[str, Any]:
        question, (_, _, subject, amount) = self.match["question"], self.match["asked"].tolist()
        found: dict[str, Any] = {"kind": QUESTIONS[question]}
        if question == kinds.FOR_CASH:
            return found | {"amount": amount, "to": self.names[subject] if subject < BANK else None}
        if question == kinds.FOR_TRADE:
            return found | {"transfers": copy.deepcopy(self._offers[subject])}
        if question in (kinds.FOR_CLAIM, kinds.FOR_COUNT):
            return found | {"building": "hotel" if subject else "house"}
        if question == kinds.FOR_BUSINESS:
            return found | {"may_offer": bool(self.match["may_offer"])}
        if question in (kinds.FOR_PURCHASE, kinds.FOR_AUCTION, kinds.FOR_BUILDING_AUCTION):
            found["property"] = self.desk.board.squares[subject].name
        return found | {"most": amount} if amount else found

    def _state(self) -> GameState:
        return read_start(self.match["position"], self.desk.board, len(self.names))

    def _plainly(self, state: GameState) -> dict[str, Any]:
        """A position needs two players, so at the end the last to go out is there, with nothing."""
        if len(solvent(state)) == 1:
            last = int(np.argmax(self.match["saved"]["players"]["bankrupt_in"][: len(self.names)]))
            players = (
                replace(each, bankrupt=each.bankrupt and me != last) for me, each in enumerate(state.players)
            )
            state = replace(state, players=tuple(players))
        plain = plainly(self._blank.with_state(state))
        is_shuffled = any(
            (b - a) % len(self.order) != 1 for a, b in zip(self.order, self.order[1:], strict=False)
        )
        if is_shuffled:
            plain["players"].sort(key=lambda each: self.order.index(self.names.index(each["name"])))
        return plain

    def position(self, seen_by: int | None = None) -> dict[str, Any]:
        return self._plainly(self._state()) | {"board": self._reference or plain_board(self.desk.board)}

    @property
    def winner(self) -> int:
        return int(self.match["winner"]) if self.asked == NOBODY else NOBODY

    @property
    def is_cut_short(self) -> bool:
        return self.asked == NOBODY and len(solvent(self._state())) > 1

    @property
    def turns(self) -> int:
        saved = self.match["saved"]
        return int(saved["turns"] + (saved["has_begun"] and self.asked != NOBODY))

    def record(self) -> dict[str, Any]:
        log = self._log if self.asked == NOBODY else self._log + self._logged(self.match)
        action, names = self.desk.vocabulary.action, self.names
        return head("monopoly-record") | {
            "board": plain_board(self.desk.board),
            "max_rounds": int(self._max_rounds),
            "opening": not any(each.has_passed_go for each in self._start.players),
            "start": self._plainly(self._start),
            "moves": [
                {"player": names[entry[1]]} | action(entry, transfers and [dict(each) for each in transfers])
                for entry, transfers in log
            ],
            "winner": names[self.winner] if self.asked == NOBODY else None,
        }

    def copy(self) -> Self:
        other = copy.copy(self)
        other._log, other._hints = list(self._log), list(self._hints)
        return other

    def observe(self, me: int) -> NDArray[np.float32]:
        return observing.observe(self.desk.board, self.match, me)

    def slots(self) -> tuple[list[int], int]:
        return observing.slots(self.desk.board, self.match, self._menu())
