"""What a player might do later, with their hand and with the robber. It need not be their turn."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from boardmath.catan.advice.advice import CatanAdvice
from boardmath.catan.advice.judge import QUICK, CatanJudge
from boardmath.catan.advice.scripts import actions_in
from boardmath.catan.board.island import rates_with
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import action_of, named
from boardmath.catan.engine.asking import robberies
from boardmath.catan.engine.cards import KINDS, beyond, count, size, unpacked
from boardmath.catan.engine.moves import kind_of, move_of
from boardmath.catan.engine.rules.legal import cost_of
from boardmath.catan.engine.setups import Setup, at_turn_of, players_in
from boardmath.catan.engine.umpire import Umpire
from boardmath.catan.exact.affording import wait_for, yields_of
from boardmath.catan.judge.case import MOVES
from boardmath.catan.strategies.expert.trading import MOST_OFFERS
from boardmath.core.intervals import Estimate
from boardmath.play.judge.sitting import Figures
from boardmath.play.steward import Action

MOST_ROADS = 2
"""That a settlement to save for may need."""
ROBBERIES = 3
SHARE = 0.2
"""Of the effort, for each thing that is supposed."""


class Goal(NamedTuple):
    steps: list[Action]
    lacking: dict[str, int]
    turns: float
    """The mean wait until the hand affords it, in the player's own turns."""
    gain: Estimate
    """In win chance, if it were free."""


class JudgedRobbery(NamedTuple):
    action: Action
    change: Figures
    """From leaving the robber where it is or, if it must move now, from where `expert` would put it."""


def counsel_in(advice: CatanAdvice) -> list["Counsel"]:
    """For the chosen player, or else for the actor and everyone whose hand is known."""
    if advice.is_drafting or Umpire(advice.setup).now["phase"] == phases.OVER:
        return []
    known = [me for me in range(len(advice.names)) if advice.knows_hand(me)]
    is_asked = advice.board.to_move or advice.setup.state["phase"] != phases.BEFORE_ROLL or not known
    everyone = dict.fromkeys([*[advice.actor] * bool(is_asked), *known])
    return [Counsel(advice, me) for me in (everyone if advice.player is None else [advice.player])]


