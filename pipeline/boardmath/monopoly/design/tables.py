"""The tables of how each board and variant plays, and of the changes that would help it."""

from collections.abc import Iterator, Sequence
from typing import Any

from polars import col

from boardmath.core import intervals
from boardmath.core.columns import SEED, count, figure, probability, text, with_interval
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Table, close, lookup
from boardmath.core.words import money
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design.goals import EVEN_ENOUGH, MAX_ROUNDS, evened_out, is_played, wanted_length
from boardmath.monopoly.design.levers import COLUMNS, figures_of
from boardmath.monopoly.design.remedies import COUNT, Remedy, accepted_unfinished, remedies
from boardmath.monopoly.design.trial import REPORTING, Measure, Trial, games_for, try_out
from boardmath.monopoly.engine.config.settings import unplayable
from boardmath.monopoly.exact.sweeps.config import Batch, Sweep, batches_of
from boardmath.monopoly.exact.tables.common import BOARD, COLOR_GROUP
from boardmath.monopoly.strategies import NAMES
from boardmath.monopoly.studies.tables.columns import GAMES, OUR_PLAYERS, count_column, is_share
from boardmath.monopoly.studies.tables.recipes import compile_engine

_WHICH = "A variant has rows only if its sweep sets `games`. A board that can't be played has none."
_BEYOND = f"Null if beyond {MAX_ROUNDS} rounds."


BOARD_PLAY = Table(
    "monopoly.board_play",
    "How each board plays: a game's length, seat advantage, luck, and how uneven its groups are.",
    key=[BOARD],
    columns=[
        count("players", "At the table.", "players", at_least=2),
        text("strategy", "How they all play.", one_of=NAMES),
        text("even_out", "What the board's goals ask to be equal among its groups.",
             one_of=["wins", "payback", "nothing"]),
        figure("seconds_per_turn", "The pace at which turns count as minutes. It is assumed.", "seconds"),
        *with_interval(figure("median_rounds", f"The median game's length. {_BEYOND}", "rounds",
                              nullable=True)),
        *with_interval(figure("median_minutes", "The same by the clock.", "minutes", nullable=True)),
        *with_interval(figure("first_knockout", f"The median round of the first bankruptcy. {_BEYOND}",
                              "rounds", nullable=True)),
        *with_interval(probability("unfinished_rate", f"The share still going after {MAX_ROUNDS} rounds.")),
        *with_interval(probability("first_seat_win_rate", "The share of games won by whoever moves first.")),
        *with_interval(probability("last_seat_win_rate", "And by whoever moves last.")),
        *with_interval(probability("win_spread", "The highest `win_rate` in `monopoly.board_group_wins`, "
                                   "less the lowest, among groups with 20 first owners or more.",
                                   nullable=True)),
        *with_interval(probability("no_trade_unfinished_rate", "The share that never end if nobody trades.",
                               nullable=True)),
        *with_interval(probability("best_player_win_rate", "The share won by one `frontier` player among "
                               "`trading` ones.", nullable=True)),
        *with_interval(probability("luck", "The games that this player loses, over those that an equal "
                                   "would: 1 if skill counts for nothing, 0 if it always wins.",
                                   nullable=True)),
        count_column("side_games", "Games behind each of the last three figures. Variants have none."),
        GAMES,
        SEED,
    ],
    laws=[
        Law("someone is knocked out before the game ends",
            col("median_rounds").is_null() | (col("first_knockout") <= col("median_rounds"))),
        Law("the median is known when half of the games end",
            col("median_rounds").is_not_null() == (col("unfinished_rate") <= 0.5)),
        Law("two seats share no win", col("first_seat_win_rate") + col("last_seat_win_rate") <= 1 + 1e-9),
    ],
    caveats=[OUR_PLAYERS, _WHICH, "A game that never ends goes to the highest net worth."],
    may_be_empty=True,
    question="How long does a board take to play?",
    played_by="the row's `strategy`, unless a column names others",
)  # fmt: skip

GROUP_WINS = Table(
    "monopoly.board_group_wins",
    "How often each group's first owner wins: a player who completes it before any other group of theirs.",
    key=[BOARD, COLOR_GROUP],
    columns=[
        count_column("first_owners", "Players whose first group it was.", "players"),
        count_column("wins", "Those who won."),
        *with_interval(probability("win_rate", "Their share.", nullable=True)),
        GAMES,
        SEED,
    ],
    laws=[
        is_share("win_rate", "wins", "first_owners"),
        Law("no game is won twice", col("wins").sum().over("board") <= col("games")),
    ],
    caveats=[OUR_PLAYERS, _WHICH, "This is a correlation: rich players complete dear groups."],
    may_be_empty=True,
    played_by="the board's `strategy` in `monopoly.board_play`",
)

REMEDIES = Table(
    "monopoly.board_remedies",
    f"Up to {COUNT} changes that would help each named board most, each made alone.",
    key=[BOARD, count("rank", "1 helps most.", "rank", at_least=1)],
    columns=[
        text("advice", "The change and its effect, in words."),
        text("purpose", "What the change is for and what to aim at, in words."),
        text("lever", "What changes.", one_of=LEVERS),
        text("color_group", "Whose figures change. Null for a rule.", nullable=True),
        count("percent", "The rise, or below 0 the cut.", "percent", at_least=-100),
        text("aim", "What it mends. `win_rate` is that of the group's first owner.",
             one_of=["win_rate", "unfinished_rate", "rounds", "minutes"]),
        *with_interval(figure("before", "That figure now.", "as `aim` says", nullable=True)),
        *with_interval(figure("after", "With the change, on equal dice.", "as `aim` says", nullable=True)),
        GAMES,
        SEED,
    ],
    laws=[
        Law("a group's figure now is the report's",
            (col("aim") != "win_rate")
            | close(col("before"), col("win_rate")).fill_null(col("before").is_null()),
            given=[lookup(GROUP_WINS, ["board", "color_group"], "win_rate")]),
    ],
    caveats=[OUR_PLAYERS, "The changes are chosen on other dice than those that measure them."],
    may_be_empty=True,
    played_by="the board's `strategy` in `monopoly.board_play`",
)  # fmt: skip


