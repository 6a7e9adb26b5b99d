"""The tables of simulated games."""

import polars as pl

from boardmath.dataset.table import Column, Law, Lookup, Table, close, probability
from boardmath.monopoly.game.layout import CHECKPOINT, MAX_PLAYERS
from boardmath.monopoly.game.strategies import NAMES
from boardmath.monopoly.game.study import AS_WRITTEN, HOUSE_RULES

col = pl.col

_TOURNAMENT = Column(
    "tournament", pl.String, "The config's name. One in a study adds its settings after a `/`."
)
_STUDY = Column("study", pl.String, "The study's config.")
_BOARD = Column("board", pl.String, "The board's config.")
_GAMES = Column("games", pl.Int64, "Games played.", unit="games", at_least=1)
_SEED = Column("seed", pl.Int64, "The random seed.", unit="seed", at_least=0)
_OUR_PLAYERS = "The figures are for boardmath's strategies. People play differently."
_NO_WINNER = "A game that reaches the round limit has no winner."


def _count(name: str, description: str, unit: str = "games") -> Column:
    return Column(name, pl.Int64, description, unit=unit, at_least=0)


def _rate(name: str, description: str, prefix: str = "", *, nullable: bool = False) -> list[Column]:
    return [
        probability(name, description, nullable=nullable),
        probability(f"{prefix}ci_low", f"The bottom of the 95% interval for `{name}`.", nullable=nullable),
        probability(f"{prefix}ci_high", f"The top of the 95% interval for `{name}`.", nullable=nullable),
    ]


def _estimate(
    name: str, description: str, unit: str, *, nullable: bool = False, whole: bool = False
) -> list[Column]:
    dtype = pl.Int32 if whole else pl.Float64
    return [
        Column(name, dtype, description, unit=unit, nullable=nullable),
        Column(f"{name}_ci_low", dtype, "The bottom of its 95% interval.", unit=unit, nullable=nullable),
        Column(f"{name}_ci_high", dtype, "The top of its 95% interval.", unit=unit, nullable=nullable),
    ]


def _within(name: str, prefix: str | None = None) -> Law:
    prefix = f"{name}_" if prefix is None else prefix
    inside = col(name).is_between(col(f"{prefix}ci_low"), col(f"{prefix}ci_high"))
    return Law(f"{name} is within its interval", col(name).is_null() | inside)


def _is_share(name: str, part: str, whole: str) -> Law:
    exact = close(col(name) * col(whole), col(part))
    return Law(
        f"{name} is {part} over {whole}", pl.when(col(whole) > 0).then(exact).otherwise(col(name).is_null())
    )


_UNFINISHED = _rate("unfinished_rate", "The share of games that reached the round limit.", "unfinished_rate_")
_MEAN_ROUNDS = _estimate("mean_rounds", "The mean length of the finished games.", "rounds", nullable=True)
_MEDIAN_ROUNDS = _estimate(
    "median_rounds",
    "The median length of all games. NULL if beyond the round limit.",
    "rounds",
    nullable=True,
    whole=True,
)

