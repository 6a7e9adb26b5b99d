"""The trades that a position states, and those that a search finds."""

import polars as pl

from boardmath.core.columns import count, flag, probability, text, with_interval
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.monopoly.advice.tables import columns as shared
from boardmath.monopoly.advice.tables.standing import FRONTIER_POINT, HERE, LAYOUT, POSITIONS, frontier_rises
from boardmath.monopoly.exact.tables.common import money

PER_TRADE = [HERE, "trade"]
_TERMS = text("terms", "Who gives what to whom.")
_SELLER = text("seller", "A party other than the buyer.", links_to="monopoly.position_players")
_CHANGE = shared.change("win_change", "That, less the chance on the same dice without it.")
_RANGE = [
    *shared.with_range(_CHANGE),
    text(
        "verdict",
        "For a party. It `depends` if the range holds both a clear gain and a clear loss.",
        one_of=["accept", "decline", "depends"],
        nullable=True,
    ),
]
_WIN_CHANGE = [
    shared.PLAYER,
    flag("is_party", "False for a bystander."),
    probability("win_rate", "The chance of winning after the trade."),
    *with_interval(_CHANGE, "ci"),
]


def _changes_cancel(*per: str) -> Law:
    return Law("one player's gain is the others' loss", close(pl.col("win_change").sum().over(*per), 0))


TRADES = Table(
    "monopoly.trades",
    "The trades that each position states.",
    key=[shared.POSITION, shared.TRADE],
    columns=[
        _TERMS,
        flag("all_gain", "Whether every party surely gains."),
        *shared.sampled(),
        shared.UNFINISHED,
    ],
    may_be_empty=True,
    simulated=True,
)

TRADE_EFFECTS = Table(
    "monopoly.trade_effects",
    "What each stated trade does to every player, and whether the two acceptance rules would take it.",
    key=[shared.POSITION, shared.TRADE, "player"],
    columns=[
        *_WIN_CHANGE,
        shared.signed("npv_gain", "What it adds to the NPV of the player's trajectory."),
        flag(
            "two_player_accepts",
            "For a party: whether they gain NPV, and no less than any other party.",
            nullable=True,
        ),
        shared.signed(
            "n_body_balance",
            "For a party: their gain − coupling × the proposer's + coupling × the others'.",
            nullable=True,
        ),
        flag("n_body_accepts", "For a party: whether that balance is 0 or more.", nullable=True),
        *shared.sampled(),
        *_RANGE,
    ],
    laws=[
        _changes_cancel(*PER_TRADE),
        Law(
            "monopoly.trades says whether all the parties gain",
            pl.col("all_gain") == ((pl.col("ci_low") > 0) | ~pl.col("is_party")).all().over(PER_TRADE),
            given=[lookup(TRADES, PER_TRADE, "all_gain")],
        ),
    ],
    caveats=[shared.PLAYED, shared.TRAJECTORY],
    may_be_empty=True,
    headline=True,
)

TRADE_FRONTIERS = Table(
    "monopoly.trade_frontiers",
    "Every player's frontier after each stated trade.",
    key=[shared.POSITION, shared.TRADE, shared.PLAYER, "cost"],
    columns=[
        money("cash", "The player's cash after the trade."),
        *FRONTIER_POINT,
        *LAYOUT,
    ],
    laws=[frontier_rises(*PER_TRADE, "player")],
    may_be_empty=True,
)


def _price(name: str, description: str) -> list[Column]:
    return with_interval(shared.amount(name, description, nullable=True), name)


TRADE_PRICES = Table(
    "monopoly.trade_prices",
    "What each seller in a stated trade should be paid, with its other terms held fixed.",
    key=[shared.POSITION, shared.TRADE, _SELLER],
    columns=[
        text(
            "buyer",
            "The party who takes the most deeds, by list price.",
            links_to="monopoly.position_players",
        ),
        shared.amount("stated_price", "The cash that the seller gets in the trade as stated."),
        shared.amount("lowest_price", "The lowest price tried. In a swap, the seller may pay all they have."),
        shared.amount("highest_price", "The highest price tried: all that the buyer has."),
        shared.amount(
            "npv_fair",
            "The price that gives the two equal trajectory gains, if they have the cash.",
            nullable=True,
        ),
        *_price("seller_break_even", "The lowest price at which the seller loses no win chance, if any."),
        *_price("buyer_break_even", "The highest price at which the buyer loses no win chance, if any."),
        *_price("nash", "The price that maximises the product of their gains. NULL if they can't both gain."),
        shared.amount(
            "tax",
            "The denial and position tax: the seller's break-even less the NPV-fair price.",
            nullable=True,
        ),
        *shared.sampled("The games played at each price."),
    ],
    laws=[
        Law(
            "the Nash price lies between the break-evens",
            pl.col("nash").is_null()
            | pl.col("nash").is_between(pl.col("seller_break_even"), pl.col("buyer_break_even")),
        ),
    ],
    caveats=[
        "A break-even at an end of the range means that the side gains at every price in it.",
        shared.PLAYED,
    ],
    may_be_empty=True,
)

TRADE_PRICE_CURVES = Table(
    "monopoly.trade_price_curves",
    "Every player's change in win chance at each price that was played.",
    key=[shared.POSITION, shared.TRADE, _SELLER, "price", "player"],
    columns=[
        shared.amount("price", "The cash that the seller gets."),
        *_WIN_CHANGE,
        *shared.sampled(),
    ],
    laws=[_changes_cancel(*PER_TRADE, "seller", "price")],
    caveats=[shared.PLAYED],
    may_be_empty=True,
)

TRADE_SEARCHES = Table(
    "monopoly.trade_searches",
    "How much of each position's search was pruned, and how much was played.",
    key=[shared.POSITION],
    columns=[
        count("considered", "The exchanges of deeds listed. Each stands for all its prices.", "exchanges"),
        count("dominated", "Those that the frontier ruled out.", "exchanges"),
        count("raced", "The best of the rest, which were played.", "exchanges"),
        count("finalists", "Those measured again on fresh dice.", "exchanges"),
        count("suggested", "Those from which every party surely gained.", "exchanges"),
        flag("is_complete", "False if there were too many exchanges to list them all."),
        *shared.sampled("All the games that the search played."),
    ],
    laws=[
        Law(
            "each stage keeps no more than the one before",
            (pl.col("suggested") <= pl.col("finalists"))
            & (pl.col("finalists") <= pl.col("raced"))
            & (pl.col("raced") <= pl.col("considered") - pl.col("dominated")),
        ),
        Law(
            "with two players there is nothing to find",
            (pl.col("players") > 2) | (pl.col("suggested") == 0),
            given=[lookup(POSITIONS, [HERE], "players")],
        ),
    ],
    simulated=True,
)

SUGGESTED_TRADES = Table(
    "monopoly.suggested_trades",
    "The trades that the search found, with what each does to every player on fresh dice.",
    key=[shared.POSITION, "rank", "player"],
    columns=[
        count("rank", "1 for the trade whose least-gaining party gains most.", "rank", at_least=1),
        text(
            "kind",
            "A `gathering` buys one set from several holders at once.",
            one_of=["sale", "swap", "package", "gathering", "cycle"],
        ),
        _TERMS,
        *_WIN_CHANGE,
        *shared.sampled(),
        shared.UNFINISHED,
        *_RANGE,
    ],
    laws=[
        _changes_cancel(HERE, "rank"),
        Law("every party surely gains", ~pl.col("is_party") | (pl.col("ci_low") > 0)),
    ],
    caveats=[shared.PLAYED],
    may_be_empty=True,
)
