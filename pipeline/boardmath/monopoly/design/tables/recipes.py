"""From boards and sweeps to the rows of how they play."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from boardmath.core import intervals
from boardmath.core.recipe import Frames
from boardmath.core.table import Table
from boardmath.core.words import money
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import is_played
from boardmath.monopoly.design.levers import COLUMNS, figures_of
from boardmath.monopoly.design.remedies import Remedy, remedies
from boardmath.monopoly.design.tables.play import BOARD_PLAY, GROUP_WINS, REMEDIES
from boardmath.monopoly.design.trial import REPORTING, Trial, games_for, try_out
from boardmath.monopoly.engine.config.settings import unplayable
from boardmath.monopoly.exact.sweeps.config import Batch, Sweep
from boardmath.monopoly.studies.tables.recipes import compile_engine

Row = dict[str, Any]
_GAMES_IN_A_BATCH = 10_000


def board_frames(board: Board) -> Frames:
    if not is_played(board):
        return _frames([], [])
    trial = try_out(board, games_for(board), REPORTING)
    return _frames([_play_row(trial) | _side_games(board, max(20, trial.games // 4))], [*_group_rows(trial)])


def remedy_frame(board: Board) -> pl.DataFrame:
    if not is_played(board):
        return REMEDIES.empty()
    before = try_out(board, games_for(board), REPORTING)
    found = enumerate(remedies(board, before.games), 1)
    return REMEDIES.from_rows(
        [_remedy_row(each, before, after) | {"rank": rank} for rank, (each, after) in found]
    )


def played_batches(sweep: Sweep) -> Iterator[Batch]:
    if not sweep.games:
        return iter([Batch(sweep, range(0))])
    step = max(1, _GAMES_IN_A_BATCH // sweep.games)
    return (Batch(sweep, range(start, min(start + step, sweep.size))) for start in range(0, sweep.size, step))


def variant_frames(batch: Batch) -> Frames:
    """Every variant has the same dice, so a gap between two is mostly the settings' doing."""
    plays, groups = [], list[Row]()
    for board in _playable(batch):
        trial = try_out(board, batch.sweep.games, REPORTING)
        plays.append(_play_row(trial))
        groups += _group_rows(trial)
    return _frames(plays, groups)


def board_counts(board: Board) -> dict[Table, int]:
    return _counts([board] * is_played(board))


def remedy_counts(board: Board) -> dict[Table, int]:
    return {} if is_played(board) else {REMEDIES: 0}


def variant_counts(batch: Batch) -> dict[Table, int]:
    return _counts(_playable(batch))


def warm_up(board: Board) -> None:
    if is_played(board):
        compile_engine(board)


def _playable(batch: Batch) -> list[Board]:
    return [board for board in batch.checked_boards() if not any(unplayable(board))]


def _counts(boards: Sequence[Board]) -> dict[Table, int]:
    return {BOARD_PLAY: len(boards), GROUP_WINS: sum(len(board.groups()) for board in boards)}


def _frames(plays: list[Row], groups: list[Row]) -> Frames:
    return {BOARD_PLAY: BOARD_PLAY.from_rows(plays), GROUP_WINS: GROUP_WINS.from_rows(groups)}


def _cells(**estimates: Sequence[float | None] | None) -> Row:
    return {k: v for name, each in estimates.items() for k, v in intervals.cells(name, each).items()}


def _labels(trial: Trial) -> Row:
    return {"board": trial.board.name, "games": trial.games, "seed": trial.board.balance.seed}


def _play_row(trial: Trial) -> Row:
    goals, seats = trial.board.balance, trial.seat_wins()
    strategy = "no-trade" if trial.board.rules.junior else goals.strategy
    table = {"players": goals.players, "strategy": strategy, "seconds_per_turn": goals.seconds_per_turn}
    return _labels(trial) | table | {"side_games": 0} | _cells(
        median_rounds=trial.median_length("rounds"),
        median_minutes=trial.median_length("minutes"),
        first_knockout=trial.first_knockout(),
        unfinished_rate=trial.unfinished(),
        first_seat_win_rate=intervals.rate(seats[0], trial.games),
        last_seat_win_rate=intervals.rate(seats[-1], trial.games),
        win_spread=trial.spread(),
    )  # fmt: skip


def _side_games(board: Board, games: int) -> Row:
    rivals = board.balance.players - 1
    winners = try_out(board, games, REPORTING, ["frontier", *["trading"] * rivals]).outcomes["winner"]
    best = intervals.rate(int((winners == 0).sum()), games)
    return {"side_games": games} | _cells(
        no_trade_unfinished_rate=try_out(board, games, REPORTING, "no-trade").unfinished(),
        best_player_win_rate=best,
        luck=[min(1, (1 - rate) * (rivals + 1) / rivals) for rate in (best.value, best.high, best.low)],
    )


def _group_rows(trial: Trial) -> Iterator[Row]:
    counts = trial.first_owners.T.tolist()
    for group, (owners, wins), rate in zip(trial.board.groups(), counts, trial.group_wins(), strict=True):
        yield (
            _labels(trial)
            | {"color_group": group, "first_owners": owners, "wins": wins}
            | _cells(win_rate=rate)
        )


def _remedy_row(remedy: Remedy, before: Trial, after: Trial) -> Row:
    (lever, group), aim = remedy.change, remedy.aim
    figures: list[Sequence[float | None] | None]
    if group:
        figures = [each.group_wins()[list(each.board.groups()).index(group)] for each in (before, after)]
    else:
        figures = [
            t.unfinished() if aim == "unfinished_rate" else t.median_length(aim) for t in (before, after)
        ]
    old, new = (each[0] if each else None for each in figures)
    row = {"lever": lever, "color_group": group, "percent": remedy.percent, "aim": aim}
    advice = f"{_instruction(remedy, before.board)} {_effect(aim, old, new)}".strip()
    return _labels(after) | row | {"advice": advice} | _cells(before=figures[0], after=figures[1])


def _instruction(remedy: Remedy, board: Board) -> str:
    lever, group = remedy.change
    what = f"{'Raise' if remedy.percent > 0 else 'Cut'} {remedy.change.words()}"
    if group is None:
        old, new = (money(getattr(each.rules, lever), board.currency) for each in (board, remedy.board))
        return f"{what} from {old} to {new}."
    before, after = board.streets(), remedy.board.streets()
    at = next(at for at in reversed(board.groups()[group]) if before[at] != after[at])
    column = COLUMNS[lever].stop - 1 if board.rules.hotels else COLUMNS[lever].start
    old, new = (money(figures_of(each[at])[column], board.currency) for each in (before, after))
    example = "a house on" if lever != "rents" else "a hotel on" if board.rules.hotels else "the rent of"
    return f"{what} by about {abs(remedy.percent)}% ({example} {before[at].name}: {new}, not {old})."


def _effect(aim: str, old: float | None, new: float | None) -> str:
    if old is None or new is None:
        return ""
    if aim == "win_rate":
        return f"Its first owner then wins {new:.0%} of games, not {old:.0%}."
    if aim == "unfinished_rate":
        return f"Then {new:.0%} of games never end, not {old:.0%}."
    return f"The median game then lasts {new:,.0f} {aim}, not {old:,.0f}."
