"""A position's tables that hold the article's measures: trajectories, denial values and NPVs of trades."""

import polars as pl

from boardmath.core.columns import count, figure, flag, probability, text, with_interval
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.monopoly.advice.tables import columns as shared
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.advice.tables.standing import HERE, PER_PLAYER
from boardmath.monopoly.exact.tables.common import DEED_SET, EPT, MONEY, PROPERTY, money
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
        *with_interval(
            probability("p_bankrupt", "The share of simulated games in which they are out by then."), "ci"
        ),
        *shared.sampled(),
    ],
    laws=[
        Law(
            "a trajectory starts from the player's worth",
            (pl.col("round") > 0) | close(pl.col("worth"), pl.col("now")),
            given=[lookup(standing.POSITION_PLAYERS, PER_PLAYER, now="worth")],
        ),
        Law(
            "the bankrupt stay out",
            (pl.col("p_bankrupt").diff().over(PER_PLAYER) >= 0).fill_null(True)
            & (pl.col("is_bankrupt") == pl.col("is_bankrupt").cum_max().over(PER_PLAYER)),
        ),
    ],
    caveats=[TRAJECTORY],
)

POSITION_DEEDS = Table(
    "monopoly.position_deeds",
    "Each owned deed, and whether it is worth more sold to fund building.",
    key=[shared.POSITION, SQUARE_POSITION],
    columns=[
        PROPERTY,
        DEED_SET,
        text("owner", "Who holds it.", links_to="monopoly.position_players"),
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
        text(
            "buyer",
            "The opponent it adds most to, of those who can pay its list price.",
            nullable=True,
            links_to="monopoly.position_players",
        ),
        money("price", "The NPV-fair price, or the list price if that is more.", nullable=True),
        shared.signed(
            "funded_ept", "What that sale adds to the owner's frontier EPT at their cash.", EPT, nullable=True
        ),
        *with_interval(
            shared.change("win_change", "What the sale does to the owner's win chance.", nullable=True), "ci"
        ),
        *shared.sampled(nullable=True),
    ],
    caveats=[
        "The buyer may well refuse that price: `monopoly.suggested_trades` has deals that suit both.",
        shared.PLAYED,
    ],
    may_be_empty=True,
)

DENIAL_VALUES = Table(
    "monopoly.denial_values",
    "What holding each deed denies to each opponent.",
    key=[shared.POSITION, SQUARE_POSITION, "opponent"],
    columns=[
        PROPERTY,
        text("owner", "Who holds it.", links_to="monopoly.position_players"),
        text("opponent", "Who is denied it.", links_to="monopoly.position_players"),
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
            close(pl.col("denial_ept").max().over(HERE, "position"), pl.col("highest")),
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
        *trades.RANGE,
    ],
    laws=[
        trades.changes_cancel(*trades.PER_TRADE),
        Law(
            "monopoly.trades says whether all the parties gain",
            pl.col("all_gain") == ((pl.col("ci_low") > 0) | ~pl.col("is_party")).all().over(trades.PER_TRADE),
            given=[lookup(trades.TRADES, trades.PER_TRADE, "all_gain")],
        ),
    ],
    caveats=[shared.PLAYED, TRAJECTORY],
    may_be_empty=True,
    headline=True,
)


def _price(name: str, description: str) -> list[Column]:
    return with_interval(shared.amount(name, description, nullable=True), name)


TRADE_PRICES = Table(
    "monopoly.trade_prices",
    "What each seller in a stated trade should be paid, with its other terms held fixed.",
    key=[shared.POSITION, shared.TRADE, trades.SELLER],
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
