"""A position as it stands: its players, and their frontiers, knockouts and bids."""

import polars as pl
from polars import col

from boardmath.core.columns import (
    TITLE,
    count,
    figure,
    flag,
    probability,
    signed,
    sums_to_1,
    text,
    with_interval,
)
from boardmath.core.table import Column, Law, Lookup, Table, close, lookup
from boardmath.monopoly.advice.tables import columns as shared
from boardmath.monopoly.advice.tables.columns import ITS_PLAYERS
from boardmath.monopoly.exact.tables.common import EPT, PROPERTY, frontier_rises, money
from boardmath.monopoly.exact.tables.common import POSITION as SQUARE_POSITION

HERE = shared.POSITION.name
PER_PLAYER = [HERE, "player"]

POSITIONS = Table(
    "monopoly.positions",
    "Each game in progress that was studied, and how it was played out.",
    key=[shared.POSITION],
    columns=[
        TITLE,
        shared.BOARD,
        shared.CURRENCY,
        count("players", "The players.", "players", at_least=2),
        text("to_move", "Whose turn it is. NULL if the first move rotates over the games.", nullable=True),
        text("strategies", "The strategy that everyone played on with, or each player's."),
        shared.MAX_ROUNDS,
        count("expected_rounds", "The mean length of the rest of the game.", "rounds", at_least=1),
        count("houses_left", "Houses in the bank.", "houses"),
        count("hotels_left", "Hotels in the bank.", "hotels"),
        probability("guess_probability", "The chance that a seller who has seen a purchase guesses its aim."),
        signed("proposer_coupling", "The N-body rule's weight on the proposer's gain.", "ratio"),
        signed("bystander_coupling", "The N-body rule's weight on the bystanders' gains.", "ratio"),
        *shared.sampled("The games played as it stands."),
        shared.UNFINISHED,
        flag("luck_taken_out", "Whether each game's result is less the luck of its dice and cards."),
        count(
            "short_rounds",
            "How far the judge looks ahead of a trade. NULL if every game is played to the end.",
            "rounds",
            nullable=True,
        ),
        probability(
            "disagreement",
            "The look ahead's mean gap from whole games, if too wide to rely on it.",
            nullable=True,
        ),
    ],
    laws=[Law("games last no longer than the limit", col("expected_rounds") <= col("max_rounds"))],
    simulated=True,
    played_by=ITS_PLAYERS,
)


def _at_most(lower: str, higher: str) -> pl.Expr:
    return col(lower) <= col(higher) * (1 + 1e-9) + 1e-9


_WIN_RATE = probability("win_rate", "The chance of winning as things stand.")

POSITION_PLAYERS = Table(
    "monopoly.position_players",
    "Each player's win chance and race state, what to build now, and the reserve to hold.",
    key=[shared.POSITION, shared.PLAYER],
    columns=[
        count("seat", "The place in the order of play, from 1.", "seats", at_least=1),
        text("strategy", "How the player played on."),
        money("cash", "Cash in hand."),
        money("worth", "Cash, and what selling every building and mortgaging every deed would raise."),
        figure("ept", "EPT as things stand.", EPT),
        figure("frontier_ept", "The most EPT that all the cash and mortgages could reach now.", EPT),
        figure("ceiling_ept", "The most EPT that the deeds could reach with any amount of cash.", EPT),
        flag(
            "frontier_is_exact", "False if the frontier was too large to solve, so the build order stands in."
        ),
        *with_interval(_WIN_RATE, "ci"),
        text(
            "race_state",
            "`ahead`: the favorite. `being_caught`: not so, but has the most EPT now. `behind`: neither.",
            one_of=["ahead", "being_caught", "behind"],
        ),
        money("reserve", "The cash that is left after building as advised."),
        probability("p_short", "A bound on the chance that the next turn brings a bill above the reserve."),
        text("build_now", "What to mortgage, pay off and build now. NULL if nothing.", nullable=True),
        shared.amount("build_cost", "What that costs, net of mortgages."),
        figure("built_ept", "EPT once that is done.", EPT),
        *shared.sampled(),
        *shared.with_range(_WIN_RATE),
        shared.change(
            "leave_jail_gain",
            "For a prisoner with the choice: what leaving now adds to their chance.",
            nullable=True,
        ),
    ],
    laws=[
        Law("win rates add up to 1", sums_to_1("win_rate", HERE)),
        Law("someone is ahead", (col("race_state") == "ahead").any().over(HERE)),
        Law(
            "building leaves the reserve",
            col("build_now").is_null() | (col("build_cost") <= col("cash") - col("reserve")),
        ),
        Law(
            "no plan beats an exact frontier, and no frontier its ceiling",
            (_at_most("built_ept", "frontier_ept") | ~col("frontier_is_exact"))
            & _at_most("ept", "frontier_ept")
            & _at_most("frontier_ept", "ceiling_ept"),
        ),
    ],
    caveats=[shared.PLAYED],
    played_by=ITS_PLAYERS,
)


