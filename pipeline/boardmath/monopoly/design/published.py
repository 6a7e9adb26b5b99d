"""What others have published of how the classic game plays without trading, beside ours."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from boardmath.core import intervals, sources
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS, Figure, Source, printed_to, side_by_side
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import MAX_ROUNDS
from boardmath.play import tournaments

_GAMES, _SEED = 10_000, 1
_FIRST_TO_A_GROUP = {2: [0.535, 0.465], 4: [0.290, 0.262, 0.234, 0.213]}


def no_trade_figures(board: Board) -> pl.DataFrame:
    from boardmath.monopoly.engine.simulator import Simulator

    # Their figure is of games that go on for ever, so these get the longest limit there is.
    two, four = (
        Simulator(board, ["no-trade"] * players, rounds).play(None, _GAMES, seed=_SEED)
        for players, rounds in ((2, tournaments.MAX_ROUNDS), (4, MAX_ROUNDS))
    )
    note = (
        f"Two `no-trade` players, still going after {tournaments.MAX_ROUNDS:,} rounds. "
        f"After {MAX_ROUNDS} it is {(two['rounds'] > MAX_ROUNDS).mean():.1%}. "
        "Their players also follow simple rules and never trade."
    )
    endless = intervals.rate(int((~two["finished"]).sum()), _GAMES)
    name = "share of two-player games that never end"
    friedman = _figure(sources.FRIEDMAN, name, 0.12, 2, endless, note)
    return side_by_side([friedman, *_first_to_a_group(two, 2), *_first_to_a_group(four, 4)])


def _first_to_a_group(outcomes: Any, players: int) -> Iterator[Figure]:
    builders = outcomes["first_builder"]
    seats = outcomes["seat"][np.flatnonzero(builders >= 0), builders[builders >= 0]]
    note = "Among `no-trade` players, in the games where anyone completes one."
    for seat, published in enumerate(_FIRST_TO_A_GROUP[players]):
        name = f"{players} players: share first to complete a group, seat {seat + 1}"
        ours = intervals.rate(int((seats == seat).sum()), len(seats))
        yield _figure(sources.MONOPOLY_NERD, name, published, 3, ours, note)


def _figure(
    source: Source, name: str, published: float, digits: int, ours: intervals.Estimate, note: str
) -> Figure:
    return Figure(
        source, name, published, ours.value, ours.margin + printed_to(digits),
        note=note, ci_low=ours.low, ci_high=ours.high, games=_GAMES, seed=_SEED,
    )  # fmt: skip


RECIPE = Recipe(Board, [REPRODUCTIONS], no_trade_figures, only="us-classic")
