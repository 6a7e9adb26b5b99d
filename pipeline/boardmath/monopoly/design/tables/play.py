"""The tables of how each board plays."""

import polars as pl

from boardmath.core.columns import count, figure, probability, text, with_interval
from boardmath.core.table import Column, Law, Table, close, lookup
from boardmath.monopoly.board.config import LEVERS
from boardmath.monopoly.design.goals import MAX_ROUNDS
from boardmath.monopoly.design.remedies import COUNT
from boardmath.monopoly.exact.tables.common import BOARD, COLOR_GROUP
from boardmath.monopoly.strategies import NAMES
from boardmath.monopoly.studies.tables.columns import GAMES, OUR_PLAYERS, SEED, count_column, is_share

col = pl.col
_WHICH = "A variant has rows only if its sweep sets `games`. A board that can't be played has none."
_BEYOND = f"Null if beyond {MAX_ROUNDS} rounds."


BOARD_PLAY = Table(
    "monopoly.board_play",
    "How each board plays: a game's length, seat advantage, luck, and how uneven its groups are.",
    key=[BOARD],
    columns=[
        count("players", "At the table.", "players", at_least=2),
        text("strategy", "How they all play.", one_of=NAMES),
        figure("seconds_per_turn", "The pace at which turns count as minutes. It is assumed.", "seconds"),
        *with_interval(figure("median_rounds", f"The median game's length. {_BEYOND}", "rounds",
                              nullable=True)),
        *with_interval(figure("median_minutes", "The same by the clock.", "minutes", nullable=True)),
        *with_interval(figure("first_knockout", f"The median round of the first bankruptcy. {_BEYOND}",
                              "rounds", nullable=True)),
        *with_interval(probability("unfinished_rate", f"The share still going after {MAX_ROUNDS} rounds.")),
        *with_interval(probability("first_seat_win_rate", "The share of games won by whoever moves first.")),
        *with_interval(probability("last_seat_win_rate", "And by whoever moves last.")),
        *with_interval(probability("win_spread", "The highest `win_rate` in `monopoly.board_group_wins`, "
                                   "less the lowest, among groups with 20 first owners or more.",
                                   nullable=True)),
        *with_interval(probability("no_trade_unfinished_rate", "The share that never end if nobody trades.",
                               nullable=True)),
        *with_interval(probability("best_player_win_rate", "The share won by one `frontier` player among "
                               "`trading` ones.", nullable=True)),
        *with_interval(probability("luck", "The games that this player loses, over those that an equal "
                                   "would: 1 if skill counts for nothing, 0 if it always wins.",
                                   nullable=True)),
        Column("side_games", pl.Int64, "Games behind each of the last three figures. Variants have none.",
               unit="games", at_least=0),
        GAMES,
        SEED,
    ],
    laws=[
        Law("someone is knocked out before the game ends",
            col("median_rounds").is_null() | (col("first_knockout") <= col("median_rounds"))),
        Law("the median is known when half of the games end",
            col("median_rounds").is_not_null() == (col("unfinished_rate") <= 0.5)),
        Law("two seats share no win", col("first_seat_win_rate") + col("last_seat_win_rate") <= 1 + 1e-9),
    ],
    caveats=[OUR_PLAYERS, _WHICH, "A game that never ends goes to the highest net worth."],
    may_be_empty=True,
    headline=True,
)  # fmt: skip

GROUP_WINS = Table(
    "monopoly.board_group_wins",
    "How often each group's first owner wins: a player who completes it before any other group of theirs.",
    key=[BOARD, COLOR_GROUP],
    columns=[
        count_column("first_owners", "Players whose first group it was.", "players"),
        count_column("wins", "Those who won."),
        *with_interval(probability("win_rate", "Their share.", nullable=True)),
        GAMES,
        SEED,
    ],
    laws=[
        is_share("win_rate", "wins", "first_owners"),
        Law("no game is won twice", col("wins").sum().over("board") <= col("games")),
    ],
    caveats=[OUR_PLAYERS, _WHICH, "This is a correlation: rich players complete dear groups."],
    may_be_empty=True,
)

REMEDIES = Table(
    "monopoly.board_remedies",
    f"Up to {COUNT} changes that would help each named board most, each made alone.",
    key=[BOARD, count("rank", "1 helps most.", "rank", at_least=1)],
    columns=[
        text("advice", "The change and its effect, in words."),
        text("lever", "What changes.", one_of=LEVERS),
        text("color_group", "Whose figures change. Null for a rule.", nullable=True),
        Column("percent", pl.Int32, "The rise, or below 0 the cut.", unit="percent", at_least=-100),
        text("aim", "What it mends. `win_rate` is that of the group's first owner.",
             one_of=["win_rate", "unfinished_rate", "rounds", "minutes"]),
        *with_interval(figure("before", "That figure now.", "as `aim` says", nullable=True)),
        *with_interval(figure("after", "With the change, on equal dice.", "as `aim` says", nullable=True)),
        GAMES,
        SEED,
    ],
    laws=[
        Law("a group's figure now is the report's",
            (col("aim") != "win_rate")
            | close(col("before"), col("win_rate")).fill_null(col("before").is_null()),
            given=[lookup(GROUP_WINS, ["board", "color_group"], "win_rate")]),
    ],
    caveats=[OUR_PLAYERS, "The changes are chosen on other dice than those that measure them."],
    may_be_empty=True,
)  # fmt: skip
