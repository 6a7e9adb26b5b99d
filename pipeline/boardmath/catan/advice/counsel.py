"""What one player should do with their hand and the robber, by the evaluator. It may not be their turn."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boardmath.catan.board.components import SAFE_HAND
from boardmath.catan.board.hands import Transfer
from boardmath.catan.board.island import rates_with
from boardmath.catan.board.shape import Cell
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import Action, action_of, named
from boardmath.catan.engine.asking import Robbery, robberies, whole_decision
from boardmath.catan.engine.cards import KINDS, beyond, count, size, unpacked
from boardmath.catan.engine.moves import kind_of, move_of
from boardmath.catan.engine.rules.legal import cost_of
from boardmath.catan.engine.setups import Setup, at_turn_of, players_in
from boardmath.catan.engine.umpire import Umpire
from boardmath.catan.exact.affording import wait_for, yields_of
from boardmath.catan.strategies.expert.trading import MOST_OFFERS

MOST_ROADS = 2
"""That a settlement to save for may need."""


class Goal(NamedTuple):
    steps: list[Action]
    lacking: dict[str, int]
    turns: float
    """The mean wait until the hand affords it, in the player's own turns."""
    gain: float
    """In win chance, if it were free."""


@dataclass(frozen=True)
class Counsel:
    setup: Setup
    names: Sequence[str]
    me: int
    knows_hand: bool
    barred_hexes: Sequence[Cell]

    def _table(self, phase: int) -> Umpire:
        return Umpire(at_turn_of(self.setup, self.me, phase))

    def plan(self) -> list[Action]:
        """The rest of the turn with no offers, as far as the first card that is drawn."""
        if not self.knows_hand:
            return []
        state = self.setup.state
        is_mine = state["actor"] == self.me and state["phase"] in (phases.FREE_ROADS, phases.BETWEEN_TURNS)
        table, steps = Umpire(self.setup) if is_mine else self._table(phases.AFTER_ROLL), list[Action]()
        table.now["offers"] = MOST_OFFERS
        if self.setup.unknown_development[self.me]:
            table.now["has_played_card"] = True
        while table.now["phase"] != phases.OVER:
            before, move = table.snapshot(), table.choose()
            steps.append(action_of(before, self.names, [move]))
            if kind_of(move) in (moves.ROLL, moves.END_TURN, moves.BUY_CARD, moves.PLAY_KNIGHT):
                break
            table.make(move)
        return steps

    def offers(self) -> list[tuple[Transfer, ...]]:
        if not self.knows_hand:
            return []
        table = self._table(phases.AFTER_ROLL)
        table.now["offers"] = 0
        found = [action_of(table.snapshot(), self.names, [move]) for move, _ in table.options("offers")]
        return [tuple(map(Transfer.model_validate, each["transfers"])) for each in found]

    def discard(self) -> dict[str, int]:
        """What is due now, or would be on a 7."""
        player = self.setup.state["players"][self.me]
        cards = size(int(player["hand"]))
        due = player["to_discard"] or (cards // 2 if cards > SAFE_HAND else 0)
        if not (self.knows_hand and due):
            return {}
        table = Umpire(self.setup)
        table.now["phase"], table.now["actor"], table.now["has_rolled"] = phases.DISCARDING, self.me, True
        table.now["players"][self.me]["to_discard"] = due
        return dict(action_of(table.snapshot(), self.names, whole_decision(table))["cards"])

    def robberies(self) -> list[Robbery]:
        return robberies(self._table(phases.MOVING_ROBBER), self.names, self.barred_hexes)

    def goals(self) -> list[Goal]:
        """The best purchase of each kind, in the order of their gain for each turn that they take."""
        if not self.knows_hand:
            return []
        table = self._table(phases.AFTER_ROLL)
        start, player = table.snapshot(), players_in(self.setup, self.names)[self.me]
        hand, before = int(self.setup.state["players"][self.me]["hand"]), self._chance(table, start)
        best: dict[tuple[int, int], tuple[float, list[int]]] = {}
        for steps, chance in self._purchases(table, start, []):
            key = kind_of(steps[-1]), len(steps)
            best[key] = max(best.get(key, (-1.0, [])), (chance, steps))
        yields, rates = yields_of(start.island, player), rates_with(player.harbors(start.island))
        goals: dict[int, Goal] = {}
        for (kind, _), (chance, steps) in best.items():
            cost = sum(cost_of(kind_of(each)) for each in steps)
            turns = wait_for(unpacked(cost), unpacked(hand), yields, rates).mean_rolls / start.seats
            actions = [action_of(start, self.names, [each]) for each in steps]
            goal = Goal(actions, named(beyond(cost, hand)), turns, chance - before)
            goals[kind] = max(goals.get(kind, goal), goal, key=_urgency)
        in_reach = [each for each in goals.values() if math.isfinite(each.turns)]
        return sorted(in_reach, key=_urgency, reverse=True)

    def _purchases(
        self, table: Umpire, start: Setup, roads: list[int], before: Setup | None = None
    ) -> Iterator[tuple[list[int], float]]:
        """Each thing that could be bought, with the player's chance if it were given to them.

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


def _urgency(goal: Goal) -> float:
    return goal.gain / (1 + goal.turns)
