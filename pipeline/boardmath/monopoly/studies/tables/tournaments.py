"""The tables of simulated games."""

from collections.abc import Sequence

import polars as pl
from polars import col

from boardmath.core.columns import SEED, TITLE, count, probability, signed, sums_to_1, text, with_interval
from boardmath.core.table import Column, Law, Lookup, Table, close
from boardmath.monopoly.advice.tables.columns import BOARD, MAX_ROUNDS
from boardmath.monopoly.engine.record import CHECKPOINT, MAX_PLAYERS
from boardmath.monopoly.exact.tables.common import COLOR_GROUP
from boardmath.monopoly.strategies import NAMES
from boardmath.monopoly.studies.config import AS_WRITTEN, HOUSE_RULES
from boardmath.monopoly.studies.tables import columns as shared

_TOURNAMENT = text(
    "tournament",
    "The config's name. One in a study adds its settings after a `/`.",
    links_to="monopoly.tournaments",
)
_UNFINISHED = shared.count_column("unfinished", "Games that reached the round limit.")
_FINISHED_GAMES = shared.count_column("finished", "Games that ended with one player left.")


def _estimate(column: Column) -> list[Column]:
    return with_interval(column, f"{column.name}_ci", "its 95% interval")


_MEDIAN = "The median length of all games. NULL if beyond the round limit."
_LENGTH = [
    *shared.rate_columns(
        "unfinished_rate", "The share of games that reached the round limit.", "unfinished_rate_ci"
    ),
    *_estimate(signed("mean_rounds", "The mean length of the finished games.", "rounds", nullable=True)),
    *_estimate(count("median_rounds", _MEDIAN, "rounds", at_least=None, nullable=True)),
]


def _games_table(
    name: str,
    description: str,
    key: list[str],
    columns: list[Column],
    laws: list[Law],
    caveats: Sequence[str] = (),
    question: str | None = None,
    played_by: str = "the tournament's `lineup` in `monopoly.tournaments`",
) -> Table:
    """Each row ends with its games and their seed. A study need not have every part, so there may be none."""
    return Table(
        name, description, key=key, columns=[*columns, shared.GAMES, SEED], laws=laws,
        caveats=[*caveats, shared.OUR_PLAYERS], may_be_empty=True, question=question, played_by=played_by,
    )  # fmt: skip


TOURNAMENTS = _games_table(
    "monopoly.tournaments",
    "Each set of whole games: its settings, how long they last, and how many never finish.",
    key=["tournament"],
    columns=[
        _TOURNAMENT,
        text("study", "The study that it belongs to.", nullable=True),
        TITLE,
        BOARD,
        text("house_rule", "In a study of house rules, the one added to the board.", nullable=True),
        shared.PLAYERS,
        text("lineup", "The strategies at the table, each named once."),
        MAX_ROUNDS,
        _UNFINISHED,
        *_LENGTH,
        *_estimate(signed("mean_trades", "Trades in a game, on average.", "trades")),
        shared.count_column("player_turns", "Turns played in all.", "turns"),
    ],
    laws=[
        shared.is_share("unfinished_rate", "unfinished", "games"),
        Law(
            "finished games end within the round limit",
            col("mean_rounds").fill_null(1).is_between(1, col("max_rounds")),
        ),
        Law(
            "the median is known when half of the games finish",
            col("median_rounds").is_not_null() == (2 * col("unfinished") <= col("games")),
        ),
        Law(
            "no round has more turns than players",
            col("player_turns") <= col("games") * col("max_rounds") * col("players"),
        ),
        Law("`no-trade` players never trade", (col("lineup") != "no-trade") | (col("mean_trades") == 0)),
    ],
)

_FINISHED = Lookup(
    TOURNAMENTS,
    ["tournament"],
    lambda rows: rows.select("tournament", "max_rounds", ended=col("games") - col("unfinished")),
)


def _one_winner(wins: str) -> Law:
    total = col(wins).sum().over("tournament")
    return Law("every finished game has one outright winner", total == col("ended"), [_FINISHED])


