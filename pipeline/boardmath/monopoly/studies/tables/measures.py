"""The article's measures of a position: trajectories, denial values, NPVs, paths and orders of approach."""

import polars as pl
from polars import col

from boardmath.core.columns import count, figure, flag, probability, signed, text, with_interval
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.monopoly.advice.tables import columns as shared
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.advice.tables.columns import ITS_PLAYERS
from boardmath.monopoly.advice.tables.standing import HERE, PER_PLAYER
from boardmath.monopoly.exact.tables.common import DEED_SET, EPT, MONEY, PROPERTY, frontier_rises, money
from boardmath.monopoly.exact.tables.common import POSITION as SQUARE_POSITION
from boardmath.monopoly.studies.tables.columns import TRAJECTORY

TRAJECTORIES = Table(
    "monopoly.trajectories",
    "Every player's expected cash, buildings and EPT, round by round, over the expected length of the game.",
    key=[shared.POSITION, shared.PLAYER, "round"],
    columns=[
        count("round", "Rounds from now. The figures are for its end.", "rounds"),
        figure("cash", "Expected cash.", MONEY),
        count("buildings", "Buildings standing. A hotel counts as five.", "houses"),
        figure("ept", "EPT of the deeds as built.", EPT),
        figure("worth", "Cash, and what selling and mortgaging everything would raise.", MONEY),
        flag("is_bankrupt", "Whether the trajectory has ended in bankruptcy."),
        *shared.played_share("p_bankrupt", "The share of simulated games in which they are out by then."),
        *shared.sampled(),
    ],
    laws=[
        Law(
            "a trajectory starts from the player's worth",
            (col("round") > 0) | close(col("worth"), col("now")),
            given=[lookup(standing.POSITION_PLAYERS, PER_PLAYER, now="worth")],
        ),
        Law(
            "the bankrupt stay out",
            (col("p_bankrupt").diff().over(PER_PLAYER) >= 0).fill_null(True)
            & (col("is_bankrupt") == col("is_bankrupt").cum_max().over(PER_PLAYER)),
        ),
    ],
    caveats=[TRAJECTORY],
    played_by=ITS_PLAYERS,
)

POSITION_DEEDS = Table(
    "monopoly.position_deeds",
    "Each owned deed, and whether it is worth more sold to fund building.",
    key=[shared.POSITION, SQUARE_POSITION],
    columns=[
        PROPERTY,
        DEED_SET,
        shared.player("owner", "Who holds it."),
        count("buildings", "Houses on it. 5 is a hotel.", "houses"),
        flag("mortgaged", "Whether it is mortgaged."),
        figure("denial_ept", "Its highest denial value over the opponents.", EPT),
        text(
            "advice",
            "`sell` or `keep` if the whole interval says so; also `keep` if the sale would break up a full "
            "group and lower EPT. `nothing to fund`: the owner has no other group to build on. `no buyer`: "
            "nobody has its list price. `built`: its group has buildings.",
            one_of=["sell", "keep", "unclear", "nothing to fund", "no buyer", "built"],
        ),
        shared.player(
            "buyer", "The opponent it adds most to, of those who can pay its list price.", nullable=True
        ),
        money("price", "The NPV-fair price, or the list price if that is more.", nullable=True),
        signed(
            "funded_ept", "What that sale adds to the owner's frontier EPT at their cash.", EPT, nullable=True
        ),
        *shared.played_change("win_change", "What the sale does to the owner's win chance.", nullable=True),
        *shared.sampled(nullable=True),
    ],
    caveats=[
        "The buyer may well refuse that price: `monopoly.suggested_trades` has deals that suit both.",
        shared.PLAYED,
    ],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)

DENIAL_VALUES = Table(
    "monopoly.denial_values",
    "What holding each deed denies to each opponent.",
    key=[shared.POSITION, SQUARE_POSITION, "opponent"],
    columns=[
        PROPERTY,
        shared.player("owner", "Who holds it."),
        shared.player("opponent", "Who is denied it."),
        figure(
            "denial_ept",
            "The opponent's frontier EPT at their cash with the deed, minus without it. "
            "0 if they have none of its set.",
            EPT,
        ),
    ],
    laws=[
        Law(
            "the highest is the one in monopoly.position_deeds",
            close(col("denial_ept").max().over(HERE, "position"), col("highest")),
            given=[lookup(POSITION_DEEDS, [HERE, "position"], highest="denial_ept")],
        ),
    ],
    may_be_empty=True,
)

TRADE_EFFECTS = Table(
    "monopoly.trade_effects",
    "What each stated trade does to every player, and whether the two acceptance rules would take it.",
    key=[shared.POSITION, shared.TRADE, "player"],
    columns=[
        *trades.WIN_CHANGE,
        signed("npv_gain", "What it adds to the NPV of the player's trajectory.", MONEY),
        flag(
            "two_player_accepts",
            "For a party: whether they gain NPV, and no less than any other party.",
            nullable=True,
        ),
        signed(
            "n_body_balance",
            "For a party: their gain − coupling × the proposer's + coupling × the others'.",
            MONEY,
            nullable=True,
        ),
        flag("n_body_accepts", "For a party: whether that balance is 0 or more.", nullable=True),
        *shared.sampled(),
        *trades.RANGE,
    ],
    laws=[
        trades.changes_cancel(*trades.PER_TRADE),
        Law(
            "monopoly.trades says whether all the parties gain",
            col("all_gain") == ((col("ci_low") > 0) | ~col("is_party")).all().over(trades.PER_TRADE),
            given=[lookup(trades.TRADES, trades.PER_TRADE, "all_gain")],
        ),
    ],
    caveats=[shared.PLAYED, TRAJECTORY],
    may_be_empty=True,
    question="Who gains from a trade?",
    played_by=ITS_PLAYERS,
)


