"""Tables of change."""

import sys
from decimal import Decimal

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import CURRENCY, TITLE, count, figure, flag, text
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.counting import ways, ways_up_to
from boardmath.puzzles.fewest import GREEDY_SEARCH, fewest, fewest_up_to, greedy_counts, judge_greedy

_UNIT = "smallest unit"
_COIN_SET = text("coin_set", "The config's name.", links_to="puzzles.coin_sets")
_AMOUNT = count("amount", "The amount to pay.", _UNIT, pl.Int64)


def _coins(name: str, description: str, at_least: int) -> Column:
    return count(name, description, "coins", pl.Int64, at_least, nullable=True)


COIN_SETS = Table(
    "puzzles.coin_sets",
    "Each set of coins, and whether greedy change (always the largest coin that fits) is always best.",
    key=[_COIN_SET],
    columns=[
        TITLE,
        CURRENCY,
        text("unit", "What its smallest unit is called.", nullable=True),
        count(
            "decimals",
            "The decimals that its config writes amounts with: with 2, an amount of 100 is 1.00.",
            "digits",
            pl.Int16,
        ),
        Column("coins", pl.List(pl.Int64), "The coins, in ascending order.", unit=_UNIT),
        Column(
            "supplies",
            pl.List(pl.Int64),
            "How many there are of each, with NULL for no limit. NULL if none is limited.",
            unit="coins",
            nullable=True,
        ),
        count("up_to", "Every amount from 0 to this has a row.", _UNIT, pl.Int64),
        flag(
            "greedy_is_best",
            "Whether greedy pays every payable amount with the fewest coins.",
            nullable=True,
            caveat=f"NULL if supplies are limited, greedy is best up to {GREEDY_SEARCH:,} and `up_to`, "
            "and larger amounts can be paid.",
        ),
        count(
            "counterexample",
            "The smallest amount for which it doesn't.",
            _UNIT,
            pl.Int64,
            at_least=1,
            nullable=True,
        ),
        _coins("counterexample_fewest", "The fewest coins for that amount.", at_least=2),
        _coins(
            "counterexample_greedy", "The coins that greedy takes for it. NULL if it gets stuck.", at_least=3
        ),
    ],
    laws=[
        Law(
            "there is a counterexample exactly when greedy is not best",
            col("greedy_is_best").fill_null(True) == col("counterexample").is_null(),
        ),
        Law(
            "greedy does worse on the counterexample",
            (col("counterexample_greedy") > col("counterexample_fewest")).fill_null(True),
        ),
    ],
)

_ITS_COINS = lookup(COIN_SETS, ["coin_set"], "coins", "supplies", "counterexample", "greedy_is_best")
_AS_DOUBLE = col("ways").cast(pl.Float64, strict=False)

CHANGE_COUNTS = Table(
    "puzzles.change_counts",
    "The ways to pay each amount. The order of the coins doesn't matter.",
    key=[_COIN_SET, _AMOUNT],
    columns=[
        text("ways", "The exact count, with every digit."),
        figure(
            "ways_approx",
            "The count as a double, to sort and plot. NULL above about 1.8e308.",
            "ways",
            nullable=True,
        ),
    ],
    laws=[
        Law("the count is a whole number", col("ways").str.contains("^(0|[1-9][0-9]*)$")),
        Law(
            "the double is the count",
            pl.when(col("ways_approx").is_null())
            .then(_AS_DOUBLE > 1.79e308)
            .otherwise(close(col("ways_approx"), _AS_DOUBLE, 1e-14)),
        ),
        Law("there is one way to pay nothing", (col("amount") > 0) | (col("ways") == "1")),
        Law(
            "with unlimited coins that include a 1, counts never fall",
            col("supplies").is_not_null()
            | (col("coins").list.first() > 1)
            | (_AS_DOUBLE.shift(fill_value=1).over("coin_set", order_by="amount") <= _AS_DOUBLE),
            [_ITS_COINS],
        ),
    ],
)

_GREEDY_IS_FEWEST = col("greedy").eq_missing(col("fewest"))
_HANDFUL = col("handful").fill_null(col("coins") * 0)
_PAYS = (_HANDFUL * col("coins")).list.sum() == col("amount")

