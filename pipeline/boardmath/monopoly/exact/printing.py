"""What `boardmath analyze` prints for a board and for a sweep."""

from itertools import groupby

import polars as pl
from polars import col

from boardmath.core.progress import progress
from boardmath.core.recipe import RowsOf, Section
from boardmath.core.words import money
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.building import Builder
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.layouts import bank, color_groups
from boardmath.monopoly.exact.sweeps.config import Sweep, batches
from boardmath.monopoly.exact.tables.balance import BALANCE, BALANCED_RENTS
from boardmath.monopoly.exact.tables.boards import BOARDS
from boardmath.monopoly.exact.tables.common import BUILT_LEVELS
from boardmath.monopoly.exact.tables.income import GROUP_EPT, IS_STREET
from boardmath.monopoly.exact.tables.landing import LANDING, SETTLING
from boardmath.monopoly.exact.tables.sweeps import SETTINGS, Totals, variants_long_run

_LEAVE = col("jail_policy") == "leave"
_LEAVING = "Prisoners pay at once."
_SHOWN = 10


def analyze_board(board: Board, rows_of: RowsOf) -> list[Section]:
    sections = [_groups(board, rows_of), _landing(board, rows_of)]
    sections += [] if board.rules.junior else [_build_order(board)]
    sections.append(_movement(board, rows_of))
    return [section for section in sections if section.rows.height]


def _groups(board: Board, rows_of: RowsOf) -> Section:
    builds = any(bank(board)) and not board.rules.junior
    levels = ["3 houses", "hotel"] if builds else ["monopoly"]
    groups = rows_of(GROUP_EPT).filter(_LEAVE, ~IS_STREET | col("level").is_in(levels))
    verdict = pl.when(col("payback_ratio") < 1).then(pl.lit("fast")).otherwise(pl.lit("slow"))
    outliers = rows_of(BALANCE).filter(_LEAVE, "is_outlier").select("color_group", "level", outlier=verdict)
    rows = groups.join(outliers, on=["color_group", "level"], how="left", maintain_order="left")
    note = f"EPT is the rent from one opponent's turn. {_LEAVING} Outliers are far from the median payback."
    return Section(
        "groups",
        "Groups: cost, income and payback",
        rows.select("color_group", "level", "cost", "ept", "payback_turns", "outlier"),
        "\n".join(filter(None, [note, rows_of(BOARDS)["outside_model"].item(), _doubt(board, rows_of)])),
    )


def _doubt(board: Board, rows_of: RowsOf) -> str | None:
    if (target := board.balance.target_payback) is None:
        return None
    wild = rows_of(BALANCED_RENTS).filter(_LEAVE, "is_far_fetched", col("balanced_rent").is_not_null())
    if not wild.height:
        return None
    factors = wild["balanced_rent"] / wild["rent"].clip(1)
    worst = wild.row(factors.log().abs().arg_max() or 0, named=True)
    new, old = (money(worst[name], board.currency) for name in ("balanced_rent", "rent"))
    return (
        f"Warning: a payback of {target:g} turns at every level takes far-fetched rents, such as {new} for "
        f"{worst['property']} at the level '{worst['level']}', where it is {old} now."
    )


def _landing(board: Board, rows_of: RowsOf) -> Section:
    landing = rows_of(LANDING)
    staying = landing.filter(~_LEAVE)["per_roll"].alias("per_roll_if_staying")
    rows = landing.filter(_LEAVE).select("position", "square", "in_jail", "^per_.*$", "end_of_turn", staying)
    note = f"{_LEAVING} In the last column, they stay for as long as they may."
    if board.rules.junior:
        rows, note = rows.drop(staying.name), _LEAVING
    return Section("landing", "Landing odds in the long run", rows, note, plot=("square", "per_roll"))


