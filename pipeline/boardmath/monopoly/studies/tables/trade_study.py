"""The study of many mid-game positions."""

from functools import partial

import polars as pl
from polars import col

from boardmath.core.columns import TITLE, count, figure, probability, signed, text, with_interval
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.monopoly.advice.tables.columns import (
    BOARD,
    CURRENCY,
    MAX_ROUNDS,
    UNFINISHED,
    amount,
    played_change,
    played_share,
    sampled,
)
from boardmath.monopoly.exact.tables.common import COLOR_GROUP, DEED_SET, EPT, MONEY, money
from boardmath.monopoly.studies.tables.columns import TRAJECTORY

STUDY = text("study", "The study's config.", links_to="monopoly.trade_studies")
_NUMBER = count("number", "The position's number in the study, from 1.", "number", at_least=1)
_SAMPLE = text("sample", "`fit`: used to fit the couplings. `test`: not used.", one_of=["fit", "test"])
_PLAYED = "Played out with the strategy and round limit in `monopoly.trade_studies`."
_BY_POSITION = "Intervals treat each position as one observation. A mean of fewer than two is NULL."

_PLAYERS = "the study's `strategy` in `monopoly.trade_studies`"

TRADE_STUDIES = Table(
    "monopoly.trade_studies",
    "Each study of mid-game trades: its settings, and the N-body rule's fitted couplings.",
    key=[STUDY],
    columns=[
        TITLE,
        BOARD,
        CURRENCY,
        count(
            "positions", "The positions drawn: fewer than asked for if games seldom had a trade.", "positions"
        ),
        count("first_round", "The earliest round after which a position was drawn.", "rounds"),
        count("last_round", "The latest.", "rounds"),
        count("full_groups", "The fewest color groups that had to be in one hand already.", "groups"),
        text("drawn_with", "How everyone played up to each position."),
        text("strategy", "How everyone played on from it."),
        MAX_ROUNDS,
        probability("precision", "The half-width allowed for the acceptor's interval in an NPV-fair trade."),
        *with_interval(
            signed("proposer_coupling", "The weight on the proposer's gain.", "ratio", nullable=True),
            "proposer",
        ),
        *with_interval(
            signed("bystander_coupling", "The weight on the bystanders' gains.", "ratio", nullable=True),
            "bystander",
        ),
        probability(
            "unfinished_before", "The mean share of games at the limit with no trade.", nullable=True
        ),
        probability("unfinished_after", "The same, after the NPV-fair trade.", nullable=True),
        *sampled("All the games played."),
    ],
    caveats=[
        "Trajectory gains nearly cancel, so one coupling can stand in for the other. A penalty shrinks both."
    ],
    played_by=_PLAYERS,
)

STUDY_POSITIONS = Table(
    "monopoly.study_positions",
    "The positions of each study, and how well the race and the knockout estimate foretell their games.",
    key=[STUDY, _NUMBER],
    columns=[
        _SAMPLE,
        count("game", "The number of the simulated game that it comes from.", "number"),
        count("round", "The round after which it was drawn.", "rounds", at_least=1),
        count("players", "The players still in.", "players", at_least=3),
        count("full_groups", "Color groups already in one hand.", "groups"),
        money("total_cash", "All the players' cash."),
        *played_share("leader_win_rate", "The win rate of the player whose race state is `ahead`."),
        figure(
            "knockout_estimate", "The poorest opponent's cash over that player's EPT.", "turns", nullable=True
        ),
        count(
            "knockout_median",
            "The median round of that knockout, if most games have it.",
            "rounds",
            nullable=True,
        ),
        *sampled(),
        UNFINISHED,
    ],
    laws=[
        Law(
            "positions come from the study's rounds",
            col("round").is_between(col("first_round"), col("last_round")),
            given=[lookup(TRADE_STUDIES, ["study"], "first_round", "last_round")],
        ),
    ],
    caveats=[_PLAYED],
    may_be_empty=True,
    played_by=_PLAYERS,
)

_IS_FAIR = col("pricing") == "npv-fair"

STUDY_TRADES = Table(
    "monopoly.study_trades",
    "Each position's trade, which completes a color group for its proposer, at three prices.",
    key=[STUDY, _NUMBER, "pricing"],
    columns=[
        text(
            "pricing",
            "Equal trajectory gains, the printed prices, or all the proposer's cash.",
            one_of=["npv-fair", "list", "all cash"],
        ),
        text("kind", "In a `swap` the acceptor completes a group too.", one_of=["sale", "swap"]),
        COLOR_GROUP,
        text("gives", "The deeds that the acceptor gives."),
        text("gets", "The deeds that the acceptor gets.", nullable=True),
        amount("price", "The cash that the acceptor gets."),
        signed("acceptor_npv_gain", "What it adds to the NPV of the acceptor's trajectory.", MONEY),
        signed("proposer_npv_gain", "The same for the proposer.", MONEY),
        signed("bystanders_npv_gain", "The same for all the others together.", MONEY),
        *played_change("acceptor_change", "The change in the acceptor's win chance."),
        *played_change("proposer_change", "The change in the proposer's win chance.", "proposer"),
        *sampled(),
        UNFINISHED,
        probability("unfinished_before", "The same share without the trade."),
    ],
    laws=[
        Law(
            "an NPV-fair trade gains NPV for both, and the acceptor gains no less",
            ~_IS_FAIR | col("proposer_npv_gain").is_between(0, col("acceptor_npv_gain")),
        ),
        Law(
            "an NPV-fair trade is judged to the study's precision",
            ~_IS_FAIR | (col("ci_high") - col("ci_low") <= 2 * col("precision") + 1e-12),
            given=[lookup(TRADE_STUDIES, ["study"], "precision")],
        ),
    ],
    caveats=[_PLAYED, TRAJECTORY],
    may_be_empty=True,
    played_by=_PLAYERS,
)


