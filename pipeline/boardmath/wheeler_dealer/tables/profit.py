"""Tables of the profit from backing one commodity turn after turn."""

from fractions import Fraction
from itertools import combinations, pairwise, permutations

import polars as pl
from polars import col

from boardmath.core.columns import count, figure, flag, probability, signed, sums_to_1
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Lookup, Table, close
from boardmath.wheeler_dealer.bets import Profit, compare
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.tables.columns import COMMODITY, EXCHANGE, MONEY, commodity, money, turn_count

QUANTILES = {"q05": 5, "q25": 25, "median": 50, "q75": 75, "q95": 95}

_TURNS = turn_count("turns", "The turns that the player takes.")
_ALWAYS_PAYS = "The player invests the full stake every turn, and is taken always to be able to pay."
_RUN = ["exchange", "commodity", "turns"]

PROFIT_DISTRIBUTION = Table(
    "wheeler_dealer.profit_distribution",
    "The exact distribution of total profit after some turns of one commodity.",
    key=[EXCHANGE, COMMODITY, _TURNS, count("wins", "How many of the rolls win.", "rolls", pl.Int16)],
    columns=[
        money("profit", "The total profit with that many wins."),
        probability("probability", "The chance of exactly this profit."),
        probability("cdf", "The chance of this profit or less."),
        probability(
            "normal_cdf",
            "The same, from a normal distribution of equal mean and sd. NULL if the sd is 0.",
            nullable=True,
        ),
    ],
    laws=[
        Law("probabilities sum to 1", sums_to_1("probability", *_RUN)),
        Law(
            "the CDF is their running sum",
            close(col("cdf"), col("probability").cum_sum().over(_RUN, order_by="wins")),
        ),
    ],
    caveats=[_ALWAYS_PAYS],
)


def _from_the_distribution(rows: pl.LazyFrame) -> pl.LazyFrame:
    return rows.group_by(_RUN).agg(
        summed_mean=(col("profit") * col("probability")).sum(),
        widest=col("profit").abs().max(),
        summed_ahead=col("probability").filter(col("profit") > 0).sum(),
    )


_SUMMED = [Lookup(PROFIT_DISTRIBUTION, _RUN, _from_the_distribution)]

PROFIT_SUMMARY = Table(
    "wheeler_dealer.profit_summary",
    "Quantiles of total profit after some turns of one commodity, and the normal approximation's error.",
    key=[EXCHANGE, COMMODITY, _TURNS],
    columns=[
        signed("mean", "The expected total profit.", MONEY),
        figure("sd", "Its standard deviation.", MONEY),
        *(
            money(name, f"The smallest profit at which the CDF reaches {level}%.")
            for name, level in QUANTILES.items()
        ),
        probability("p_ahead", "The chance of a profit above 0."),
        probability("p_even", "The chance of a profit of exactly 0."),
        probability("p_loss", "The chance of a profit below 0."),
        probability(
            "normal_cdf_at_zero", "The normal approximation to `p_loss`. NULL if the sd is 0.", nullable=True
        ),
        probability(
            "normal_error",
            "The widest gap between the exact and normal CDFs. NULL if the sd is 0.",
            nullable=True,
        ),
    ],
    laws=[
        Law("a player is ahead, even or behind", close(col("p_ahead") + col("p_even") + col("p_loss"), 1)),
        Law("quantiles rise", pl.all_horizontal(col(low) <= col(high) for low, high in pairwise(QUANTILES))),
        Law(
            "the mean is that of the distribution",
            (col("mean") - col("summed_mean")).abs() <= 1e-12 * col("widest"),
            _SUMMED,
        ),
        Law(
            "the chance of being ahead is that of the distribution",
            close(col("p_ahead"), col("summed_ahead")),
            _SUMMED,
        ),
        Law(
            "the normal error is at least the error at 0",
            (col("sd") == 0)
            | (col("normal_error") + 1e-9 >= (col("normal_cdf_at_zero") - col("p_loss")).abs()),
        ),
    ],
    caveats=[_ALWAYS_PAYS],
)

