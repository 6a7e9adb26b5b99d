"""The judge's answer on a position, in the terms of its file."""

from functools import cached_property
from typing import NamedTuple

from boardmath.catan.advice.judge import USUAL, WAYS, CatanJudge, Decision
from boardmath.catan.advice.scripts import Pick, actions_in, picks_in
from boardmath.catan.board.components import DEVELOPMENT_CARDS
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import Trade, Transfer, by_kind, given_by
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_of, readers_for, trade_in_words
from boardmath.catan.engine.cards import packed
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.setups import at_turn_of
from boardmath.catan.engine.umpire import EXPERT
from boardmath.catan.judge.case import CHANCES, MAX_DECLINED
from boardmath.play.judge import phrases
from boardmath.play.judge.sitting import Figures, Reason, Spread
from boardmath.play.steward import Action

OPENINGS_SHOWN = 3


class JudgedTrade(NamedTuple):
    trade: Trade
    changes: Spread
    why: list[Reason]


class AdvisedMove(NamedTuple):
    steps: list[Action]
    script: list[int]
    change: Figures
    why: list[Reason]


class Opening(NamedTuple):
    seat: int
    rank: int
    picks: list[Pick]
    change: Figures
    why: list[Reason]


class CatanAdvice:
    def __init__(
        self,
        board: CatanBoard,
        threads: int | None = 1,
        player: int | None = None,
        strategy: Strategy = EXPERT,
        effort: float = USUAL,
        seed: int = 1,
        *,
        searches: bool = True,
    ) -> None:
        self.board, self.player, self.strategy, self.effort, self.seed = board, player, strategy, effort, seed
        self.names, self.setup = board.names_in_play, setup_of(board)
        self.actor = int(self.setup.state["actor"])
        self.at_hand = self.actor if player is None else player
        self.searches = searches and board.ways.can_trade
        self.judge = judge = CatanJudge(self.setup, effort, seed, threads, strategy, WAYS, player)
        stated = [*self._on_the_table(), *board.trades]
        self._put(stated)
        judge.ask(CHANCES, goes_on=True)
        self.chances = judge.chances()
        self.trades = [JudgedTrade(each, *judge.trade(index)) for index, each in enumerate(stated)]
        self.offers = [
            JudgedTrade(self._trade_of(offer), changes, why) for offer, changes, why in judge.offers()
        ]

    def _on_the_table(self) -> list[Trade]:
        board, offer = self.board, self.board.turn.offer
        waiting = (
            [Trade(name="the offer on the table", transfers=offer)]
            if offer and not board.must_confirm
            else []
        )
        return waiting + [
            Trade(name=f"the offer that {name} accepted"[:200], transfers=board.offer_to(name))
            for name in board.turn.accepted_by
        ]

    def _put(self, stated: list[Trade]) -> None:
        board, case, ways = self.board, self.judge.case, self.board.ways
        case["searches"], case["trade_count"] = self.searches, len(stated)
        case["waiting"] = len(board.turn.accepted_by) if board.must_confirm else bool(board.turn.offer)
        for record, trade in zip(case["trades"], stated, strict=False):
            pair = trade.transfers[0].giver, trade.transfers[0].to
            asker, partner = sorted(pair, key=lambda name: name != board.mover)
            given, asked = (packed(given_by(name, trade.transfers)) for name in (asker, partner))
            record["asker"] = self.names.index(asker)
            record["offer"] = moves.offer_of(self.names.index(partner), given, asked)
        hex_at, declined = self.setup.island.shape.hex_at, ways.declined[:MAX_DECLINED]
        case["barred_hexes"] = sum(1 << hex_at[cell] for cell in set(ways.barred_hexes) if cell in hex_at)
        case["barred_cards"], case["declined_count"] = (
            packed(by_kind(ways.barred_cards, DEVELOPMENT_CARDS)),
            len(declined),
        )
        for index, each in enumerate(declined):
            case["declined"][index] = moves.offer_of(0, packed(by_kind(each.give)), packed(by_kind(each.get)))

    def _trade_of(self, offer: int) -> Trade:
        action = action_of(at_turn_of(self.setup, self.actor, phases.AFTER_ROLL), self.names, [offer])
        transfers = tuple(map(Transfer.model_validate, action["transfers"]))
        return Trade(name=trade_in_words(transfers)[:200], transfers=transfers)

    @property
    def is_drafting(self) -> bool:
        return bool(self.setup.state["phase"] <= phases.FIRST_ROADS)

    @property
    def points(self) -> list[int]:
        return list(self.setup.state["players"]["points"][: len(self.names)].tolist())

    def why(self, reasons: list[Reason], subject: str = "it") -> str:
        return phrases.why(reasons, self.names, readers_for(self.setup.island), subject)

    @property
    def why_best(self) -> str:
        return self.why(self.moves[0].why, "the trade" if self.board.turn.offer else "it")

    def knows_hand(self, me: int) -> bool:
        return isinstance(self.board.standing(self.names[me]).hand, dict)

    @cached_property
    def decision(self) -> Decision:
        """That of the player at hand. It has no moves if the turn isn't waiting for them."""
        is_later_seat = self.is_drafting and self.at_hand != self.actor
        return Decision([], False) if is_later_seat else self.judge.decision(self.at_hand)

    @cached_property
    def moves(self) -> list[AdvisedMove]:
        return [AdvisedMove(self._steps(each.script), *each) for each in self.decision.moves]

    def _steps(self, script: list[int]) -> list[Action]:
        if not self.board.must_confirm:
            return actions_in(self.setup, self.names, self.at_hand, script)
        if script[0] == moves.DECLINE:
            return [{"action": "cancel trade"}]
        return [{"action": "confirm trade", "with": self.board.turn.accepted_by[moves.what_of(script[0])]}]

    @cached_property
    def openings(self) -> list[Opening]:
        """For each seat that is advised and has a placing to come, if the others draft as experts."""
        seats = range(len(self.names)) if self.player is None else [self.player]
        return [
            Opening(seat, rank, picks_in(self.setup, seat, each.script), each.change, each.why)
            for seat in (seats if self.is_drafting else ())
            for rank, each in enumerate(self.judge.decision(seat).moves[:OPENINGS_SHOWN], 1)
        ]