Row = dict[str, Any]
_GAMES_IN_A_BATCH = 10_000


def board_frames(board: Board) -> Frames:
    if not is_played(board):
        return as_frames({BOARD_PLAY: [], GROUP_WINS: [], REMEDIES: []})
    trial = try_out(board, games_for(board), REPORTING)
    play = _play_row(trial) | _side_games(board, max(20, trial.games // 4))
    found = enumerate(remedies(trial), 1)
    changes = [_remedy_row(each, trial, after) | {"rank": rank} for rank, (each, after) in found]
    return as_frames({BOARD_PLAY: [play], GROUP_WINS: list(_group_rows(trial)), REMEDIES: changes})


def played_batches(sweep: Sweep) -> Iterator[Batch]:
    if not sweep.games:
        return iter([Batch(sweep, range(0))])
    return batches_of(sweep, max(1, _GAMES_IN_A_BATCH // sweep.games))


def variant_frames(batch: Batch) -> Frames:
    """Every variant has the same dice, so a gap between two is mostly the settings' doing."""
    plays, groups = [], list[Row]()
    for board in _playable(batch):
        trial = try_out(board, batch.sweep.games, REPORTING)
        plays.append(_play_row(trial))
        groups += _group_rows(trial)
    return as_frames({BOARD_PLAY: plays, GROUP_WINS: groups})


def board_counts(board: Board) -> dict[Table, int]:
    return _counts([board]) if is_played(board) else _counts([]) | {REMEDIES: 0}


def variant_counts(batch: Batch) -> dict[Table, int]:
    return _counts(_playable(batch))


def _playable(batch: Batch) -> list[Board]:
    return [board for board in batch.checked_boards() if not any(unplayable(board))]


def _counts(boards: Sequence[Board]) -> dict[Table, int]:
    return {BOARD_PLAY: len(boards), GROUP_WINS: sum(len(board.groups()) for board in boards)}


def _cells(**estimates: Measure) -> Row:
    return {k: v for name, each in estimates.items() for k, v in intervals.cells(name, each).items()}


def _labels(trial: Trial) -> Row:
    return {"board": trial.board.name, "games": trial.games, "seed": trial.board.balance.seed}


def _play_row(trial: Trial) -> Row:
    goals, seats = trial.board.balance, trial.seat_wins()
    strategy = "no-trade" if trial.board.rules.junior else goals.strategy
    table = {"players": goals.players, "strategy": strategy, "seconds_per_turn": goals.seconds_per_turn}
    return _labels(trial) | table | {"side_games": 0, "even_out": evened_out(goals)} | _cells(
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
        row = {"color_group": group, "first_owners": owners, "wins": wins}
        yield _labels(trial) | row | _cells(win_rate=rate)


def _remedy_row(remedy: Remedy, before: Trial, after: Trial) -> Row:
    (lever, group), aim = remedy.change, remedy.aim
    figures: list[Measure]
    if group:
        figures = [each.group_wins()[list(each.board.groups()).index(group)] for each in (before, after)]
    else:
        figures = [
            t.unfinished() if aim == "unfinished_rate" else t.median_length(aim) for t in (before, after)
        ]
    old, new = (each[0] if each else None for each in figures)
    row = {"lever": lever, "color_group": group, "percent": remedy.percent, "aim": aim}
    advice = f"{_instruction(remedy, before.board)} {_effect(aim, old, new)}".strip()
    row |= {"advice": advice, "purpose": _purpose(aim, before)}
    return _labels(after) | row | _cells(before=figures[0], after=figures[1])


def _purpose(aim: str, trial: Trial) -> str:
    goals = trial.board.balance
    if aim == "unfinished_rate":
        most = f"{100 * accepted_unfinished(goals):.3g}%"
        return f"A change to the money is to make more games end. Aim for at most {most} that never do."
    if aim != "win_rate":
        length = f"{wanted_length(goals)[0]:,} {aim}"
        return f"A change to the money is to bring the median game to the goal of {length}."
    now = f", where it is now {100 * spread.value:.0f}" if (spread := trial.spread()) else ""
    return (
        f"Aim for a gap of at most {100 * EVEN_ENOUGH:.0f} points between the groups whose first owners win "
        f"most and least{now}. A change to a group brings its win rate nearer to the others', and it usually "
        "takes several to close the gap."
    )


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


RECIPES = [
    Recipe(Board, [BOARD_PLAY, GROUP_WINS, REMEDIES], board_frames, row_counts=board_counts,
           warm_up=compile_engine, seconds=lambda board: 2.2 * is_played(board)),
    Recipe(Sweep, [BOARD_PLAY, GROUP_WINS], variant_frames, split=played_batches, row_counts=variant_counts,
           seconds=lambda sweep: sweep.size * sweep.games / 25_000),
]  # fmt: skip