TOURNAMENTS = Table(
    "monopoly.tournaments",
    "Each set of whole games: its settings, how long they last, and how many never finish.",
    key=["tournament"],
    columns=[
        _TOURNAMENT,
        Column("study", pl.String, "The study that it belongs to.", nullable=True),
        Column("title", pl.String, "What the reports call it."),
        _BOARD,
        Column(
            "house_rule", pl.String, "In a study of house rules, the one added to the board.", nullable=True
        ),
        Column("players", pl.Int16, "Players in each game.", unit="players", at_least=2, at_most=MAX_PLAYERS),
        Column("lineup", pl.String, "The strategies at the table, each named once."),
        Column("max_rounds", pl.Int32, "The round limit.", unit="rounds", at_least=1),
        _count("unfinished", "Games that reached the round limit."),
        *_UNFINISHED,
        *_MEAN_ROUNDS,
        *_MEDIAN_ROUNDS,
        *_estimate("mean_trades", "Trades in a game, on average.", "trades"),
        _count("player_turns", "Turns played in all.", "turns"),
        _GAMES,
        _SEED,
    ],
    laws=[
        _is_share("unfinished_rate", "unfinished", "games"),
        *map(_within, ["unfinished_rate", "mean_rounds", "mean_trades"]),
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
    caveats=[_OUR_PLAYERS],
    may_be_empty=True,
)

_FINISHED = Lookup(
    TOURNAMENTS,
    ["tournament"],
    lambda rows: rows.select("tournament", "max_rounds", ended=col("games") - col("unfinished")),
)
_ONE_WINNER = Law(
    "every finished game has one winner", col("wins").sum().over("tournament") == col("ended"), [_FINISHED]
)

TOURNAMENT_WINS = Table(
    "monopoly.tournament_wins",
    "How often each player of a tournament wins. Seats are shuffled every game.",
    key=["tournament", "player"],
    columns=[
        _TOURNAMENT,
        Column(
            "player", pl.String, "The player's name: by default the strategy, numbered if it is repeated."
        ),
        Column("strategy", pl.String, "The player's strategy.", one_of=NAMES),
        Column("settings", pl.String, "The strategy, with any parameters that aren't at their defaults."),
        _count("wins", "Games in which every other player went bankrupt."),
        *_rate("win_rate", "The share of all games won."),
        _GAMES,
        _SEED,
    ],
    laws=[_ONE_WINNER, _is_share("win_rate", "wins", "games"), _within("win_rate", "")],
    caveats=[_NO_WINNER, _OUR_PLAYERS],
    may_be_empty=True,
)

GAME_LENGTH = Table(
    "monopoly.game_length",
    "The share of a tournament's games that are still going after so many rounds.",
    key=["tournament", "round"],
    columns=[
        _TOURNAMENT,
        Column(
            "round",
            pl.Int32,
            "Up to a hundred even steps, ending at the round limit.",
            unit="rounds",
            at_least=1,
        ),
        _count("going", "Games with two or more players left after this round."),
        *_rate("going_rate", "Their share of all games."),
        _GAMES,
        _SEED,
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
        _is_share("going_rate", "going", "games"),
        _within("going_rate", ""),
    ],
    caveats=[_OUR_PLAYERS],
    may_be_empty=True,
)

SEAT_ADVANTAGE = Table(
    "monopoly.seat_advantage",
    "How often each seat wins, whoever sits in it.",
    key=["tournament", "seat"],
    columns=[
        _TOURNAMENT,
        Column("seat", pl.Int16, "1 moves first.", unit="seat", at_least=1, at_most=MAX_PLAYERS),
        _count("wins", "Games won from this seat."),
        _count("finished", "Games that had a winner."),
        *_rate("win_rate", "The share of finished games won.", nullable=True),
        probability("even_share", "What every seat would win if order didn't matter."),
        _GAMES,
        _SEED,
    ],
    laws=[
        _ONE_WINNER,
        _is_share("win_rate", "wins", "finished"),
        _within("win_rate", ""),
        Law("the even shares add up to 1", close(col("even_share").sum().over("tournament"), 1)),
    ],
    caveats=[_NO_WINNER, _OUR_PLAYERS],
    may_be_empty=True,
)

FIRST_GROUPS = Table(
    "monopoly.first_groups",
    "How often a player wins, by the first color group completed.",
    key=["tournament", "first_of", "color_group"],
    columns=[
        _TOURNAMENT,
        Column(
            "first_of",
            pl.String,
            "`player`: each player's own first group. `game`: only the first group that anyone completes.",
            one_of=["player", "game"],
        ),
        Column("color_group", pl.String, "The color group."),
        _count("completions", "Times that it was the first.", "players"),
        _count("wins", "Times that its owner went on to win."),
        *_rate("win_rate", "The share of those completions that led to a win.", nullable=True),
        _GAMES,
        _SEED,
    ],
    laws=[
        _is_share("win_rate", "wins", "completions"),
        _within("win_rate", ""),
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
        _NO_WINNER,
        _OUR_PLAYERS,
    ],
    may_be_empty=True,
)

HOUSE_RULE_EFFECTS = Table(
    "monopoly.house_rules",
    "What each house rule does to the length of a game and to the part that luck plays in it.",
    key=["study", "house_rule"],
    columns=[
        _STUDY,
        Column(
            "house_rule",
            pl.String,
            f"The rule added to the board, or `{AS_WRITTEN}`.",
            one_of=[AS_WRITTEN, *HOUSE_RULES],
        ),
        Column("tournament", pl.String, "Its games, in the other tables."),
        *_UNFINISHED,
        *_MEAN_ROUNDS,
        *_MEDIAN_ROUNDS,
        Column("underdog", pl.String, "The player who wins least on the board as it is."),
        _count("finished", "Games that had a winner."),
        *_rate(
            "underdog_win_rate",
            "The underdog's share of finished games. Higher means that strategy counts for less.",
            "underdog_win_rate_",
            nullable=True,
        ),
        _count("long_games", f"Finished games that lasted {CHECKPOINT} rounds or more."),
        *_rate(
            "comeback_rate",
            f"The share of those not won by the richest player after round {CHECKPOINT}. "
            "Higher means that the opening settles less.",
            "comeback_rate_",
            nullable=True,
        ),
        _GAMES,
        _SEED,
    ],
    laws=[
        *map(_within, ["unfinished_rate", "mean_rounds", "underdog_win_rate", "comeback_rate"]),
        Law("the finished games are its tournament's", col("finished") == col("ended"), [_FINISHED]),
        Law("the long games are among the finished ones", col("long_games") <= col("finished")),
        Law(
            "each study has the board as it is, to compare with",
            (col("house_rule") == AS_WRITTEN).any().over("study"),
        ),
    ],
    caveats=[_OUR_PLAYERS],
    may_be_empty=True,
)

_WITHOUT = col("win_rate").filter(col("holding") == "without").first().over("study", "reserve")

GROUP_TRAP = Table(
    "monopoly.group_trap",
    "The brown trap: a player's chance of winning with and without one more color group.",
    key=["study", "reserve", "holding"],
    columns=[
        _STUDY,
        Column(
            "reserve",
            pl.String,
            "The player's reserve: `fixed` at a tenth of starting cash, or by rent `threat`.",
            one_of=["fixed", "threat"],
        ),
        Column(
            "holding",
            pl.String,
            "`without`: the group is for sale. `given`: it came free. `bought`: it cost its printed price.",
            one_of=["without", "given", "bought"],
        ),
        _BOARD,
        Column("color_group", pl.String, "The group under suspicion."),
        Column("beside", pl.String, "The group that the player has either way."),
        Column("rivals", pl.String, "The group that each opponent has."),
        _count("cash", "What the player starts with.", "the board's currency"),
        _count("wins", "Games won, on net worth if they reached the round limit."),
        *_rate("win_rate", "The share of games won."),
        *_estimate(
            "win_change", "The win rate less that without the group, on the same dice.", "fraction of 1"
        ),
        _count("unfinished", "Games that reached the round limit."),
        _GAMES,
        _SEED,
    ],
    laws=[
        _is_share("win_rate", "wins", "games"),
        _within("win_rate", ""),
        _within("win_change"),
        Law(
            "the change is from the row without the group",
            close(col("win_change"), col("win_rate") - _WITHOUT),
        ),
    ],
    caveats=["Everyone plays `no-trade`, and the opponents always keep the fixed reserve.", _OUR_PLAYERS],
    may_be_empty=True,
)

TOURNAMENT_TABLES = [TOURNAMENTS, TOURNAMENT_WINS, GAME_LENGTH, SEAT_ADVANTAGE, FIRST_GROUPS]
