"""The judge's tables: how true its chances are, what deeds are worth by it, and when to stay in jail."""

from collections.abc import Iterator
from typing import get_args

import polars as pl

from boardmath.core.columns import SEED, count, probability, text
from boardmath.core.intervals import average, cells, rate, steadied
from boardmath.core.recipe import Frames
from boardmath.core.sharing import on_every_core
from boardmath.core.table import Law, Table
from boardmath.core.workers import Workers
from boardmath.monopoly.advice.tables.columns import BOARD, played_change
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.exact.tables.common import money
from boardmath.monopoly.studies.config import RIVALS_HOUSES, Stage, Study
from boardmath.monopoly.studies.tables import columns as shared
from boardmath.monopoly.studies.tables.rows import Row, TableRows, frames_of

ALL = "all"
POSITIONS_PER_PIECE = 50

_STAGE = text(
    "stage",
    "`late`: as many houses stand as there are streets, a hotel being five. `early`: before that, while the "
    "bank has over a quarter of the deeds. `middle`: neither.",
    one_of=[*get_args(Stage), ALL],
)
_POSITIONS = count("positions", "The positions behind the row.", "positions", at_least=1)
_DRAWN = "Positions are drawn from games among `expert` players. Each is one observation."
_BY_THE_JUDGE = "The judge looks two rounds ahead of each. The interval leaves out any bias that this keeps."


CALIBRATION = Table(
    "monopoly.calibration",
    "Of the players to whom the judge, at its quick effort, gives about some chance, how many go on to win.",
    key=[
        shared.STUDY,
        text("table_size", "The players who began the game, or `all`."),
        _STAGE,
        count("tenth", "0 for chances under 10%, and so on.", "tenth", pl.Int16, at_most=9),
    ],
    columns=[
        BOARD,
        _POSITIONS,
        probability("forecast", "The mean chance that the judge gave."),
        *shared.rate_columns("win_rate", "The share that they won, with the luck taken out."),
        shared.GAMES,
        SEED,
    ],
    laws=[
        Law(
            "a forecast lies in its tenth",
            (10 * pl.col("forecast") - pl.col("tenth")).is_between(-1e-9, 1 + 1e-9),
        )
    ],
    caveats=[
        _DRAWN,
        "Rows are for all positions, for each table size and for each stage, not for both at once.",
    ],
    may_be_empty=True,
    played_by="`expert` in every seat",
)

DEED_WORTH = Table(
    "monopoly.deed_worth",
    "The win chance that each deed and each whole set adds, as a gift to a player who lacks it.",
    key=[
        shared.STUDY,
        _STAGE,
        text("kind", "One deed, or its whole set.", one_of=["deed", "set"]),
        count("position", "The deed's square, or the set's first.", "square"),
    ],
    columns=[
        BOARD,
        text("name", "The deed or the set."),
        text("color_group", "Its set: a color, `railroad` or `utility`."),
        money("price", "Its printed price."),
        *played_change(
            "win_change", "The mean rise in the player's chance. NULL from one position.", nullable=True
        ),
        _POSITIONS,
        SEED,
    ],
    laws=[Law("a gift adds to a player's chance", pl.col("ci_high").fill_null(0) >= 0)],
    caveats=[_DRAWN, _BY_THE_JUDGE, "A set is left out of a position in which it has buildings."],
    may_be_empty=True,
    question="What is a deed worth?",
    played_by="`expert` in every seat",
)

JAIL_CHOICES = Table(
    "monopoly.jail_choices",
    "Whether a new prisoner should stay in jail or pay to leave, by the stage and by what rivals have built.",
    key=[
        shared.STUDY,
        _STAGE,
        count(
            "rivals_houses",
            "At least so many, and fewer than in the next row. A hotel is five.",
            "houses",
            one_of=RIVALS_HOUSES,
        ),
    ],
    columns=[
        BOARD,
        *shared.rate_columns(
            "p_stay", "The share of positions in which the judge finds staying better.", "p_stay_ci"
        ),
        *played_change(
            "gain_by_paying",
            "What paying at once adds to their chance. NULL from one position.",
            nullable=True,
        ),
        _POSITIONS,
        SEED,
    ],
    laws=[
        Law(
            "where staying is never better, paying loses nothing",
            (pl.col("p_stay") > 0) | (pl.col("gain_by_paying").fill_null(0) >= 0),
        )
    ],
    caveats=[_DRAWN, _BY_THE_JUDGE],
    may_be_empty=True,
    question="Should I pay to leave jail?",
    played_by="`expert` in every seat",
)
TABLES = [CALIBRATION, DEED_WORTH, JAIL_CHOICES]