def _build_order(board: Board) -> Section:
    """Only for all the groups together, as the table of every portfolio takes far longer."""
    order = Builder().order(list(color_groups(board, deed_ept(board)).values()), *bank(board))
    streets = board.streets()
    stages: list[dict[str, object]] = []
    built: dict[int, int] = {}
    for group, run in groupby(enumerate(order.purchases, 1), lambda each: streets[each[1].position].group):
        bought = list(run)
        step, last = bought[-1]
        built |= {each.position: each.buildings for _, each in bought}
        levels = [built.get(at) for at in board.groups()[group]]
        reached = {
            "up_to": BUILT_LEVELS[last.buildings - 1],
            "streets": f"{levels.count(last.buildings)} of {len(levels)}",
        }
        totals = {"total_cost": int(order.total_cost[step]), "total_ept": float(order.total_ept[step])}
        stages.append({"color_group": group, **reached, **totals})
    rows = pl.DataFrame(stages[:_SHOWN])
    note = f"The first stages of always buying the run of buildings with the best return. {_LEAVING}"
    return Section("build_order", "Where to build first, holding every group", rows, note)


def _movement(board: Board, rows_of: RowsOf) -> Section:
    rolls = (
        rows_of(LANDING).group_by("jail_policy", maintain_order=True).agg(rolls_per_turn=pl.sum("per_turn"))
    )
    rows = rolls.join(rows_of(SETTLING).drop("board"), on="jail_policy", maintain_order="left")
    if board.rules.junior:
        rows = rows.filter(_LEAVE).drop("jail_policy")
    note = "Turns from the start until odds are within 1% of the long run: on every square, and overall."
    return Section("movement", "Turns", rows, note)


def analyze_sweep(sweep: Sweep, rows_of: RowsOf) -> list[Section]:
    """Works through the batches itself, since a large sweep's tables would not fit in memory."""
    totals, closest = Totals(), pl.DataFrame()
    for batch in progress(list(batches(sweep)), f"Batches of {sweep.name}"):
        made = variants_long_run(batch)
        totals.add_landing(made[SETTINGS], made[LANDING])
        totals.add_groups(made[SETTINGS], made[GROUP_EPT].filter(level="hotel"))
        closest = pl.concat([closest, _spreads(made[BALANCE])]).sort("spread", maintain_order=True).head(5)
    odds = ["low_value", "low_per_roll", "high_value", "high_per_roll"]
    ranks = ["best_value", "best_rank", "worst_value", "worst_rank"]
    sections = [
        Section(
            "squares",
            f"The square that each setting moves most, over {sweep.size:,} variants",
            _widest(totals.square_swings(), "square", "in_jail", *odds),
            "Each figure is a mean over the other settings. Settings that move nothing are left out.",
        ),
        Section(
            "groups",
            "The group whose payback rank each setting moves most, with hotels",
            _widest(totals.group_swings().filter(ranked_by="payback"), "color_group", *ranks),
        ),
        Section(
            "balance",
            "The best-balanced variants, with hotels",
            closest,
            f"The spread is the slowest group's payback over the fastest's. {_LEAVING}",
        ),
    ]
    return [section for section in sections if section.rows.height] or sections[:1]


def _widest(swings: pl.DataFrame, *columns: str) -> pl.DataFrame:
    moved = swings.filter(col("swing") > 0).sort("swing", descending=True, maintain_order=True)
    widest = moved.unique("setting", keep="first", maintain_order=True)
    return widest.select("setting", "jail_policy", *columns)


def _spreads(balance: pl.DataFrame) -> pl.DataFrame:
    payback, group = col("payback_turns"), col("color_group")
    return (
        balance.filter(_LEAVE, level="hotel")
        .filter((payback.fill_null(0) > 0).all().over("board"))
        .group_by("board", maintain_order=True)
        .agg(
            spread=payback.max() / payback.min(),
            fastest=group.sort_by(payback).first(),
            slowest=group.sort_by(payback).last(),
        )
        .select("spread", "fastest", "slowest", settings=col("board").str.replace("^[^/]*/", ""))
    )
