"""Looking more than one trade ahead: paths, the frontiers that they reach, and orders of approach."""

import polars as pl

from boardmath.core.columns import count, figure, flag, probability, text, with_interval
from boardmath.core.table import Column, Law, Table
from boardmath.monopoly.advice.tables import standing
from boardmath.monopoly.advice.tables.columns import PLAYED, PLAYER, POSITION, amount, change, sampled
from boardmath.monopoly.exact.tables.common import DEED_SET, EPT, MONEY, money

_DEPTH = Column("depth", pl.Int16, "The number of trades.", unit="trades", at_least=1, at_most=3)

TRADE_PATHS = Table(
    "monopoly.trade_paths",
    "Runs of up to three trades that raise a player's frontier, and the win chance that each moves.",
    key=[POSITION, PLAYER, "path"],
    columns=[
        count("path", "The path's number, from 1.", "number", at_least=1),
        count("follows", "The path that this one adds a trade to.", "number", at_least=1, nullable=True),
        _DEPTH,
        text("terms", "The last trade: at the least price that the partner accepts, or for all the cash."),
        text(
            "groups_completed",
            "The sets that the player has completed on the way, joined by `+`.",
            nullable=True,
        ),
        flag("agreed", "Whether every partner on the way accepts, by the two-player rule."),
        money("cash", "The player's cash afterwards."),
        figure("frontier_ept", "The most EPT that this cash and mortgages could then reach.", EPT),
        figure("ceiling_ept", "The most EPT that any cash could then reach.", EPT),
        *with_interval(
            change("impact_share", "The win chance that the whole path adds for the player."), "ci"
        ),
        flag("worthwhile", "Whether it is agreed, and surely adds win chance: a point or more."),
        flag("dead_end", "Whether it adds no such win chance, and leads to no worthwhile path."),
        *sampled(),
    ],
    laws=[
        Law(
            "a worthwhile path is agreed, has impact and is no dead end",
            ~pl.col("worthwhile") | (pl.col("agreed") & (pl.col("ci_low") > 0) & ~pl.col("dead_end")),
        ),
        Law(
            "a path of several trades follows an earlier one",
            (pl.col("follows") < pl.col("path")).fill_null(False) == (pl.col("depth") > 1),
        ),
    ],
    caveats=["A beam search keeps the most promising paths at each depth, not all of them.", PLAYED],
    may_be_empty=True,
)

DEPTH_FRONTIERS = Table(
    "monopoly.depth_frontiers",
    "The envelope of the frontiers that a player can reach with up to one, two or three trades.",
    key=[POSITION, PLAYER, "paths_allowed", "depth", "cost"],
    columns=[
        text(
            "paths_allowed",
            "Which rows of `monopoly.trade_paths` count.",
            one_of=["all", "agreed", "worthwhile"],
        ),
        _DEPTH,
        amount("cost", "Cash spent from now on deeds and building, net of sales and mortgages."),
        standing.FRONTIER_POINT[1],
        count(
            "path",
            "The path that reaches this point. NULL for not trading.",
            "number",
            at_least=1,
            nullable=True,
        ),
        flag("dead_end", "Whether that path is a dead end."),
    ],
    laws=[
        standing.frontier_rises(*standing.PER_PLAYER, "paths_allowed", "depth"),
        Law(
            "an envelope reaches at least the ceiling of not trading",
            pl.col("ept").max().over(*standing.PER_PLAYER, "paths_allowed", "depth")
            >= pl.col("ceiling_ept") * (1 - 1e-6),
            given=[standing.of_player("ceiling_ept")],
        ),
    ],
    simulated=True,
)

_PER_TARGET = [standing.HERE, "buyer", "color_group"]
_BUYER = text("buyer", "The player who wants the whole set.", links_to="monopoly.position_players")

APPROACH_SELLERS = Table(
    "monopoly.approach_sellers",
    "For a set that several opponents hold: what each asks, before and after guessing the buyer's aim.",
    key=[POSITION, _BUYER, DEED_SET, "seller"],
    columns=[
        text("seller", "An opponent who holds part of it.", links_to="monopoly.position_players"),
        Column("properties", pl.List(pl.String), "Their deeds in it.", unit="names"),
        money("list_price", "What they ask while they suspect nothing."),
        *with_interval(
            amount(
                "knowing_price",
                "The Nash price for completing the set, or else their break-even. "
                "NULL if no price that the buyer can pay would do.",
                nullable=True,
            ),
            "ci",
        ),
        flag("has_nash_price", "Whether some price for completing the set suits both."),
        *sampled("The games played at each price."),
    ],
    laws=[Law("a set has several sellers", pl.len().over(_PER_TARGET) > 1)],
    caveats=[
        "Each player's two most promising sets are priced, of those they could buy at list prices.",
        PLAYED,
    ],
    may_be_empty=True,
)

APPROACH_ORDERS = Table(
    "monopoly.approach_orders",
    "Each order of approaching a set's holders, and one offer to all, with the cost of what it reveals.",
    key=[POSITION, _BUYER, DEED_SET, "rank"],
    columns=[
        count(
            "rank",
            "1 for the simultaneous offer; then the orders, safest and cheapest first.",
            "rank",
            at_least=1,
        ),
        Column("sellers", pl.List(pl.String), "The sellers, in the order of approach.", unit="names"),
        flag("simultaneous", "Whether this is one offer to them all at once."),
        figure("expected_price", "The expected total price, if nobody refuses.", MONEY),
        *with_interval(
            figure("information_cost", "That, less the price of the simultaneous offer.", MONEY), "ci"
        ),
        probability(
            "p_refused", "The chance that a seller guesses, and then won't sell at any price in reach."
        ),
        *with_interval(change("impact_share", "The win chance that the set adds at list prices."), "impact"),
        *sampled("The games played at each price."),
    ],
    laws=[
        Law(
            "a simultaneous offer reveals nothing",
            ~pl.col("simultaneous") | ((pl.col("information_cost") == 0) & (pl.col("p_refused") == 0)),
        ),
    ],
    caveats=["The chance of a guess is the position's `guess_probability`.", PLAYED],
    may_be_empty=True,
)