def _price(name: str, description: str, prefix: str = "") -> list[Column]:
    return with_interval(shared.amount(name, description, nullable=True), prefix)


TRADE_PRICES = Table(
    "monopoly.trade_prices",
    "What each seller in a stated trade should be paid, with its other terms held fixed.",
    key=[shared.POSITION, shared.TRADE, trades.SELLER],
    columns=[
        shared.player("buyer", "The party who takes the most deeds, by list price."),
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
            col("nash").is_null() | col("nash").is_between(col("seller_break_even"), col("buyer_break_even")),
        ),
    ],
    caveats=[
        "A break-even at an end of the range means that the side gains at every price in it.",
        shared.PLAYED,
    ],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)

_DEPTH = count("depth", "The number of trades.", "trades", pl.Int16, at_least=1, at_most=3)

TRADE_PATHS = Table(
    "monopoly.trade_paths",
    "Runs of up to three trades that raise a player's frontier, and the win chance that each moves.",
    key=[shared.POSITION, shared.PLAYER, "path"],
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
        *shared.played_change("impact_share", "The win chance that the whole path adds for the player."),
        flag("worthwhile", "Whether it is agreed, and surely adds win chance: a point or more."),
        flag("dead_end", "Whether it adds no such win chance, and leads to no worthwhile path."),
        *shared.sampled(),
    ],
    laws=[
        Law(
            "a worthwhile path is agreed, has impact and is no dead end",
            ~col("worthwhile") | (col("agreed") & (col("ci_low") > 0) & ~col("dead_end")),
        ),
        Law(
            "a path of several trades follows an earlier one",
            (col("follows") < col("path")).fill_null(False) == (col("depth") > 1),
        ),
    ],
    caveats=["A beam search keeps the most promising paths at each depth, not all of them.", shared.PLAYED],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)

DEPTH_FRONTIERS = Table(
    "monopoly.depth_frontiers",
    "The envelope of the frontiers that a player can reach with up to one, two or three trades.",
    key=[shared.POSITION, shared.PLAYER, "paths_allowed", "depth", "cost"],
    columns=[
        text(
            "paths_allowed",
            "Which rows of `monopoly.trade_paths` count.",
            one_of=["all", "agreed", "worthwhile"],
        ),
        _DEPTH,
        shared.amount("cost", "Cash spent from now on deeds and building, net of sales and mortgages."),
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
        frontier_rises(*PER_PLAYER, "paths_allowed", "depth"),
        Law(
            "an envelope reaches at least the ceiling of not trading",
            col("ept").max().over(*PER_PLAYER, "paths_allowed", "depth") >= col("ceiling_ept") * (1 - 1e-6),
            given=[standing.of_player("ceiling_ept")],
        ),
    ],
    simulated=True,
    played_by=ITS_PLAYERS,
)

_PER_TARGET = [HERE, "buyer", "color_group"]
_BUYER = shared.player("buyer", "The player who wants the whole set.")

APPROACH_SELLERS = Table(
    "monopoly.approach_sellers",
    "For a set that several opponents hold: what each asks, before and after guessing the buyer's aim.",
    key=[shared.POSITION, _BUYER, DEED_SET, "seller"],
    columns=[
        shared.player("seller", "An opponent who holds part of it."),
        Column("properties", pl.List(pl.String), "Their deeds in it.", unit="names"),
        money("list_price", "What they ask while they suspect nothing."),
        *_price(
            "knowing_price",
            "The Nash price for completing the set, or else their break-even. "
            "NULL if no price that the buyer can pay would do.",
            "ci",
        ),
        flag("has_nash_price", "Whether some price for completing the set suits both."),
        *shared.sampled("The games played at each price."),
    ],
    laws=[Law("a set has several sellers", pl.len().over(_PER_TARGET) > 1)],
    caveats=[
        "Each player's two most promising sets are priced, of those they could buy at list prices.",
        shared.PLAYED,
    ],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)

APPROACH_ORDERS = Table(
    "monopoly.approach_orders",
    "Each order of approaching a set's holders, and one offer to all, with the cost of what it reveals.",
    key=[shared.POSITION, _BUYER, DEED_SET, "rank"],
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
        *shared.played_change("impact_share", "The win chance that the set adds at list prices.", "impact"),
        *shared.sampled("The games played at each price."),
    ],
    laws=[
        Law(
            "a simultaneous offer reveals nothing",
            ~col("simultaneous") | ((col("information_cost") == 0) & (col("p_refused") == 0)),
        ),
    ],
    caveats=["The chance of a guess is the position's `guess_probability`.", shared.PLAYED],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)

AHEAD = [TRADE_PATHS, DEPTH_FRONTIERS, APPROACH_SELLERS, APPROACH_ORDERS]
"""Those that look more than one trade ahead."""
POSITION_TABLES = [
    *(standing.POSITIONS, standing.POSITION_PLAYERS, standing.POSITION_FRONTIERS, TRAJECTORIES),
    *(standing.KNOCKOUTS, POSITION_DEEDS, DENIAL_VALUES, standing.POSITION_BIDS),
    *(trades.TRADES, TRADE_EFFECTS, trades.TRADE_FRONTIERS, TRADE_PRICES),
    *(trades.TRADE_PRICE_CURVES, trades.TRADE_SEARCHES, trades.SUGGESTED_TRADES, *AHEAD),
]
"""In the order in which they are published."""
