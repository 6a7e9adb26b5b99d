"""Putting a Monopoly position to the judge, and reading its answer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from boardmath.core.intervals import Estimate
from boardmath.core.records import blank, dtype_of
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy, price_step
from boardmath.monopoly.engine.decisions import PLUG_INS
from boardmath.monopoly.engine.entry import play_games
from boardmath.monopoly.engine.record import NOBODY
from boardmath.monopoly.engine.simulator import NO_OUTCOMES, can_weigh_luck
from boardmath.monopoly.engine.state import Deal, GameState, changes_in
from boardmath.monopoly.engine.state_record import new_record, write_state, write_strategies
from boardmath.monopoly.evaluator.tables import experts_among, write_tables
from boardmath.monopoly.judge import case as matters
from boardmath.monopoly.judge.case import AS_STATED, TRADE_ROUNDS, Case
from boardmath.play.judge.docket import MAX_LINES
from boardmath.play.judge.sitting import Figures, Judge, Reason, Spread, named_ways, reasons_in

WAYS = {
    "expertly": EXPERT,
    "freely": Strategy(strategy="growth"),
    "reluctantly": Strategy(strategy="growth", seller_share=0.8, patience=10),
}
WAYS_IN_WORDS = {way: f"people trade {way}" for way in WAYS}
PLAIN_GAMES = 125
"""A unit of effort is one game among `expert` or `frontier` players, or so many among the simpler ones."""
QUICK = 20.0
OTHER_WAYS_SHARE = 0.1
STAKE_BIAS, CHANGE_BIAS = 0.05, 0.1
FEWEST_ROUNDS = 100
"""With a lower round limit than this, the evaluator doesn't foretell the games."""
KINDS = ("sale", "swap", "package", "gathering", "cycle")

_DEAR = ("expert", "frontier")
_ACTIONS = {record.BUILD: "build", record.MORTGAGE: "mortgage", record.LIFT: "lift"}


class Move(NamedTuple):
    steps: list[tuple[str, int]]
    """Each action, with its deed."""
    leaves_jail: bool | None
    """None for a free player."""
    change: Figures
    """From what the player's strategy would do."""


class Decision(NamedTuple):
    moves: list[Move]
    is_close: bool
    gain_by_leaving: float | None
    why: list[Reason]


class Pricing(NamedTuple):
    buyer: int
    seller: int
    stated: int
    curve: dict[int, Figures]
    seller_break_even: Estimate | None
    """The least at which the seller doesn't lose. None if they lose at every price."""
    buyer_break_even: Estimate | None
    nash: Estimate | None
    suits_both: bool
    """At the Nash price, beyond the error."""
    turns: dict[int, int]
    """For each side, one of `prices.NEVER_TURNS` and its kin."""


class Offer(NamedTuple):
    kind: str
    offerer: int
    deal: Deal
    changes: Spread
    """From its being refused."""
    from_now: Figures
    is_expected: bool
    why: list[Reason]