class Counsel:
    def __init__(self, advice: CatanAdvice, me: int) -> None:
        self.advice, self.me, self.setup, self.names = advice, me, advice.setup, advice.names
        self.knows_hand = advice.knows_hand(me)

    def _supposing(self, phase: int) -> Setup:
        setup = at_turn_of(self.setup, self.me, phase)
        setup.state["offers"] = MOST_OFFERS
        return setup

    def _is_deciding(self, *phases_of_it: int) -> bool:
        advice = self.advice
        is_due = self.me == advice.at_hand and not advice.board.turn.offer
        return bool(is_due and advice.moves and self.setup.state["phase"] in phases_of_it)

    def _best(self, setup: Setup) -> list[Action]:
        judge = CatanJudge(setup, min(QUICK, self.advice.effort), self.advice.seed, self.advice.judge.threads)
        judge.ask(MOVES, self.me)
        found = judge.decision(self.me).moves
        return actions_in(setup, self.names, self.me, found[0].script) if found else []

    def plan(self) -> list[Action]:
        """What the player would build, with no offers, as far as the first card that is drawn."""
        if not self.knows_hand:
            return []
        if self._is_deciding(phases.AFTER_ROLL, phases.FREE_ROADS, phases.BETWEEN_TURNS):
            return self.advice.moves[0].steps
        return self._best(self._supposing(phases.AFTER_ROLL))

    def discard(self) -> dict[str, int]:
        """What is due now, or would be on a 7."""
        if self._is_deciding(phases.DISCARDING):
            return dict(self.advice.moves[0].steps[0]["cards"])
        player, setup = self.setup.state["players"][self.me], self.setup.copy()
        cards = size(int(player["hand"]))
        due = player["to_discard"] or (cards // 2 if cards > setup.layout["hand_limit"][0] else 0)
        if not (self.knows_hand and due):
            return {}
        setup.state["phase"], setup.state["actor"], setup.state["has_rolled"] = (
            phases.DISCARDING,
            self.me,
            True,
        )
        setup.state["players"][self.me]["to_discard"] = due
        return dict(self._best(setup)[0]["cards"])

    @property
    def must_rob(self) -> bool:
        return self._is_deciding(phases.MOVING_ROBBER)

    def _changes(self, lines: list[tuple[Setup, list[int]]]) -> list[Figures]:
        plain: list[tuple[Setup, list[int]]] = [(self._supposing(phases.AFTER_ROLL), [])]
        return (
            self.advice.judge.compare(plain + lines, max(QUICK, SHARE * self.advice.effort)) if lines else []
        )

    @cached_property
    def robberies(self) -> list[JudgedRobbery]:
        if self.must_rob:
            return [JudgedRobbery(each.steps[0], each.change) for each in self.advice.moves]
        setup = self._supposing(phases.MOVING_ROBBER)
        barred = self.advice.board.ways.barred_hexes if self.me == self.advice.actor else ()
        scripts = [
            [
                move_of(moves.MOVE_ROBBER, at, 0),
                *([move_of(moves.STEAL, self.names.index(victim), 0)] if victim else []),
            ]
            for at, victim, _ in robberies(Umpire(setup), self.names, barred)[:ROBBERIES]
        ]
        changes = self._changes([(setup, each) for each in scripts])
        found = map(JudgedRobbery, (action_of(setup, self.names, each) for each in scripts), changes)
        return sorted(found, key=lambda each: -each.change[self.me].value)

    def goals(self) -> list[Goal]:
        """The best purchase of each kind, in the order of their gain for each turn that they take."""
        if not self.knows_hand:
            return []
        table, player = (
            Umpire(self._supposing(phases.AFTER_ROLL)),
            players_in(self.setup, self.names)[self.me],
        )
        start, hand = table.snapshot(), int(self.setup.state["players"][self.me]["hand"])
        yields, rates = yields_of(start.island, player), rates_with(player.harbors(start.island))
        before, best = self._chance(table, start), dict[tuple[int, int], tuple[float, list[int]]]()
        for steps, chance in self._purchases(table, start, []):
            key = kind_of(steps[-1]), len(steps)
            best[key] = max(best.get(key, (-1.0, [])), (chance - before, steps))
        picked: dict[int, tuple[float, float, int, list[int]]] = {}
        for (kind, _), (gain, steps) in best.items():
            cost = sum(cost_of(kind_of(each)) for each in steps)
            turns = wait_for(unpacked(cost), unpacked(hand), yields, rates).mean_rolls / start.seats
            if math.isfinite(turns):
                found = gain / (1 + turns), turns, cost, steps
                picked[kind] = max(picked.get(kind, found), found)
        changes = self._changes([(self._given(cost), steps) for *_, cost, steps in picked.values()])
        goals = [
            Goal(
                [action_of(start, self.names, [each]) for each in steps],
                named(beyond(cost, hand)),
                turns,
                gain[self.me],
            )
            for (_, turns, cost, steps), gain in zip(picked.values(), changes, strict=True)
        ]
        return sorted(goals, key=lambda goal: -goal.gain.value / (1 + goal.turns))

    def _given(self, cards: int) -> Setup:
        setup = self._supposing(phases.AFTER_ROLL)
        setup.state["players"][self.me]["hand"] += cards
        return setup

    def _purchases(
        self, table: Umpire, start: Setup, roads: list[int], before: Setup | None = None
    ) -> Iterator[tuple[list[int], float]]:
        """Each thing that could be bought, with the evaluator's figure if it were given to them.

        After a road, only what it has opened up since `before`.
        """
        kinds = [moves.SETTLEMENT] if roads else [moves.SETTLEMENT, moves.CITY, moves.BUY_CARD]
        known = self._places(table, before) if before else []
        for kind in [*kinds, *[moves.ROAD] * (len(roads) < MOST_ROADS)]:
            paid = start.copy()
            paid.state["players"][self.me]["hand"] += cost_of(kind)
            table.game["now"] = paid.state
            for move in [each for each in table.legal() if kind_of(each) == kind and each not in known]:
                if kind == moves.BUY_CARD:
                    deck = int(paid.state["deck"])
                    draws = [(count(deck, k), move_of(kind, 0, k)) for k in range(KINDS) if count(deck, k)]
                    yield [move], sum(n * self._chance(table, paid, draw) for n, draw in draws) / size(deck)
                    continue
                chance = self._chance(table, paid, move)
                if kind != moves.ROAD or not roads:
                    yield [*roads, move], chance
                if kind == moves.ROAD:
                    yield from self._purchases(table, table.snapshot(), [*roads, move], start)

    def _places(self, table: Umpire, start: Setup) -> list[int]:
        table.game["now"] = start.state
        table.now["players"][self.me]["hand"] = cost_of(moves.SETTLEMENT)
        return table.legal()

    def _chance(self, table: Umpire, start: Setup, move: int | None = None) -> float:
        table.game["now"] = start.state
        if move is not None:
            table.make(move)
        return float(table.chances((self.me + 1) % start.seats)[self.me])
