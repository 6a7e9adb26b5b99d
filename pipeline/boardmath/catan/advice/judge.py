"""Putting a Catan position to the judge, and reading its answer."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from boardmath.catan.engine import entry
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.state import NOBODY
from boardmath.catan.engine.umpire import EXPERT, GREEDY, NO_OUTCOMES, SHY_EXPERT, Umpire, write_entrants
from boardmath.catan.judge import case as matters
from boardmath.catan.judge.case import Case
from boardmath.core.records import blank, dtype_of
from boardmath.play.judge.sitting import Figures, Judge, Reason, Spread, named_ways, reasons_in

WAYS = {each.describe(): each for each in (EXPERT, SHY_EXPERT, GREEDY)}
WAYS_IN_WORDS = {
    "expert": "all play as experts",
    "expert, no trades": "nobody trades again",
    "greedy": "all play greedily",
}
QUICK, USUAL = 48.0, 300.0
"""A unit of effort is one game among experts."""
PLAIN_GAMES = 40
"""Or so many among the simpler strategies."""
OTHER_WAYS_SHARE = 0.25
STAKE_BIAS, CHANGE_BIAS = 0.1, 0.1


class Move(NamedTuple):
    script: list[int]
    change: Figures
    """From what `expert` would do."""
    why: list[Reason]


class Decision(NamedTuple):
    moves: list[Move]
    is_close: bool


class CatanJudge(Judge):
    def __init__(
        self,
        setup: Setup,
        effort: float = QUICK,
        seed: int = 1,
        threads: int | None = 1,
        strategy: Strategy = EXPERT,
        ways: Mapping[str, Strategy] = {},
        player: int | None = None,
        first_game: int = 0,
    ) -> None:
        """`ways` are the other ways of playing on that give each figure its range."""
        self.setup, seatings = setup, named_ways([strategy] * setup.seats, ways)
        super().__init__(blank(dtype_of(Case)), list(seatings), threads)
        cases, docket = self.cases, self.docket
        cases["position"], cases["player"] = setup.states, NOBODY if player is None else player
        cases["unknown_cards"], cases["unknown_development"] = setup.unknown_cards, setup.unknown_development
        docket["players"], docket["way_count"] = setup.seats, len(seatings)
        docket["effort"], docket["seed"], docket["first_game"] = effort, seed, first_game
        docket["stake_bias"], docket["change_bias"] = STAKE_BIAS, CHANGE_BIAS
        for index, seated in enumerate(seatings.values()):
            seating, way, is_expert = (
                self.case["seatings"][index],
                docket["ways"][index],
                seated[0].strategy == "expert",
            )
            write_entrants(seating["entrants"], seated)
            seating["weighs_luck"] = way["looks_ahead"] = is_expert
            way["worth"] = (1 if is_expert else PLAIN_GAMES) * (OTHER_WAYS_SHARE if index else 1)
            way["doubt"] = 0.3 if is_expert else 1.0

    def new_table(self) -> Any:
        return Umpire(self.setup).games

    def _attend(self, table: Any, task: int, first: int, count: int, steps: int) -> int:
        return entry.attend(table, self.cases, task, 0, first, count, NO_OUTCOMES, steps)

    def weigh_chances(self) -> Spread:
        self.ask(matters.CHANCES)
        return self.chances()

    def compare(self, lines: Sequence[tuple[Setup, Sequence[int]]], effort: float) -> list[Figures]:
        """Each line is a state and the moves to make. It gives the change from the first to the rest."""
        for line, (setup, script) in zip(self.case["lines"], lines, strict=False):
            line["start"], line["trade"], line["is_traded"], line["is_made"] = setup.state, 0, False, False
            line["script"]["count"], line["script"]["moves"][: len(script)] = len(script), script
        self.case["compared"], self.case["compare_effort"] = len(lines), effort
        self.ask(matters.COMPARE)
        return [self.found(place) for place in range(1, len(lines))]

    def _judged(self, trade: Any) -> tuple[Spread, list[Reason]]:
        return self.spread(trade["judged"]), reasons_in(trade["why"])

    def trade(self, index: int) -> tuple[Spread, list[Reason]]:
        return self._judged(self.case["trades"][index])

    def decision(self, me: int) -> Decision:
        found = self.case["decisions"][me]
        ranking = found["ranking"]
        ranked = zip(found["scripts"][: ranking["count"]], ranking["changes"], found["whys"], strict=False)
        moves = [
            Move(script["moves"][: script["count"]].tolist(), self.figures(change), reasons_in(why))
            for script, change, why in ranked
        ]
        return Decision(moves, bool(ranking["is_close"]))

    def offers(self) -> list[tuple[int, Spread, list[Reason]]]:
        """The best first, each as a move."""
        found = self.case["offers"][: self.case["offer_count"]]
        return [(int(each["offer"]), *self._judged(each)) for each in found]