class MonopolyJudge(Judge):
    """For one board and its players' strategies. `put` gives it a position."""

    def __init__(
        self,
        board: Board,
        strategies: Sequence[Strategy],
        max_rounds: int = 500,
        threads: int | None = 1,
        ways: Mapping[str, Strategy] = {},
    ) -> None:
        """`ways` are the other ways of playing on that give each figure its range."""
        self.board, self.max_rounds, self.seatings = board, max_rounds, named_ways(strategies, ways)
        self.strategies = list(strategies)
        super().__init__(blank(dtype_of(Case)), list(self.seatings), threads)
        self.case["max_rounds"], self.case["price_step"] = max_rounds, price_step(board)
        self.docket["players"], self.docket["way_count"] = len(strategies), len(self.ways)
        self.docket["stake_bias"], self.docket["change_bias"] = STAKE_BIAS, CHANGE_BIAS
        for index, seated in enumerate(self.seatings.values()):
            self._seat(index, seated)

    def _seat(self, index: int, strategies: Sequence[Strategy]) -> None:
        """Luck is taken out only among strategies that are slow enough for it to pay."""
        seating, way = self.case["seatings"][index], self.docket["ways"][index]
        write_strategies(seating["seats"], self.board, strategies)
        seating["experts"] = experts_among(seating["seats"][: len(strategies)])
        is_dear = any(each.strategy in _DEAR for each in strategies)
        seating["weighs_luck"] = is_dear and can_weigh_luck(self.board)
        way["worth"] = (1 if is_dear else PLAIN_GAMES) * (OTHER_WAYS_SHARE if index else 1)
        way["doubt"] = 0.3 if seating["weighs_luck"] else 1.0
        as_trained = all(each.describe() == EXPERT.describe() for each in strategies)
        way["looks_ahead"] = as_trained and self.max_rounds >= FEWEST_ROUNDS

    def new_table(self) -> Any:
        table = new_record(self.board, self.strategies)
        for name in {each.strategy for seated in self.seatings.values() for each in seated}:
            PLUG_INS[name]["prepare"](table[0], self.board)
        write_tables(table[0], self.board)
        return table

    def _attend(self, table: Any, task: int, first: int, count: int, steps: int) -> int:
        return play_games(table, self.cases, task, 0, first, count, NO_OUTCOMES, steps)

    def put(
        self,
        state: GameState,
        effort: float = QUICK,
        seed: int = 1,
        trades: Sequence[Deal] = (),
        player: int | None = None,
        first_game: int = 0,
    ) -> Self:
        """Compiled code trusts the state. `first_game` gives positions with one seed dice of their own."""
        self.state, case, docket = state, self.case, self.docket
        write_state(case["position"], state)
        docket["effort"], docket["seed"], docket["first_game"] = effort, seed, first_game
        docket["precision"] = docket["games_played"] = docket["decider"] = 0
        docket["chances"]["by_way"]["games"] = docket["disagreement"] = 0
        case["player"], case["trade_count"] = NOBODY if player is None else player, len(trades)
        for trade, deal in zip(case["trades"], trades, strict=False):
            terms, players = trade["terms"], range(record.MAX_PLAYERS)
            terms["count"], trade["named"] = len(deal.deeds), 0
            terms["deeds"][: len(deal.deeds)] = list(deal.deeds)
            terms["takers"][: len(deal.deeds)] = list(deal.deeds.values())
            terms["cash"] = [deal.cash.get(me, 0) for me in players]
            terms["jail_cards"] = [deal.jail_cards.get(me, 0) for me in players]
        return self

    def beside(self, state: GameState, effort: float, trades: Sequence[Deal] = ()) -> "MonopolyJudge":
        """Another judge at the same table, for a state near this one's, in the position's own way alone."""
        other = MonopolyJudge(self.board, self.strategies, self.max_rounds, self.threads)
        other._idle = self._idle
        return other.put(state, effort, int(self.docket["seed"]), trades)

    def weigh_chances(self) -> Spread:
        self.ask(matters.CHANCES)
        return self.chances()

    def compare(
        self,
        states: Sequence[GameState],
        effort: float,
        precision: float = 0.0,
        watched: int = 0,
        rounds: int = TRADE_ROUNDS,
    ) -> list[Figures]:
        """Each state's change from the position. `precision` is for the players with a bit in `watched`."""
        self.case["compare_effort"], self.docket["precision"], found = effort, precision, []
        self.case["compare_rounds"] = rounds
        for first in range(0, len(states), MAX_LINES - 1):
            some = states[first : first + MAX_LINES - 1]
            for line, state in zip(self.case["lines"][1:], some, strict=False):
                write_state(line["start"], state)
            self.case["compared"] = len(some)
            self.ask(matters.COMPARE, watched)
            found += [self.found(place + 1) for place in range(len(some))]
        return found

    def gain_by_leaving(self, me: int, effort: float, rounds: int) -> Estimate:
        """Of a prisoner who can pay, and who builds as usual."""
        self.case["compare_effort"], self.case["compare_rounds"] = effort, rounds
        self.ask(matters.JAIL, me)
        return self.found(1)[me]

    def trade(self, index: int, stage: int = AS_STATED) -> Spread:
        return self.spread(self.case["trades"][index]["appraisals"][stage]["judged"])

    def prices(self, index: int, stage: int = AS_STATED) -> Iterator[Pricing]:
        """One for each seller."""
        for ladder in self.case["trades"][index]["appraisals"][stage]["ladders"][: self.docket["players"]]:
            if count := ladder["count"]:
                rungs = zip(ladder["prices"][:count].tolist(), ladder["rungs"], strict=False)
                curve = {price: self.figures(rung) for price, rung in rungs}
                buyer, seller, stated = (int(ladder[name]) for name in ("buyer", "seller", "stated"))
                floor, cap, nash = (_price(ladder[name]) for name in ("floor", "cap", "nash"))
                turns = {buyer: int(ladder["cap"]["turn"]), seller: int(ladder["floor"]["turn"])}
                yield Pricing(
                    buyer, seller, stated, curve, floor, cap, nash, bool(ladder["suits_both"]), turns
                )

    def decision(self, me: int) -> Decision:
        found = self.case["decisions"][me]
        ranking = found["ranking"]
        moves = [
            Move(
                [(_ACTIONS[action], at) for action, at in move["steps"][: move["count"]].tolist()],
                None if move["jail"] == record.BY_THREAT else bool(move["jail"] == record.LEAVE),
                self.figures(change),
            )
            for move, change in zip(found["moves"][: ranking["count"]], ranking["changes"], strict=False)
        ]
        gain = float(found["gain_by_leaving"]) if found["has_jail_choice"] else None
        return Decision(moves, bool(ranking["is_close"]), gain, reasons_in(found["why"]))

    def bid(self, at: int, me: int) -> int:
        return int(self.case["bids"][at]["by_player"][me])

    def offers(self) -> list[Offer]:
        search = self.case["search"]
        best, from_now = search["racers"][0], self.figures(search["from_now"])
        if not search["has_offer"]:
            return []
        kind, deal = KINDS[best["terms"]["kind"]], _deal(best["terms"])
        changes, is_expected = self.spread(best["judged"]), bool(search["is_expected"])
        why = reasons_in(search["why"])
        return [Offer(kind, int(best["offerer"]), deal, changes, from_now, is_expected, why)]

    def exchanges(self) -> list[tuple[str, Deal]]:
        """All that a search would consider, each with its kind and with no cash."""
        self.ask(matters.EXCHANGES)
        search = self.case["search"]
        return [(KINDS[each["kind"]], _deal(each)) for each in search["exchanges"][: search["considered"]]]


def _deal(terms: Any) -> Deal:
    deeds = zip(terms["deeds"][: terms["count"]].tolist(), terms["takers"].tolist(), strict=False)
    return Deal(dict(deeds), changes_in(terms["cash"].tolist()))


def _price(found: Any) -> Estimate | None:
    return Estimate(*(int(found[name]) for name in ("value", "low", "high"))) if found["exists"] else None
