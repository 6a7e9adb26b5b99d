"""Tables of what to invest in, by cash in hand and turns left."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import figure, probability, signed, text
from boardmath.core.markov import Floats
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Lookup, Table, close, lookup
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.planning import Planner, cash_grid, first_best, given_up
from boardmath.wheeler_dealer.tables.card import COMMODITIES
from boardmath.wheeler_dealer.tables.columns import COMMODITY, EXCHANGE, MONEY, commodity, money, turn_count

GOALS = ("at_end", "at_any_time")

_SITUATION = [
    turn_count("turns_left", "The player's own turns left, this one included."),
    money("bankroll", "Cash in hand.", at_least=0),
]
_BEST = [
    text(
        "commodity",
        "The best commodity. Ties go to the higher mean, then the lower sd. "
        "NULL if the player can pay for none, or may pass and should.",
        nullable=True,
    ),
    money("stake", "The sum to invest in it, or 0.", at_least=0),
]
_RUNNER_UP = commodity("runner_up", "The next best commodity that the player can pay for.", nullable=True)
_CAVEATS = [
    "Only the exchange is modelled: rents, deeds and cards don't change the player's cash.",
    "Approximate where `wheeler_dealer.exchanges.plans_are_exact` is false.",
]
_CAN_PAY = Law("the player can pay the stake", col("stake") <= col("bankroll"))


def _best_mean(commodities: pl.LazyFrame) -> pl.LazyFrame:
    # Rounding a payout down can make a smaller stake better, by less than 1.
    slack = 1e-9 * col("total_return").max() + col("payoff_multiple").is_not_null().any()
    return commodities.group_by("exchange").agg(best_mean=col("mean").max().clip(lower_bound=0), slack=slack)


BEST_FOR_CASH = Table(
    "wheeler_dealer.best_for_cash",
    "The commodity that leads to the most expected cash at the end of the game.",
    key=[EXCHANGE, *_SITUATION],
    columns=[
        *_BEST,
        signed("expected_profit", "Expected final cash less the bankroll, with best play.", MONEY),
        _RUNNER_UP,
        figure(
            "margin",
            "The expected cash lost by taking the runner-up this turn. 0 is a tie.",
            MONEY,
            nullable=True,
        ),
    ],
    laws=[
        _CAN_PAY,
        Law(
            "no plan beats the best mean every turn",
            col("expected_profit") <= col("turns_left") * (col("best_mean") + col("slack")),
            [Lookup(COMMODITIES, ["exchange"], _best_mean)],
        ),
    ],
    caveats=_CAVEATS,
)

CHOICES = Table(
    "wheeler_dealer.choices",
    "Every commodity that a player can pay for, and what comes of choosing it.",
    key=[EXCHANGE, *_SITUATION, COMMODITY],
    columns=[
        money("stake", "The best sum to invest in it.", at_least=1),
        signed("expected_profit", "Expected profit from choosing it now and playing best afterwards.", MONEY),
        figure("given_up", "How far that falls short of the best choice. 0 for a best one.", MONEY),
        signed(
            "expected_profit_sticking",
            "Expected profit from the largest possible stake on it every turn, stopping if unable to pay.",
            MONEY,
        ),
        probability(
            "p_priced_out", "The chance that a player who sticks to it meets a turn when they can't pay."
        ),
    ],
    laws=[
        _CAN_PAY,
        Law(
            "a choice and what it gives up add up to the best plan",
            (col("expected_profit") + col("given_up") - col("best")).abs()
            <= 1e-9 * (1 + col("best").abs() + col("given_up")),
            [lookup(BEST_FOR_CASH, BEST_FOR_CASH.key, best="expected_profit")],
        ),
        Law(
            "nobody is priced out of a last turn that they can pay for",
            (col("turns_left") > 1) | (col("p_priced_out") == 0),
        ),
    ],
    caveats=_CAVEATS,
    may_be_empty=True,
)

_ANY_TIME = col("goal") == "at_any_time"
_AIM = ["exchange", "target", "bankroll"]
_WITH_A_TURN_LESS = col("p_target").shift(fill_value=0).over(*_AIM, "goal", order_by="turns_left")

BEST_FOR_TARGET = Table(
    "wheeler_dealer.best_for_target",
    "The commodity that gives the best chance of reaching a sum of cash.",
    key=[EXCHANGE, "target", "goal", "turns_left", "bankroll"],
    columns=[
        money("target", "The cash to reach, the bankroll included.", at_least=1),
        text(
            "goal",
            "`at_end`: hold the target after the last turn. `at_any_time`: hold it once, if only to lose it.",
            one_of=GOALS,
        ),
        *_SITUATION,
        *_BEST,
        probability("p_target", "The chance of meeting the goal, with best play."),
        _RUNNER_UP,
        probability(
            "margin", "The chance lost by taking the runner-up this turn. 0 is a tie.", nullable=True
        ),
    ],
    laws=[
        _CAN_PAY,
        Law(
            "a target in hand has been reached",
            ~_ANY_TIME | (col("bankroll") < col("target")) | close(col("p_target"), 1),
        ),
        Law(
            "holding a target at the end is no easier than holding it once",
            col("p_target") <= col("p_target").filter(_ANY_TIME).first().over(*_AIM, "turns_left") + 1e-9,
        ),
        Law(
            "another turn never makes it harder to hold a target once",
            ~_ANY_TIME | (col("p_target") + 1e-9 >= _WITH_A_TURN_LESS),
        ),
    ],
    caveats=_CAVEATS,
)


def plans(exchange: Exchange) -> Frames:
    planner = Planner(exchange, cash_grid(exchange).cells(), np.array(exchange.bankrolls()))
    profits = np.array(list(planner.expected_profits()))
    for_targets = [
        _best(planner, planner.target_chances(target, goal == "at_any_time"), "p_target").with_columns(
            target=pl.lit(target, pl.Int64), goal=pl.lit(goal)
        )
        for target, goal in progress(list(product(exchange.target_sums(), GOALS)), "Targets")
    ]
    best = profits.max(axis=1)
    choices = [_choices(planner, profits, best, each.name) for each in exchange.commodities]
    frames = {
        BEST_FOR_CASH: _best(planner, profits, "expected_profit"),
        CHOICES: pl.concat(choices).sort("turns_left", "bankroll", maintain_order=True),
        BEST_FOR_TARGET: pl.concat(for_targets),
    }
    return as_frames(frames, exchange=exchange.name)


def plan_rows(exchange: Exchange) -> dict[Table, int]:
    bankrolls, turns = exchange.bankrolls(), exchange.most_turns
    least = [min(exchange.stakes(each), default=each.full_stake) for each in exchange.commodities]
    return {
        BEST_FOR_CASH: turns * len(bankrolls),
        CHOICES: turns * sum(stake <= cash for stake in least for cash in bankrolls),
        BEST_FOR_TARGET: turns * len(bankrolls) * len(GOALS) * len(exchange.target_sums()),
    }


def _situations(planner: Planner) -> pl.DataFrame:
    turns_left, bankroll = np.meshgrid(np.arange(1, planner.turns + 1), planner.bankrolls, indexing="ij")
    return pl.DataFrame({"turns_left": turns_left.ravel(), "bankroll": bankroll.ravel()})


def _best(planner: Planner, by_turns_left: Iterable[Floats], figure: str) -> pl.DataFrame:
    names = pl.Series([bet.commodity or None for bet in planner.bets], dtype=pl.String)
    best, top, runner_up, margin = map(np.hstack, zip(*map(planner.best_two, by_turns_left), strict=True))
    rows = _situations(planner).with_columns(
        pl.Series(figure, top),
        commodity=names.gather(best),
        stake=planner.stakes[best],
        runner_up=names.gather(runner_up),
        margin=margin,
    )
    return rows.with_columns(pl.when(col("margin").is_finite()).then(col("runner_up", "margin")))


def _choices(planner: Planner, profits: Floats, best: Floats, name: str) -> pl.DataFrame:
    rows = np.flatnonzero(planner.commodities == name)
    own = np.hstack(list(profits[:, rows]))
    sticking, p_stop = map(np.concatenate, zip(*planner.sticking_to(name), strict=True))
    choices = _situations(planner).with_columns(
        commodity=pl.lit(name),
        stake=planner.stakes[rows][first_best(own)],
        expected_profit=own.max(axis=0),
        given_up=given_up(own.max(axis=0), best.ravel()),
        expected_profit_sticking=sticking,
        p_priced_out=p_stop,
    )
    return choices.filter(col("bankroll") >= planner.stakes[rows].min())


RECIPE = Recipe(Exchange, [BEST_FOR_CASH, CHOICES, BEST_FOR_TARGET], plans, row_counts=plan_rows)