TOURNAMENT_WINS = _games_table(
    "monopoly.tournament_wins",
    "How often each player of a tournament wins. Seats are shuffled every game.",
    key=["tournament", "player"],
    columns=[
        _TOURNAMENT,
        text("player", "The player's name: by default the strategy, numbered if it is repeated."),
        text("strategy", "The player's strategy.", one_of=NAMES),
        text("settings", "The strategy, with any parameters that aren't at their defaults."),
        shared.count_column("wins", "Games won, outright or on net worth at the round limit."),
        *shared.rate_columns("win_rate", "The share of all games won. A tournament's add up to 1."),
        shared.count_column("outright_wins", "Games in which every other player went bankrupt."),
        *shared.rate_columns("outright_win_rate", "The share of all games won outright.", "outright_ci"),
    ],
    laws=[
        Law("every game has one winner", col("wins").sum().over("tournament") == col("games")),
        _one_winner("outright_wins"),
        Law("the outright wins are among the wins", col("outright_wins") <= col("wins")),
        shared.is_share("win_rate", "wins", "games"),
        shared.is_share("outright_win_rate", "outright_wins", "games"),
    ],
    caveats=[
        "A game that reaches the round limit goes to the highest net worth. "
        "`monopoly.tournaments` has the share of such games."
    ],
    question="Which Monopoly strategy wins?",
)

GAME_LENGTH = _games_table(
    "monopoly.game_length",
    "The share of a tournament's games that are still going after so many rounds.",
    key=["tournament", "round"],
    columns=[
        _TOURNAMENT,
        count("round", "Up to a hundred even steps, ending at the round limit.", "rounds", at_least=1),
        shared.count_column("going", "Games with two or more players left after this round."),
        *shared.rate_columns("going_rate", "Their share of all games."),
    ],
    laws=[
        Law(
            "a game that has ended stays ended",
            col("going").diff().over("tournament", order_by="round").fill_null(0) <= 0,
        ),
        Law(
            "the games going at the round limit are the unfinished ones",
            (col("round") < col("max_rounds")) | (col("going") == col("games") - col("ended")),
            [_FINISHED],
        ),
        shared.is_share("going_rate", "going", "games"),
    ],
)

SEAT_ADVANTAGE = _games_table(
    "monopoly.seat_advantage",
    "How often each seat wins, and is first to a color group, whoever sits in it.",
    key=["tournament", "seat"],
    columns=[
        _TOURNAMENT,
        Column("seat", pl.Int16, "1 moves first.", unit="seat", at_least=1, at_most=MAX_PLAYERS),
        shared.count_column("wins", "Games won outright from this seat."),
        _FINISHED_GAMES,
        *shared.rate_columns("win_rate", "The share of finished games won.", nullable=True),
        probability("even_share", "What every seat would win if order didn't matter."),
        shared.count_column(
            "first_groups", "Games in which this seat was the first to complete a color group."
        ),
        *shared.rate_columns(
            "first_group_rate", "Its share of the games in which anyone did.", "first_group_ci", nullable=True
        ),
    ],
    laws=[
        _one_winner("wins"),
        shared.is_share("win_rate", "wins", "finished"),
        Law(
            "a game has one first group at most", col("first_groups").sum().over("tournament") <= col("games")
        ),
        Law("the even shares add up to 1", sums_to_1("even_share", "tournament")),
    ],
    caveats=[
        "Only outright wins count here: games that reach the round limit are left out.",
        "Catan's counterpart is `catan.seat_wins`. The view `catan.seat_advantage` holds pips.",
    ],
    question="Does it help to go first in Monopoly?",
)

