"""The trades that a position states, and those that a search finds."""

from polars import col

from boardmath.core.columns import count, flag, probability, text, with_interval
from boardmath.core.table import Law, Table, close, lookup
from boardmath.monopoly.advice.tables import columns as shared
from boardmath.monopoly.advice.tables.columns import ITS_PLAYERS
from boardmath.monopoly.advice.tables.standing import FRONTIER_POINT, HERE, LAYOUT, POSITIONS
from boardmath.monopoly.exact.tables.common import frontier_rises, money

PER_TRADE = [HERE, "trade"]
_TERMS = text("terms", "Who gives what to whom.")
SELLER = shared.player("seller", "A party other than the buyer.")
_CHANGE = shared.change("win_change", "That, less the chance on the same dice if it is refused.")
RANGE = [
    *shared.with_range(_CHANGE),
    text(
        "verdict",
        "For a party. It `depends` if the range holds both a clear gain and a clear loss, and is otherwise "
        "`close` if the interval holds 0.",
        one_of=["accept", "decline", "depends", "close"],
        nullable=True,
    ),
]
WIN_CHANGE = [
    shared.PLAYER,
    flag("is_party", "False for a bystander."),
    probability("win_rate", "The chance of winning after the trade."),
    *with_interval(_CHANGE, "ci"),
]


def changes_cancel(*per: str) -> Law:
    return Law("one player's gain is the others' loss", close(col("win_change").sum().over(*per), 0))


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
    played_by=ITS_PLAYERS,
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


TRADE_PRICE_CURVES = Table(
    "monopoly.trade_price_curves",
    "Every player's change in win chance at each price that was played.",
    key=[shared.POSITION, shared.TRADE, SELLER, "price", "player"],
    columns=[
        shared.amount("price", "The cash that the seller gets."),
        *WIN_CHANGE,
        *shared.sampled(),
    ],
    laws=[changes_cancel(*PER_TRADE, "seller", "price")],
    caveats=[shared.PLAYED],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)

TRADE_SEARCHES = Table(
    "monopoly.trade_searches",
    "How much of each position's search was pruned, and how much was played.",
    key=[shared.POSITION],
    columns=[
        count("considered", "The exchanges of deeds listed. Each stands for all its prices.", "exchanges"),
        count("dominated", "Those from which the evaluator saw no gain.", "exchanges"),
        count("raced", "The best of the rest, which were played.", "exchanges"),
        count("finalists", "Those priced, and measured again on fresh dice.", "exchanges"),
        count("suggested", "1 if one of those may be advised, and otherwise 0.", "exchanges"),
        flag("is_complete", "False if there were too many exchanges to list them all."),
        *shared.sampled("All the games that the search played."),
    ],
    laws=[
        Law(
            "each stage keeps no more than the one before",
            (col("suggested") <= col("finalists"))
            & (col("finalists") <= col("raced"))
            & (col("raced") <= col("considered") - col("dominated")),
        ),
        Law(
            "with two players there is nothing to find",
            (col("players") > 2) | (col("suggested") == 0),
            given=[lookup(POSITIONS, [HERE], "players")],
        ),
    ],
    simulated=True,
    played_by=ITS_PLAYERS,
)

SUGGESTED_TRADES = Table(
    "monopoly.suggested_trades",
    "The best trade that the search found, with what it does to every player on fresh dice.",
    key=[shared.POSITION, "rank", "player"],
    columns=[
        count("rank", "1 for the best.", "rank", at_least=1),
        text(
            "kind",
            "A `gathering` buys one set from several holders at once.",
            one_of=["sale", "swap", "package", "gathering", "cycle"],
        ),
        _TERMS,
        *WIN_CHANGE,
        *shared.sampled(),
        shared.UNFINISHED,
        *RANGE,
        shared.player("offered_by", "The party who gains by it in every way of playing on."),
    ],
    laws=[
        changes_cancel(HERE, "rank"),
        Law("every party surely gains", ~col("is_party") | (col("ci_low") > 0)),
        Law(
            "whoever offers it gains in every way",
            (col("player") != col("offered_by")) | (col("range_low") > 0),
        ),
    ],
    caveats=[
        shared.PLAYED,
        "A position's own win rates may count on some such deal, so they can be above those after a refusal.",
    ],
    may_be_empty=True,
    played_by=ITS_PLAYERS,
)
