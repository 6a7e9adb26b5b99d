"""What `boardmath analyze` prints for an exchange."""

from collections.abc import Iterator

import polars as pl
from polars import col

from boardmath.core.recipe import RowsOf, Section
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.tables.card import COMMODITIES, EXCHANGES, LAST_DITCH
from boardmath.wheeler_dealer.tables.plans import BEST_FOR_CASH, BEST_FOR_TARGET
from boardmath.wheeler_dealer.tables.profit import DOMINANCE, PROFIT_SUMMARY

_FIRST_COLUMNS = ["commodity", "investment", "total_return", "p_win", "mean", "sd"]


def analyze(exchange: Exchange, rows: RowsOf) -> Iterator[Section]:
    turns = max(1, exchange.turns_of(seat=1, players=4))
    settings = rows(EXCHANGES).row(0, named=True)
    rounded = (
        "" if settings["plans_are_exact"] else f" Approximate: cash is rounded to {settings['cash_unit']:,}."
    )
    targets = exchange.target_sums()
    target = targets[len(targets) // 2]
    aims = rows(BEST_FOR_TARGET).filter(
        col("bankroll") < target, target=target, goal="at_end", turns_left=turns
    )
    yield Section(
        "commodities",
        "One turn's profit",
        rows(COMMODITIES).select(*_FIRST_COLUMNS, "p_loss", "normal_cdf_at_zero", "undominated"),
        "p_loss is exact; normal_cdf_at_zero only approximates it. "
        "Undominated: nothing else has as high a mean for as low an sd.",
        plot=("commodity", "mean"),
    )
    yield Section(
        "best_for_cash",
        "What to buy for the most expected cash",
        _bands(rows(BEST_FOR_CASH).filter(col("turns_left").is_in([1, turns]))),
        f"With one turn left, and with a whole four-player game ahead.{rounded}",
    )
    yield Section(
        "best_for_target",
        f"What to buy to finish with {target:,} or more (turns left: {turns})",
        aims.gather_every(max(1, aims.height // 10)).select("bankroll", "commodity", "stake", "p_target"),
        rounded.strip(),
    )
    profits = rows(PROFIT_SUMMARY).filter(turns=turns)
    yield Section(
        "profit",
        f"Total profit from one commodity every turn (turns: {turns})",
        profits.select("commodity", "q05", "median", "q95", "p_ahead", "normal_error"),
        "For a player who can always pay. normal_error is the normal CDF's widest miss.",
    )
    yield Section(
        "dominance", "Worse than a rival for every risk-averse player, over one turn", _dominated(rows)
    )
    yield Section(
        "last_ditch",
        "The last-ditch bet",
        _last_ditch(rows),
        f"With at least {exchange.last_ditch_minimum:,} in hand, take the first line "
        "that you can pay for and that covers the rest of your debt.",
    )


def _bands(plan: pl.DataFrame) -> pl.DataFrame:
    """Runs of bankrolls that call for the same commodity."""
    return (
        plan.group_by(run=pl.struct("turns_left", "commodity").rle_id(), maintain_order=True)
        .agg(
            col("turns_left").first(),
            bankroll_from=col("bankroll").min(),
            bankroll_to=col("bankroll").max(),
            commodity=col("commodity").first().fill_null("(nothing)"),
        )
        .drop("run")
    )


def _dominated(rows: RowsOf) -> pl.DataFrame:
    pairs = (
        rows(DOMINANCE).filter("second_order", turns=1).select(commodity="rival", dominated_by="commodity")
    )
    return pairs.group_by("commodity", maintain_order=True).agg(col("dominated_by").str.join(", "))


def _last_ditch(rows: RowsOf) -> pl.DataFrame:
    """Each commodity once, at its largest useful stake."""
    bets = (
        rows(LAST_DITCH).drop_nulls("commodity").sort("stake", "cash_from").unique("commodity", keep="last")
    )
    return bets.sort(["p_saved", "shortfall_to", "commodity"], descending=[True, True, False]).select(
        "commodity", "stake", covers_up_to="shortfall_to", p_saved="p_saved"
    )
