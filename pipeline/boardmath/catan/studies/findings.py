"""What a study's games show. Games on one board are alike, so every interval resamples whole boards."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.studies.games import FEATURES, TREATMENTS, BoardGames, Figures
from boardmath.core.intervals import Estimate, resampled, resamples

RESAMPLES = 1000
RICH_OPENING = 22
SHARE, TURNS = "fraction of 1", "turns"


Fact = tuple[str, str, Estimate | None, int]
"""Its name, unit, figure and cases."""
Worth = tuple[str, Estimate | None, float | None, int]
"""Of a named thing: in games and by the evaluator, with its cases."""


class Findings:
    def __init__(self, boards: Sequence[BoardGames], seed: int) -> None:
        self.boards, self.seats = boards, boards[0].wins.shape[1]
        self._weights = resamples(len(boards), RESAMPLES, seed)

    def mean(self, of: Callable[[BoardGames], Any]) -> tuple[Estimate | None, int]:
        """Of the values that each board gives, with their count."""
        sums = self._weights @ np.array([(np.sum(each), np.size(each)) for each in map(of, self.boards)])
        with np.errstate(invalid="ignore"):
            return _estimate(sums[:, 0] / sums[:, 1]), int(sums[0, 1])

    def _effects(
        self, causes: Callable[[BoardGames], Figures], result: Callable[[BoardGames], Figures]
    ) -> Figures:
        """Least squares, for each resample. What helps one player is paid for evenly by their rivals."""
        products = []
        for board in self.boards:
            own = causes(board)
            lead = (own - own.mean(axis=1, keepdims=True)) * self.seats / (self.seats - 1)
            rows = np.column_stack([lead.reshape(-1, own.shape[2]), result(board).ravel()])
            products.append(rows.T @ rows)
        sums = np.tensordot(self._weights, np.array(products), 1)
        effects = (np.linalg.pinv(sums[:, :-1, :-1], hermitian=True) @ sums[:, :-1, -1:])[..., 0]
        return np.where(np.diagonal(sums, axis1=1, axis2=2)[:, :-1] > 0, effects, np.nan)

    def opening_values(self) -> Iterator[Worth]:
        """Each feature's worth in games and by the evaluator, with the seat and the rest held fixed."""
        kinds, later_seats = len(RESOURCES), np.eye(self.seats)[:, 1:]

        def apart(board: BoardGames) -> Figures:
            return np.dstack([board.features, np.tile(later_seats, (len(board.features), 1, 1))])

        def pooled(board: BoardGames) -> Figures:
            return np.dstack([board.features[..., :kinds].sum(axis=2), apart(board)[..., kinds:]])

        for names, causes in ((["a pip"], pooled), (FEATURES, apart)):
            played = self._effects(causes, lambda b: b.wins)
            judged = self._effects(causes, lambda b: b.expected)
            cases = np.sum([np.count_nonzero(causes(board), axis=(0, 1)) for board in self.boards], axis=0)
            yield from _worths(names, played, judged, cases)

    def gift_values(self) -> Iterator[Worth]:
        """The same opening's other game is a control, weighted by how alike the two prove to be."""
        played = self._effects(
            lambda b: np.dstack([b.treated, b.wins - b.expected]), lambda b: b.wins_with_gifts - b.expected
        )
        judged = self._effects(lambda b: b.treated, lambda b: b.expected_with_gifts - b.expected)
        cases = np.sum([board.treated.sum(axis=(0, 1)) for board in self.boards], axis=0)
        return _worths(TREATMENTS, played, judged, cases)

    def facts(self) -> Iterator[Fact]:
        """A share among those who came to something in play keeps its luck, which is part of how they did."""
        for name, unit, of in self._measures():
            yield name, unit, *self.mean(of)
        yield from self._fairness()

    def _measures(self) -> Iterator[tuple[str, str, Callable[[BoardGames], Any]]]:
        seats = np.arange(self.seats)

        def favorites(board: BoardGames) -> Any:
            return board.wins[board.expected == board.expected.max(axis=1, keepdims=True)]

        def rich(board: BoardGames) -> Any:
            return board.wins[board.features[..., :5].sum(axis=2) >= RICH_OPENING]

        def is_held(key: str, board: BoardGames) -> Any:
            return board.outcomes[key] >= 0

        def wins_with(key: str, held: Any, board: BoardGames) -> Any:
            """Of the players whose seat, or count, is the outcome's."""
            won = board.outcomes["winner"][:, None] == seats
            return won[board.outcomes[key].reshape(len(won), -1)[:, : self.seats] == held]

        yield "turns in a game", TURNS, lambda b: b.outcomes["turns"]
        yield "turns in a game with no trading", TURNS, lambda b: b.turns_with_no_trading
        yield "trades between players in a game", "trades", lambda b: b.outcomes["trades"]
        yield "games won by the favorite after the draft", SHARE, favorites
        yield f"wins with an opening of {RICH_OPENING} pips or more", SHARE, rich
        for award, key in (("Longest Road", "longest_road"), ("Largest Army", "largest_army")):
            yield f"games that end with {award} held", SHARE, partial(is_held, key)
            yield f"wins by the holder of {award}", SHARE, partial(wins_with, key, seats)
        for card, key, most in (("knights", "knights", 3), ("Monopoly cards", "monopolies", 2)):
            for played in range(most + 1):
                yield f"wins with {card} played: {played}", SHARE, partial(wins_with, key, played)

    def _fairness(self) -> Iterator[Fact]:
        """A board's unfairness is the variance of its seats' chances, less what sampling adds."""
        wins = np.array([board.wins for board in self.boards])
        noise = wins.var(axis=1, ddof=1) / wins.shape[1]
        unfairness = ((wins.mean(axis=1) - 1 / self.seats) ** 2 - noise).mean(axis=1)
        judged = np.array([board.expected.mean(axis=0).var() for board in self.boards])
        imbalance, boards = np.array([board.imbalance for board in self.boards]), len(self.boards)
        spread = np.sqrt(np.maximum(0, self._weights @ unfairness / boards))
        yield "standard deviation of a seat's chance on one board", SHARE, _estimate(spread), boards
        for name, values in (("in games", unfairness), ("by the evaluator", judged)):
            with np.errstate(invalid="ignore", divide="ignore"):
                spreads = np.array([np.cov(imbalance, values, fweights=each) for each in self._weights])
                found = spreads[:, 0, 1] / np.sqrt(spreads[:, 0, 0] * spreads[:, 1, 1])
            yield f"correlation of imbalance with unfairness {name}", "correlation", _estimate(found), boards


def _estimate(answers: Figures) -> Estimate | None:
    is_finite = np.isfinite(answers)
    return resampled(np.where(is_finite, answers, np.nan), 0.0) if is_finite[0] else None


def _worths(names: Sequence[str], played: Figures, judged: Figures, cases: Any) -> Iterator[Worth]:
    for i, name in enumerate(names):
        worth = float(judged[0, i]) if np.isfinite(judged[0, i]) else None
        yield name, _estimate(played[:, i]), worth, int(cases[i])