_mean_change = partial(played_change, nullable=True)


def _share(name: str, description: str) -> list[Column]:
    return played_share(name, description, name, nullable=True)


FAIR_TRADE_OUTCOMES = Table(
    "monopoly.fair_trade_outcomes",
    "How often an NPV-fair trade hurts the player who accepts it, and by how much.",
    key=[STUDY, "kind"],
    columns=[
        text("kind", "Which trades are counted.", one_of=["all", "sale", "swap"]),
        count("trades", "How many there are.", "trades"),
        *_share("p_hurt", "The share in which the acceptor's measured win chance falls."),
        *_share("p_surely_hurt", "The share in which its whole interval is below 0."),
        *_mean_change("change_when_hurt", "The acceptor's mean change where it falls.", "change_when_hurt"),
        *_mean_change("acceptor_change", "The acceptor's mean change in win chance.", "acceptor"),
        *_mean_change("proposer_change", "The proposer's.", "proposer"),
        *_mean_change("bystanders_change", "That of all the others together.", "bystanders"),
        *sampled("The games played after these trades."),
    ],
    laws=[
        Law(
            "the surely hurt are among the hurt",
            (col("p_surely_hurt") <= col("p_hurt")) | (col("trades") == 0),
        ),
        Law(
            "the changes cancel",
            (col("trades") < 2)
            | close(pl.sum_horizontal("acceptor_change", "proposer_change", "bystanders_change"), 0),
        ),
        Law(
            "sales and swaps are all the trades",
            col("trades").sum().over("study") == 2 * col("trades").max().over("study"),
        ),
    ],
    caveats=[_PLAYED, _BY_POSITION],
    played_by=_PLAYERS,
)

_GAIN = col("gain_per_offer")
_TWO_PLAYER_GAIN = _GAIN.filter(col("rule") == "two-player").first().over("study", "sample")

ACCEPTANCE_RULES = Table(
    "monopoly.acceptance_rules",
    "How well each rule for accepting a trade does, on the positions used for fitting and on the others.",
    key=[STUDY, _SAMPLE, "rule"],
    columns=[
        text(
            "rule",
            "`own gain` accepts whatever doesn't lower the acceptor's NPV.",
            one_of=["accept all", "own gain", "two-player", "n-body"],
        ),
        count("positions", "The positions, each with three offers.", "positions"),
        probability("p_accepted", "The share of offers accepted.", nullable=True),
        *_share("p_right", "The share where it accepts a measured gain or refuses anything else."),
        *_mean_change("gain_per_offer", "The win chance that following it gains, per offer."),
        *_mean_change("edge_over_two_player", "That, less the two-player rule's on the same offers.", "edge"),
        *sampled("The games played after these offers."),
    ],
    laws=[
        Law(
            "the edge is over the two-player rule",
            _GAIN.is_null() | close(_GAIN - col("edge_over_two_player"), _TWO_PLAYER_GAIN),
        ),
    ],
    caveats=[_PLAYED, _BY_POSITION],
    played_by=_PLAYERS,
)

IMPACT_SHARES = Table(
    "monopoly.impact_shares",
    "The win chance that completing each set adds, when the missing deeds are bought at their list prices.",
    key=[STUDY, DEED_SET],
    columns=[
        count("positions", "The positions in which it was split, and someone had the cash.", "positions"),
        figure("mean_price", "The mean price paid.", MONEY, nullable=True),
        signed(
            "mean_ept_gain", "The mean rise in the buyer's frontier EPT at their cash.", EPT, nullable=True
        ),
        *_mean_change("impact_share", "The mean change in the buyer's win chance."),
        *sampled("The games played after these purchases."),
        probability("unfinished", UNFINISHED.description, nullable=True),
    ],
    laws=[
        Law(
            "a set is bought at most once in a position",
            col("positions") <= col("drawn"),
            given=[lookup(TRADE_STUDIES, ["study"], drawn="positions")],
        ),
    ],
    caveats=[
        "The buyer has most of the set, among those with the cash. So dear sets go to richer buyers.",
        _PLAYED,
        _BY_POSITION,
    ],
    played_by=_PLAYERS,
)
