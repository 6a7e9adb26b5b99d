"""Growth NPV for every color group, by cash and horizon, and the best group for each."""

from functools import partial
from itertools import product

import polars as pl
from polars import col

from boardmath.core.columns import count, figure, signed, text
from boardmath.core.recipe import Frames
from boardmath.core.table import Law, Table, close, totals
from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.exact.growth import growth_npv
from boardmath.monopoly.exact.layouts import bank, highest_level
from boardmath.monopoly.exact.movement import landing_odds
from boardmath.monopoly.exact.tables.common import BOARD, COLOR_GROUP, MONEY, money

OPPONENTS = 3
HORIZONS = (5, 10, 20, 30, 50, 100)
CASH_IN_SIXTHS = (0, 1, 2, 3, 4, 6, 8, 12)
"""Of the starting cash."""

_CELL = ["board", "horizon", "cash"]
_HORIZON = count("horizon", "The rounds of rent that count.", "rounds", at_least=1)
_CASH = money("cash", "The cash in hand once the group is owned.")
_MODEL = (
    f"The owner has {OPPONENTS} opponents, who leave jail at once. They pay no rent, draw no salary, and buy "
    "whole levels when cash and the bank allow. Each round is discounted by 2%."
)

GROWTH_NPV = Table(
    "monopoly.growth_npv",
    "What each color group is worth to an owner who starts unbuilt, and builds from cash and its own rent.",
    key=[BOARD, _HORIZON, _CASH, COLOR_GROUP],
    columns=[
        figure(
            "article_npv", "By the article's method: odds of ending a turn there, and free buildings.", MONEY
        ),
        figure("gross_npv", "With every landing counted, and buildings still free.", MONEY),
        signed("npv", "The corrected NPV: every landing is counted, and buildings are paid for.", MONEY),
        money("deed_cost", "The printed price of the group's deeds, which no NPV here subtracts."),
        count("buildings", "On each street at the horizon. 5 is a hotel.", "houses", pl.Int16, at_most=HOTEL),
        count("rounds_to_hotels", "The round in which the hotels are bought.", "rounds", nullable=True),
    ],
    laws=[
        Law(
            "buildings lower the NPV, and nothing else does",
            pl.when(col("buildings") > 0)
            .then(col("npv") <= col("gross_npv"))
            .otherwise(close(col("npv"), col("gross_npv"))),
        ),
        Law(
            "a longer horizon collects no less rent",
            (col("gross_npv").diff().over("board", "color_group", "cash", order_by="horizon") >= 0).fill_null(
                True
            ),
        ),
        Law(
            "hotels are bought within the horizon or not at all",
            (col("rounds_to_hotels") <= col("horizon")).fill_null(False) == (col("buildings") == HOTEL),
        ),
    ],
    caveats=[
        _MODEL,
        "The article's own odds for orange differ from these. `meta.reproductions` uses those.",
    ],
    may_be_empty=True,
)

BEST_GROUPS = Table(
    "monopoly.best_groups",
    "The color group with the highest growth NPV, by horizon and cash.",
    key=[BOARD, _HORIZON, _CASH],
    columns=[
        text("color_group", "The best by corrected NPV. Ties go to board order."),
        signed("npv", "Its corrected NPV.", MONEY),
        text("runner_up", "The second best.", nullable=True),
        signed("runner_up_npv", "Its corrected NPV.", MONEY, nullable=True),
        text("best_by_article", "The best by the article's method."),
        text("best_after_deeds", "The best by corrected NPV less the printed price of the deeds."),
    ],
    laws=[
        Law(
            "the best has the highest NPV in monopoly.growth_npv",
            close(col("npv"), col("highest")),
            given=[totals(GROWTH_NPV, _CELL, highest=pl.max("npv"))],
        ),
    ],
    caveats=[_MODEL],
    may_be_empty=True,
)


def _cash_levels(board: Board) -> list[int]:
    return sorted({board.rules.starting_cash * sixths // 6 for sixths in CASH_IN_SIXTHS})


def growth_tables(board: Board) -> Frames:
    landing, streets, rows = landing_odds(board), board.streets(), []
    methods = [("article_npv", landing.end_of_turn), ("gross_npv", landing.per_turn)]
    model = partial(growth_npv, opponents=OPPONENTS, rules=board.rules)
    for horizon, cash, (name, positions) in product(HORIZONS, _cash_levels(board), board.groups().items()):
        group = [streets[at] for at in positions]
        top = highest_level(len(group), *bank(board))
        grow = partial(model, group, cash=cash, horizon=horizon, highest_level=top)
        cell = {"board": board.name, "horizon": horizon, "cash": cash, "color_group": name}
        free = {
            column: grow(odds[positions].tolist(), count_building_costs=False).npv for column, odds in methods
        }
        net = vars(grow(landing.per_turn[positions].tolist()))
        rows.append(cell | free | net | {"deed_cost": sum(street.price for street in group)})
    growth = GROWTH_NPV.from_rows(rows)

    def ranked(column: str, by: pl.Expr) -> pl.Expr:
        return col(column).sort_by(by, descending=True, maintain_order=True)

    npv = col("npv")
    best = growth.group_by(_CELL, maintain_order=True).agg(
        ranked("color_group", npv).first(),
        npv.max(),
        runner_up=ranked("color_group", npv).slice(1, 1).first(),
        runner_up_npv=ranked("npv", npv).slice(1, 1).first(),
        best_by_article=ranked("color_group", col("article_npv")).first(),
        best_after_deeds=ranked("color_group", npv - col("deed_cost")).first(),
    )
    return {GROWTH_NPV: growth, BEST_GROUPS: best}


def growth_counts(board: Board) -> dict[Table, int]:
    cells, groups = len(HORIZONS) * len(_cash_levels(board)), len(board.groups())
    return {GROWTH_NPV: cells * groups, BEST_GROUPS: cells if groups else 0}