def of_player(*columns: str) -> Lookup:
    return lookup(POSITION_PLAYERS, PER_PLAYER, *columns)


FRONTIER_POINT = [
    shared.amount("cost", "Cash spent from now. It is negative where mortgages raise more than is spent."),
    figure("ept", "The EPT of all the player's deeds.", EPT),
]
LAYOUT = [
    Column("positions", pl.List(pl.Int16), "The player's deeds, in board order.", unit="squares"),
    Column("layout", pl.List(pl.Int16), "Each one's buildings: 5 is a hotel, -1 a mortgage.", unit="houses"),
]


POSITION_FRONTIERS = Table(
    "monopoly.position_frontiers",
    "Each player's frontier from their buildings now, the bank's stock and what mortgages could raise.",
    key=[shared.POSITION, shared.PLAYER, "cost"],
    columns=[*FRONTIER_POINT, *LAYOUT],
    laws=[
        frontier_rises(*PER_PLAYER),
        Law(
            "a frontier ends at the player's ceiling",
            close(col("ept").max().over(PER_PLAYER), col("ceiling_ept")),
            given=[of_player("ceiling_ept")],
        ),
    ],
    caveats=["No building is sold, and each player has all that is left in the bank to draw on."],
)

KNOCKOUTS = Table(
    "monopoly.knockouts",
    "How long each opponent lasts against each player: the estimate from cash and EPT, and simulated games.",
    key=[shared.POSITION, shared.PLAYER, "opponent"],
    columns=[
        shared.player("opponent", "The one to be knocked out."),
        figure("estimated_turns", "The opponent's cash over the player's EPT now.", "turns", nullable=True),
        figure(
            "estimated_turns_built", "The same, once the player has built as advised.", "turns", nullable=True
        ),
        *shared.played_share("p_knockout", "The share of games that the opponent leaves before the player."),
        count("rounds_p10", "In those games, the 10th percentile of the round.", "rounds", nullable=True),
        *with_interval(
            count("rounds_median", "In those games, the median round.", "rounds", nullable=True), "median"
        ),
        count("rounds_p90", "In those games, the 90th percentile of the round.", "rounds", nullable=True),
        *shared.sampled(),
    ],
    laws=[
        Law(
            "percentiles are in order, and exist if there were knockouts",
            pl.when(col("p_knockout") > 0)
            .then(col("rounds_median").is_between(col("rounds_p10"), col("rounds_p90")))
            .otherwise(col("rounds_median").is_null()),
        ),
    ],
    caveats=["A simulated bankruptcy counts whoever was owed the last debt.", shared.PLAYED],
    played_by=ITS_PLAYERS,
)

POSITION_BIDS = Table(
    "monopoly.position_bids",
    "The most that each player should pay for each deed that the bank still has.",
    key=[shared.POSITION, SQUARE_POSITION, shared.PLAYER],
    columns=[
        PROPERTY,
        money("price", "Its printed price."),
        money("bid", "Above this, it is better to let the keenest rival have it."),
    ],
    laws=[
        Law(
            "a bid is at least the mortgage value, and at most what the bidder could raise",
            col("bid").is_between(pl.min_horizontal(col("price") // 2, "worth"), col("worth")),
            [of_player("worth")],
        )
    ],
    caveats=["The judge plays no rounds for a bid, so it rests on the evaluator, and has no interval."],
    may_be_empty=True,
    simulated=True,
    played_by=ITS_PLAYERS,
)
