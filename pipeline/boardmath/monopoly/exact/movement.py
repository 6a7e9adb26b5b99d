"""How a token moves: the exact odds of each square, in the long run and from any start.

The roll-by-roll chain has a state for each position and count of doubles. Here the doubles are summed out
first: if D holds the chances of a double that earns another roll, a turn's rolls are thrown from
I + D + D² + …, up to the limit on doubles. That leaves a chain of whole turns, a third of the size.

A *state* is where a turn starts: positions 0 to n − 1, then n + k for a prisoner who has missed k times,
then one for each square where a card can leave a player due to miss a turn.
A *place* is where a roll ends: positions 0 to n − 1, then n for "in jail".
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from boardmath.core import markov
from boardmath.core.dice import doubles_totals, ways_by_total
from boardmath.core.markov import Floats
from boardmath.core.reduction import absorb, stationary
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.cards import Resolution, resolve

JailPolicy = Literal["leave", "stay"]
JAIL_POLICIES: tuple[JailPolicy, ...] = ("leave", "stay")


@dataclass(frozen=True)
class Throws:
    """One throw of the dice. Rows 0 to n − 1 are plain throws from each square, and the rest are doubles."""

    chances: Floats
    """The chance of being rolled onto each square."""
    pips: Floats
    """The same, weighted by the dice total."""
    p_plain: float
    p_doubles: float


@lru_cache(maxsize=4)
def throws(dice: tuple[int, ...], size: int) -> Throws:
    ways, count = list(ways_by_total(dice)), math.prod(dice)
    doubles = [0] * len(ways)
    for total in doubles_totals(dice):
        ways[total] -= 1
        doubles[total] = 1
    totals = np.arange(len(ways))
    ahead = (np.arange(size) - np.arange(size)[:, None]) % size

    def from_each_square(weights: Floats) -> Floats:
        return np.vstack([np.bincount(totals % size, each, size)[ahead] for each in weights])

    chances = np.array([ways, doubles], dtype=np.float64) / count
    p_plain, p_doubles = sum(ways) / count, sum(doubles) / count
    return Throws(from_each_square(chances), from_each_square(chances * totals), p_plain, p_doubles)


@dataclass(frozen=True)
class Landing:
    """Long-run odds for a token that starts on position 0, by place: the last entry is "in jail"."""

    per_roll: Floats
    per_turn: Floats
    end_of_turn: Floats
    rolls_per_turn: float
    turn_starts: Floats
    """The share of turns that start in each state."""
    roll_weights: Floats
    """Turns started in each state, for each roll thrown."""
    closed_classes: int
    """The parts of the board that can trap the token for ever. An ordinary board is one such part."""


@dataclass(frozen=True)
class Turn:
    """One whole turn under a jail policy. Each matrix has a row for each state."""

    board: Board
    pays: bool
    """Whether a prisoner pays at once and takes an ordinary turn."""
    throws: Throws
    cards: Resolution
    moves: Floats
    """Expected throws that move the token, by the rows of `throws`, before their chances are applied."""
    held: Floats
    """Expected rolls that end in jail without a move: a miss in jail, or one double too many."""
    transition: Floats
    """The chance of starting the next turn in each state."""

    @property
    def size(self) -> int:
        return len(self.board.squares)

    @property
    def rolling_states(self) -> int:
        """How many states come before those of the missed turns."""
        return len(self.transition) - len(self.cards.stops)

    def landings(self, starts: Floats) -> Floats:
        """Expected rolls that end on each place, in a turn with these odds of starting in each state."""
        landings = starts @ self.moves @ self.throws.chances @ self.cards.rests
        landings[..., -1] += starts @ self.held
        return landings

    def places(self, states: Floats) -> Floats:
        """Odds by state as odds by place: all prisoners together."""
        places = states[..., : self.size + 1].copy()
        places[..., -1] = states[..., self.size : self.rolling_states].sum(axis=-1)
        if self.cards.stops:
            places[..., self.cards.stops] += states[..., self.rolling_states :]
        return places

    def long_run(self) -> Landing:
        starts = stationary(self.transition, self.size)
        if not len(starts):
            starts = stationary(self.transition, 0)
        if not len(starts):
            return self._long_run_by_class()
        per_turn = self.landings(starts)
        rolls = float(per_turn.sum())
        return Landing(per_turn / rolls, per_turn, self.places(starts), rolls, starts, starts / rolls, 1)

    def _long_run_by_class(self) -> Landing:
        """Each closed class has its own rolls per turn, so shares of rolls are found class by class."""
        states = np.eye(len(self.transition))
        starts = markov.long_run(self.transition, states[0])
        rolls = self.landings(states).sum(axis=1)
        reached = [each.states for each in markov.classes(self.transition) if starts[each.states].any()]
        weights = np.zeros(len(starts))
        for members in reached:
            weights[members] = starts[members] * (starts[members].sum() / (starts[members] @ rolls[members]))
        per_turn = self.landings(starts)
        rolls_per_turn = float(per_turn.sum())
        per_roll = self.landings(weights)
        return Landing(per_roll, per_turn, self.places(starts), rolls_per_turn, starts, weights, len(reached))


def turns(board: Board) -> dict[JailPolicy, Turn]:
    """A turn under each jail policy."""
    size, jail, tries = len(board.squares), board.jail, board.rules.jail_turns
    dice, cards = throws(board.dice, size), resolve(board)
    ends = dice.chances @ cards.quiet
    plain, doubles = ends[:size], ends[size:]
    run = doubles
    if cards.stops:
        run = doubles_onward(dice, cards)
        run[:, size] += dice.chances[size:] @ cards.missed.sum(axis=1)  # it ends the run, as jail does
    rolled_from, doubles_from, speeding = _run_of_doubles(run, dice, board.doubles_limit)

    moves, held = np.zeros((size + tries, 2 * size)), np.zeros(size + tries)
    moves[:size, :size], moves[:size, size:], held[:size] = rolled_from, doubles_from, speeding
    transition = np.zeros((size + tries, size + tries))
    transition[:size, : size + 1] = rolled_from @ plain
    transition[:size, size] += doubles_from @ doubles[:, size] + speeding

    # A prisoner who pays takes an ordinary turn. With no jail, the state is never reached.
    as_if_free = np.arange(size + 1)
    as_if_free[size] = jail or 0
    paying = moves[as_if_free], held[as_if_free], transition[as_if_free, : size + 1]
    leave = _with_turn_cards(Turn(board, True, dice, cards, *paying))
    if jail is None:
        return {"leave": leave, "stay": leave}

    moves[size:, size + jail] = moves[-1, jail] = 1
    held[size:-1] = dice.p_plain
    transition[size:, : size + 1] = doubles[jail]
    transition[-1, : size + 1] += plain[jail]
    for state in range(size, size + tries - 1):
        transition[state, state + 1] = dice.p_plain
    return {
        "leave": leave,
        "stay": _with_turn_cards(Turn(board, False, dice, cards, moves, held, transition)),
    }


def doubles_onward(dice: Throws, cards: Resolution) -> Floats:
    """From each square: the chance of a double that leaves the token on each place, with no turn to miss."""
    doubles = dice.chances[len(cards.quiet) :]
    onward = doubles @ cards.quiet
    onward[:, cards.stops] += doubles @ cards.again
    return onward


def _with_turn_cards(turn: Turn) -> Turn:
    """Completes a turn that stops at the cards which give a roll or take a turn away.

    After a double, `roll_again` changes nothing. After any other roll it is as good as a whole new turn.
    """
    cards, size, stops = turn.cards, turn.size, turn.cards.stops
    if not stops:
        return turn
    last_rolls = turn.moves.copy()
    last_rolls[: None if turn.pays else size, size:] = 0  # a prisoner's double is a last roll too
    again = last_rolls @ turn.throws.chances @ cards.again
    missed = turn.moves @ turn.throws.chances @ cards.missed
    states = len(turn.transition) + len(stops)
    figures = np.column_stack([turn.transition, missed, turn.moves, turn.held])
    figures += again @ absorb(np.hstack([again[stops], figures[stops]]), states)
    waiting = np.eye(size, figures.shape[1])[stops]
    transition, moves, held = np.hsplit(np.vstack([figures, waiting]), [states, -1])
    return replace(turn, moves=moves, held=held[:, 0], transition=transition)


def _run_of_doubles(doubles: Floats, dice: Throws, limit: int) -> tuple[Floats, Floats, Floats]:
    """From each square: where rolls are thrown from, where a double would still move the token, and the
    chance of one double too many."""
    size = len(doubles)
    again, power = doubles[:, :size], np.eye(size)
    if limit == 0:
        turn_ends = doubles[:, size:] + dice.p_plain
        every = absorb(np.hstack([again, turn_ends, power]), 1)[:, 1:]
        return every, every, np.zeros(size)
    earlier = np.zeros((size, size))
    for rolled in range(limit - 1):
        earlier += power
        power = power @ again if rolled else again
    return earlier + power, earlier, power.sum(axis=1) * dice.p_doubles


def landing_odds(board: Board, jail_policy: JailPolicy = "leave") -> Landing:
    return turns(board)[jail_policy].long_run()


def hit_odds(turn: Turn, targets: Floats) -> Floats:
    """From each state, the chance that the next turn ends at least one roll on a set of squares.

    `targets` has a row for each square and a column for each set, with 1 for its members. Doubles can land
    on a set twice, so this is below the expected landings: h = (a hit now) + D·(h, from the other squares).
    """
    size, limit, cards = turn.size, turn.board.doubles_limit, turn.cards
    at_once = turn.throws.chances @ cards.rests[:, :size] @ targets
    onward = doubles_onward(turn.throws, cards)[:, :size]
    # With no limit, stop where a longer run of doubles is too rare to show in a double.
    rolls = limit or math.ceil(math.log(1e-18, max(turn.throws.p_doubles, 1e-18)))

    def in_a_run(plain: Floats) -> Floats:
        hits = plain if limit else plain + at_once[size:]
        for _ in range(rolls - 1):
            hits = plain + at_once[size:] + onward @ (hits * (1 - targets))
        return hits

    hits, by_last_roll = in_a_run(at_once[:size]), at_once
    if cards.again.any():
        again = turn.throws.chances @ cards.again
        later = np.zeros((len(cards.stops), targets.shape[1]))
        for column, is_off in enumerate(1 - targets.T):
            # From each stop to the next, with no hit on the way.
            thrown_from = step = np.eye(size)[cards.stops]
            for _ in range(rolls - 1):
                step = step @ onward * is_off
                thrown_from = thrown_from + step
            between = thrown_from @ again[:size] * is_off[cards.stops]
            from_stops = np.linalg.solve(np.eye(len(between)) - between, hits[cards.stops, column])
            later[:, column] = from_stops * is_off[cards.stops]
        by_last_roll = at_once + again @ later
        hits = in_a_run(by_last_roll[:size])
    jail = turn.board.jail or 0
    prisoners = hits[[jail]]
    if not turn.pays:
        prisoners = by_last_roll[[size + jail] * turn.board.rules.jail_turns]
        prisoners[-1] += by_last_roll[jail]
    return np.vstack([hits, prisoners, np.zeros((len(cards.stops), targets.shape[1]))]).clip(0, 1)