def win_chance_frames(study: Study, *, workers: Workers) -> Frames:
    if (part := study.win_chances) is None:
        return frames_of(TABLES)
    from boardmath.monopoly.studies.mid_game import NUMBERS_APART, findings

    pieces = [
        (study, part, players, numbers[at : at + POSITIONS_PER_PIECE])
        for players in part.players
        for numbers in [range(players * NUMBERS_APART, players * NUMBERS_APART + part.positions)]
        for at in range(0, part.positions, POSITIONS_PER_PIECE)
    ]
    found = list(on_every_core(workers).map(findings, pieces))
    calibration = _calibration([row for each in found for row in each.forecasts], part.games)
    worth = _deed_worth([row for each in found for row in each.gifts], study.board)
    jail = _jail_choices([row for each in found for row in each.jail])
    return frames_of(
        TABLES, calibration, worth, jail, study=study.name, board=study.board.name, seed=study.seed
    )


def usual_seconds(study: Study) -> float:
    if (part := study.win_chances) is None:
        return 0
    tested = min(part.positions, part.tested or part.positions)
    return len(part.players) * (
        tested * (0.02 + part.games / 600) + part.positions * part.deeds_and_jail / 100
    )


def _parts(rows: list[Row], *keys: str) -> Iterator[tuple[Row, pl.DataFrame]]:
    if rows:
        in_order = pl.DataFrame(rows).sort(keys, maintain_order=True)
        for values, part in in_order.partition_by(keys, as_dict=True).items():
            yield dict(zip(keys, values, strict=True)), part


def _and_all_stages(rows: list[Row]) -> list[Row]:
    return [*rows, *(row | {"stage": ALL} for row in rows)]


def _calibration(forecasts: list[Row], games: int) -> TableRows:
    rows = [row | {"table_size": ALL, "tenth": min(9, int(10 * row["forecast"]))} for row in forecasts]
    rows = [
        *_and_all_stages(rows),
        *(row | {"table_size": str(row["players"]), "stage": ALL} for row in rows),
    ]
    for key, part in _parts(rows, "table_size", "stage", "tenth"):
        means = part.group_by("number", maintain_order=True).agg(pl.mean("forecast", "won"))
        forecast = float(means["forecast"].to_numpy().mean())
        gap = steadied((means["won"] - means["forecast"]).to_numpy(), doubt=0.3)
        won = [min(1.0, max(0.0, forecast + each)) for each in gap]
        sizes = {"positions": means.height, "games": means.height * games, "forecast": forecast}
        yield CALIBRATION, key | sizes | cells("win_rate", won, "ci")


def _deed_worth(gifts: list[Row], board: Board) -> TableRows:
    deeds, sets = board.deeds(), {at: each for each in deed_sets(board) for at in each.positions}
    for key, part in _parts(_and_all_stages(gifts), "stage", "kind", "position"):
        at, is_set = key["position"], key["kind"] == "set"
        yield DEED_WORTH, key | cells("win_change", average(part["gain"]), "ci") | {
            "name": sets[at].name if is_set else deeds[at].name,
            "color_group": sets[at].name,
            "price": sum(deeds[each].price for each in (sets[at].positions if is_set else [at])),
            "positions": part.height,
        }  # fmt: skip


def _jail_choices(choices: list[Row]) -> TableRows:
    for key, part in _parts(_and_all_stages(choices), "stage", "rivals_houses"):
        stays = cells("p_stay", rate(int((part["gain"] < 0).sum()), part.height), "p_stay_ci")
        gain = cells("gain_by_paying", average(part["gain"]), "ci")
        yield JAIL_CHOICES, key | stays | gain | {"positions": part.height}