_PAIR = [
    "exchange",
    "turns",
    pl.min_horizontal("commodity", "rival").alias("first"),
    pl.max_horizontal("commodity", "rival").alias("second"),
]

DOMINANCE = Table(
    "wheeler_dealer.dominance",
    "Each commodity against each other one, when both are backed for the same number of turns.",
    key=[EXCHANGE, COMMODITY, commodity("rival", "The commodity that it is compared with."), _TURNS],
    columns=[
        flag(
            "mean_variance",
            "Whether it has at least the rival's mean and at most its sd, and is better in one.",
        ),
        flag(
            "first_order",
            "Whether it has first-order stochastic dominance: anyone who likes more money prefers it.",
        ),
        flag(
            "second_order",
            "Whether it has second-order stochastic dominance: anyone who also dislikes risk prefers it.",
        ),
        probability("p_beats", "The chance of ending with more profit than a player who backs the rival."),
        probability("p_ties", "The chance of ending with the same profit."),
    ],
    laws=[
        Law("first-order dominance implies second-order", ~col("first_order") | col("second_order")),
        Law("no two commodities dominate each other", col("second_order").sum().over(_PAIR) <= 1),
        Law("one of a pair wins, or they tie", close(col("p_beats").sum().over(_PAIR) + col("p_ties"), 1)),
    ],
    caveats=[_ALWAYS_PAYS, "The two players roll separately."],
    may_be_empty=True,
)


def profits(exchange: Exchange) -> Frames:
    bets, runs, outcomes, summaries = exchange.full_bets(), {}, [], []
    for bet in progress(bets, "Commodities"):
        runs[bet] = [Profit(bet, turns) for turns in range(1, exchange.most_turns + 1)]
        for turns, profit in enumerate(runs[bet], 1):
            key = {"exchange": exchange.name, "commodity": bet.commodity, "turns": turns}
            outcomes += [key | _outcome(profit, wins) for wins in range(turns + 1)]
            summaries.append(key | _summary(profit))
    compared = {}
    for bet, rival in progress(list(combinations(bets, 2)), "Pairs of commodities"):
        compared[bet, rival], compared[rival, bet] = zip(*map(compare, runs[bet], runs[rival]), strict=True)
    pairs = [
        (exchange.name, bet.commodity, rival.commodity, turns, better, *comparison)
        for bet, rival in permutations(bets, 2)
        for better in [bet.beats_on_mean_and_risk(rival)]
        for turns, comparison in enumerate(compared[bet, rival], 1)
    ]
    dominance = pl.DataFrame(pairs, schema=DOMINANCE.schema, orient="row")
    return as_frames({PROFIT_DISTRIBUTION: outcomes, PROFIT_SUMMARY: summaries, DOMINANCE: dominance})


def profit_rows(exchange: Exchange) -> dict[Table, int]:
    commodities, turns = len(exchange.commodities), exchange.most_turns
    return {
        PROFIT_DISTRIBUTION: commodities * turns * (turns + 3) // 2,
        PROFIT_SUMMARY: commodities * turns,
        DOMINANCE: commodities * (commodities - 1) * turns,
    }


def _outcome(profit: Profit, wins: int) -> dict[str, object]:
    return {
        "wins": wins,
        "profit": profit.profits[wins],
        "probability": profit.weights[wins] / profit.total,
        "cdf": profit.running[wins] / profit.total,
        "normal_cdf": profit.normal_cdf(profit.profits[wins]),
    }


def _summary(profit: Profit) -> dict[str, object]:
    behind, not_ahead = profit.chance_below(0), profit.chance_below(1)
    return {
        "mean": profit.mean,
        "sd": profit.sd,
        **{name: profit.quantile(Fraction(level, 100)) for name, level in QUANTILES.items()},
        "p_ahead": float(1 - not_ahead),
        "p_even": float(not_ahead - behind),
        "p_loss": float(behind),
        "normal_cdf_at_zero": profit.normal_cdf(0),
        "normal_error": profit.normal_error(),
    }


RECIPE = Recipe(Exchange, [PROFIT_DISTRIBUTION, PROFIT_SUMMARY, DOMINANCE], profits, row_counts=profit_rows)
