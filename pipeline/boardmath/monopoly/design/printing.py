"""What `boardmath analyze` prints of how a board, or a sweep's variants, play."""

from collections.abc import Iterator

import polars as pl

from boardmath.core.intervals import from_cells
from boardmath.core.recipe import RowsOf, Section
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import MAX_ROUNDS
from boardmath.monopoly.design.tables import BOARD_PLAY, GROUP_WINS, REMEDIES
from boardmath.monopoly.engine.config.settings import unplayable
from boardmath.monopoly.exact.sweeps.config import Sweep

_FIGURES = {
    "median_rounds": ("Rounds in the median game", 0),
    "median_minutes": ("Minutes in the median game", 0),
    "first_knockout": ("Round of the first knockout", 0),
    "unfinished_rate": ("Share that never end", 3),
    "no_trade_unfinished_rate": ("The same, if nobody trades", 3),
    "first_seat_win_rate": ("Share won from the first seat", 3),
    "last_seat_win_rate": ("Share won from the last seat", 3),
    "luck": ("Luck: 1 is all, 0 is none", 2),
    "win_spread": ("Spread of first owners' win rates", 3),
}
_OF_CHOICES = ("no_trade_unfinished_rate", "luck")
_MOST_VARIANTS = 20


def board_sections(board: Board) -> list[str]:
    return ["play", "first_owners", "changes"] * (board.balance.games != 0)


def sweep_sections(sweep: Sweep) -> list[str]:
    return ["play"] * bool(sweep.games)


def board_play(board: Board, rows_of: RowsOf) -> Iterator[Section]:
    if board.balance.games == 0:
        return
    if problem := next(unplayable(board), None):
        yield Section("play", "How it plays", pl.DataFrame({"not_played": [problem.message]}))
        return
    row = rows_of(BOARD_PLAY).row(0, named=True)
    figures = [
        (title, *(None if n is None else round(n, places) for n in from_cells(row, name)))
        for name, (title, places) in _FIGURES.items()
        if not (board.rules.junior and name in _OF_CHOICES)
    ]
    schema = {"figure": pl.String} | dict.fromkeys(("value", "low", "high"), pl.Float64)
    luck = (
        "Nobody has a choice to make here, so the dice and the cards decide who wins."
        if board.rules.junior
        else "Luck is how often one strong player among weak ones loses, over how often an equal would: here "
        f"the strong one won {row['best_player_win_rate']:.0%} of {row['side_games']:,} games."
    )
    blank = f"Blank is beyond {MAX_ROUNDS} rounds, where a game counts as never ending."
    note = f"{_method(row, board)} {blank}\n{luck}"
    yield Section("play", "How it plays", pl.DataFrame(figures, schema, orient="row"), note)
    if (groups := rows_of(GROUP_WINS)).height:
        shown = groups.select("color_group", "first_owners", pl.col("^win_rate.*$").round(3))
        note = "A first owner completes the group before any other group of theirs."
        yield Section("first_owners", "How often each group's first owner wins", shown, note)
    if (changes := rows_of(REMEDIES)).height:
        alone = "Each is made alone, for these players. `boardmath balance` suits one board to all."
        note = "\n".join([*changes["purpose"].unique(maintain_order=True), alone])
        shown = changes.select("rank", "advice")
        yield Section("changes", "The changes that would help most", shown, note, as_list=True)


def sweep_play(sweep: Sweep, rows_of: RowsOf) -> Iterator[Section]:
    if sweep.games and (rows := rows_of(BOARD_PLAY)).height:
        shown = rows.sort("win_spread", nulls_last=True, maintain_order=True).select(
            pl.col("win_spread", "win_spread_low", "win_spread_high", "unfinished_rate").round(3),
            "median_rounds",
            settings=pl.col("board").str.replace("^[^/]*/", ""),
        )
        method = _method(rows.row(0, named=True), sweep.board)
        note = f"{method} The spread is between the win rates of groups' first owners."
        yield Section("play", "How the variants play, from the most even", shown.head(_MOST_VARIANTS), note)


def _method(row: dict[str, object], board: Board) -> str:
    strategy = "" if board.rules.junior else f" `{row['strategy']}`"
    return (
        f"{row['games']:,} games among {row['players']}{strategy} players, seed {row['seed']}, "
        f"at {row['seconds_per_turn']:g} seconds a turn, with 95% intervals."
    )
