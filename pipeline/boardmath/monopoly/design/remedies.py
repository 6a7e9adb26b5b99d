"""The single changes that would help a board most. They are chosen on some dice, and measured on others."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from boardmath.monopoly.board.config import Balance, Board
from boardmath.monopoly.design.goals import EVEN_ENOUGH, evens_wins, wanted_length
from boardmath.monopoly.design.levers import Change, Levers, total
from boardmath.monopoly.design.trial import CHOOSING, REPORTING, Trial, try_out

COUNT = 3
_GROUPS_TRIED, _ENOUGH_TO_CHOOSE = 4, 2500
_ACCEPTED_UNFINISHED = 0.02
_ACCEPTED_GAP = 0.02
"""Between a group's win rate and the median. Mending less would be chasing the dice."""


@dataclass(frozen=True, eq=False)
class Remedy:
    change: Change
    percent: int
    """By how much the figures rise. It is negative for a cut."""
    board: Board
    aim: str
    """`win_rate`, `unfinished_rate`, `rounds` or `minutes`: what it is meant to mend."""


def remedies(reported: Trial) -> list[tuple[Remedy, Trial]]:
    """The best first, with its games on the report's dice. No group or rule comes twice."""
    board, games = reported.board, reported.games
    if not (levers := Levers(board)).changes:
        return []
    choosing = max(min(games, _ENOUGH_TO_CHOOSE), games // 3)
    before = try_out(board, choosing, CHOOSING)
    flaws = _flaws(before)

    @cache
    def gain(remedy: Remedy) -> float:
        after = try_out(remedy.board, choosing, CHOOSING)
        moved = dict(zip(board.groups(), abs(after.steady_wins() - before.steady_wins()), strict=True))
        # If its own group hardly moves, whatever it seems to gain is the dice.
        return flaws - _flaws(after) if moved.get(remedy.change.group or "", 1) >= _ACCEPTED_GAP else 0

    candidates = (
        each for each in _candidates(before, levers) if not each.change.group or _is_uneven(reported)
    )
    helpful = sorted((each for each in candidates if gain(each) > 0), key=gain, reverse=True)
    firsts: dict[object, Remedy] = {}
    for each in helpful:
        firsts.setdefault(each.change.group or each.change, each)
    chosen = []
    for full in list(firsts.values())[:COUNT]:
        # The first guess at its size can overshoot.
        half = _remedy(levers, full.change, math.log1p(full.percent / 100) / 2, full.aim)
        chosen.append(max(full, half or full, key=gain))
    if _ends_of_the_gap(reported).isdisjoint(each.change.group for each in chosen):
        chosen = [each for each in chosen if not each.change.group]
    return [(each, try_out(each.board, games, REPORTING)) for each in sorted(chosen, key=gain, reverse=True)]


def _ends_of_the_gap(trial: Trial) -> set[str]:
    """The best group and the worst. Changes to the others alone can't close the gap."""
    wins = dict(zip(trial.board.groups(), trial.steady_wins(), strict=True))
    ranked = sorted(wins, key=lambda group: wins[group])
    return {*ranked[:1], *ranked[-1:]}


def _is_uneven(trial: Trial) -> bool:
    spread = trial.spread()
    return evens_wins(trial.board) and (spread is None or spread.value > EVEN_ENOUGH)


def _flaws(trial: Trial) -> float:
    """A point of unevenness in win rate weighs as much as 4 of unfinished games, or 4% of a missed length."""
    wins, excess = trial.steady_wins(), _excess_unfinished(trial) + abs(_excess_length(trial))
    return float(wins.std() / 2 + np.ptp(wins) / 6 if evens_wins(trial.board) else 0) + excess / 4


def accepted_unfinished(goals: Balance) -> float:
    return _ACCEPTED_UNFINISHED if goals.most_unfinished is None else goals.most_unfinished


def _excess_unfinished(trial: Trial) -> float:
    return max(0.0, trial.unfinished().value - accepted_unfinished(trial.board.balance))


def _excess_length(trial: Trial) -> float:
    wanted, unit = wanted_length(trial.board.balance)
    return math.log(np.median(trial.lengths(unit)) / wanted) if wanted else 0.0


def _candidates(trial: Trial, levers: Levers) -> Iterator[Remedy]:
    wins, (_, unit) = trial.steady_wins(), wanted_length(trial.board.balance)
    wanted: list[tuple[Change, float, str]] = []
    # A group's odds of winning move about in proportion to its rents.
    odds = np.log((wins + 0.01) / (1.01 - wins))
    lacks = np.median(odds) - odds if len(odds) > 1 else odds[:0]
    for index in np.argsort(-abs(lacks), kind="stable")[:_GROUPS_TRIED]:
        if abs(wins[index] - np.median(wins)) < _ACCEPTED_GAP:
            continue
        group, lack = list(trial.board.groups())[index], float(np.clip(lacks[index], -1.2, 0.7))
        wanted += [
            (Change("rents", group), lack, "win_rate"),
            (Change("house_costs", group), -lack, "win_rate"),
        ]
    if _excess_unfinished(trial):
        cut = -0.7 if trial.unfinished().value < 0.5 else -1.2
        wanted += [(Change("salary"), cut / 2, "unfinished_rate"), (Change("salary"), cut, "unfinished_rate")]
    elif abs(excess := _excess_length(trial)) > 0.05:
        size = float(np.clip(-2 * excess, -0.7, 0.7))
        # More money can also shorten a game, as houses go up sooner.
        wanted += [(Change(rule), way, unit) for rule in ("salary", "starting_cash") for way in (size, -size)]
    return filter(None, (_remedy(levers, *each) for each in wanted))


def _remedy(levers: Levers, change: Change, size: float, aim: str) -> Remedy | None:
    """None if it isn't allowed, or rounds to nothing."""
    percent = 5 * round(20 * math.expm1(size))
    sizes = np.array([math.log1p(percent / 100) * (each == change) for each in levers.changes])
    if not sizes.any() or (board := levers.finished(sizes, in_order=False)) == levers.board:
        return None
    if change.group:
        # Rounding can be much of the change to a house cost, or to the bare rents of a board with no houses.
        streets = [at for at in board.groups()[change.group] if board.squares[at] != levers.board.squares[at]]
        old, new = (total(each, streets, levers.columns[change.lever]) for each in (levers.board, board))
        if not old or not (made := round(100 * (new / old - 1))):
            return None
        percent = percent if change.lever == "rents" and levers.builds and abs(made - percent) < 3 else made
    return Remedy(change, percent, board, aim)