FEWEST_COINS = Table(
    "puzzles.fewest_coins",
    "The fewest coins that pay each amount, beside what greedy change takes.",
    key=[_COIN_SET, _AMOUNT],
    columns=[
        _coins("fewest", "The fewest coins. NULL if the amount can't be paid.", at_least=0),
        _coins(
            "greedy",
            "The coins used by always taking the largest that fits. NULL if that gets stuck.",
            at_least=0,
        ),
        Column(
            "handful",
            pl.List(pl.Int64),
            "One way to pay with the fewest: how many of each of the set's coins, in ascending order.",
            unit="coins",
            nullable=True,
        ),
    ],
    laws=[
        Law(
            "an amount has fewest coins exactly when there is a way to pay it",
            col("fewest").is_null() == (col("ways") == "0"),
            [lookup(CHANGE_COUNTS, ["coin_set", "amount"], "ways")],
        ),
        Law(
            "the handful pays the amount with that many coins",
            col("fewest").is_null() | (_PAYS & (_HANDFUL.list.sum() == col("fewest"))),
            [_ITS_COINS],
        ),
        Law("greedy never beats the fewest", col("greedy").is_null() | (col("greedy") >= col("fewest"))),
        Law(
            "greedy first fails at the set's counterexample",
            pl.when(col("greedy_is_best") | (col("amount") < col("counterexample")))
            .then(_GREEDY_IS_FEWEST)
            .when(col("amount") == col("counterexample"))
            .then(~_GREEDY_IS_FEWEST)
            .otherwise(True),
            [_ITS_COINS],
        ),
    ],
)


def change(coin_set: CoinSet) -> Frames:
    coins, supplies, up_to = coin_set.ascending, coin_set.supplies, coin_set.up_to
    settings = coin_set.model_dump(include={"currency", "unit", "decimals", "up_to"}) | {
        "title": coin_set.title or coin_set.name,
        "coins": coins,
        "supplies": [supplies.get(coin) for coin in coins] if supplies else None,
        **judge_greedy(coins, supplies, up_to)._asdict(),
    }
    amounts = np.array([*range(up_to + 1), *coin_set.single_amounts], dtype=np.int64)
    counts = _counts(coin_set).with_columns(amount=amounts)
    greedy = pl.Series(greedy_counts(amounts, coins, supplies)).replace(-1, None)
    paid = _handfuls(coin_set).with_columns(amount=amounts, greedy=greedy)
    return as_frames(
        {COIN_SETS: [settings], CHANGE_COUNTS: counts, FEWEST_COINS: paid}, coin_set=coin_set.name
    )


def change_rows(coin_set: CoinSet) -> dict[Table, int]:
    amounts = coin_set.up_to + 1 + len(coin_set.single_amounts)
    return {COIN_SETS: 1, CHANGE_COUNTS: amounts, FEWEST_COINS: amounts}


def _counts(coin_set: CoinSet) -> pl.DataFrame:
    coins, supplies = coin_set.ascending, coin_set.supplies
    counts = ways_up_to(coin_set.up_to, coins, supplies)
    counts += [ways(each, coins, supplies) for each in progress(coin_set.single_amounts, "Amounts counted")]
    approximate = [float(each) if each <= sys.float_info.max else None for each in counts]
    # Decimal is not subject to Python's limit on the digits that it prints.
    exact = [str(Decimal(each)) for each in counts]
    return pl.DataFrame({"ways": exact, "ways_approx": pl.Series(approximate, dtype=pl.Float64)})


def _handfuls(coin_set: CoinSet) -> pl.DataFrame:
    coins, supplies = coin_set.ascending, coin_set.supplies
    payable, table = fewest_up_to(coin_set.up_to, coins, supplies)
    singles = [fewest(each, coins, supplies) for each in progress(coin_set.single_amounts, "Amounts paid")]
    handfuls = pl.Series(np.vstack([table, *(each or [0] * len(coins) for each in singles)])).arr.to_list()
    paid = pl.Series([*payable.tolist(), *(handful is not None for handful in singles)])
    return pl.select(handful=pl.when(paid).then(handfuls)).with_columns(fewest=col("handful").list.sum())


RECIPE = Recipe(CoinSet, [COIN_SETS, CHANGE_COUNTS, FEWEST_COINS], change, row_counts=change_rows)