FIRST_GROUPS = _games_table(
    "monopoly.first_groups",
    "How often a player wins, by the first color group completed.",
    key=["tournament", "first_of", "color_group"],
    columns=[
        _TOURNAMENT,
        text(
            "first_of",
            "`player`: each player's own first group. `game`: only the first group that anyone completes.",
            one_of=["player", "game"],
        ),
        COLOR_GROUP,
        shared.count_column("completions", "Times that it was the first.", "players"),
        shared.count_column("wins", "Times that its owner went on to win outright."),
        *shared.rate_columns(
            "win_rate", "The share of those completions that led to an outright win.", nullable=True
        ),
    ],
    laws=[
        shared.is_share("win_rate", "wins", "completions"),
        Law(
            "no game is won twice",
            col("wins").sum().over("tournament", "first_of") <= col("ended"),
            [_FINISHED],
        ),
        Law(
            "a game has one first group at most",
            (col("first_of") == "player")
            | (col("completions").sum().over("tournament", "first_of") <= col("games")),
        ),
    ],
    caveats=[
        "This is a correlation: rich players complete dear groups, and a bankrupt's creditor inherits some.",
        "Only outright wins count here: a completion in a game that reaches the round limit is not a win.",
    ],
)

HOUSE_RULE_EFFECTS = _games_table(
    "monopoly.house_rules",
    "What each house rule does to the length of a game and to the part that luck plays in it.",
    key=["study", "house_rule"],
    columns=[
        shared.STUDY,
        text(
            "house_rule",
            f"The rule added to the board, or `{AS_WRITTEN}`.",
            one_of=[AS_WRITTEN, *HOUSE_RULES],
        ),
        text("tournament", "Its games, in the other tables.", links_to="monopoly.tournaments"),
        *_LENGTH,
        text("underdog", "The player who wins outright least on the board as it is."),
        _FINISHED_GAMES,
        *shared.rate_columns(
            "underdog_win_rate",
            "The underdog's share of finished games. Higher means that strategy counts for less.",
            "underdog_win_rate_ci",
            nullable=True,
        ),
        shared.count_column("long_games", f"Finished games that lasted {CHECKPOINT} rounds or more."),
        *shared.rate_columns(
            "comeback_rate",
            f"The share of those not won by the richest player after round {CHECKPOINT}. "
            "Higher means that the opening settles less.",
            "comeback_rate_ci",
            nullable=True,
        ),
    ],
    laws=[
        Law("the finished games are its tournament's", col("finished") == col("ended"), [_FINISHED]),
        Law("the long games are among the finished ones", col("long_games") <= col("finished")),
        Law(
            "each study has the board as it is, to compare with",
            (col("house_rule") == AS_WRITTEN).any().over("study"),
        ),
    ],
    caveats=["The underdog's wins and the comebacks are of finished games only."],
    question="What do house rules do to Monopoly?",
)

_WITHOUT = col("win_rate").filter(col("holding") == "without").first().over("study", "reserve")

GROUP_TRAP = _games_table(
    "monopoly.group_trap",
    "The brown trap: a player's chance of winning with and without one more color group.",
    key=["study", "reserve", "holding"],
    columns=[
        shared.STUDY,
        text(
            "reserve",
            "The player's reserve: `fixed` at a tenth of starting cash, or by rent `threat`.",
            one_of=["fixed", "threat"],
        ),
        text(
            "holding",
            "`without`: the group is for sale. `given`: it came free. `bought`: it cost its printed price.",
            one_of=["without", "given", "bought"],
        ),
        BOARD,
        text("color_group", "The group under suspicion."),
        text("beside", "The group that the player has either way."),
        text("rivals", "The group that each opponent has."),
        shared.count_column("cash", "What the player starts with.", "the board's currency"),
        shared.count_column("wins", "Games won, on net worth if they reached the round limit."),
        *shared.rate_columns("win_rate", "The share of games won."),
        *_estimate(
            signed(
                "win_change", "The win rate less that without the group, on the same dice.", "fraction of 1"
            )
        ),
        _UNFINISHED,
        text("strategy", "How everyone plays."),
    ],
    laws=[
        shared.is_share("win_rate", "wins", "games"),
        Law(
            "the change is from the row without the group",
            close(col("win_change"), col("win_rate") - _WITHOUT),
        ),
    ],
    caveats=["Only the player in question changes reserve."],
    played_by="the row's `strategy`",
)

TOURNAMENT_TABLES = [TOURNAMENTS, TOURNAMENT_WINS, GAME_LENGTH, SEAT_ADVANTAGE, FIRST_GROUPS]
STUDY_TABLES = [*TOURNAMENT_TABLES, HOUSE_RULE_EFFECTS]
