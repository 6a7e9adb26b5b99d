"""One row a board: where it came from, its settings and its balance."""

import polars as pl
from polars import col

from boardmath.catan.board.position import Position
from boardmath.catan.exact.balance import balance
from boardmath.catan.exact.tables.columns import BOARD, Row
from boardmath.catan.exact.tables.island import INTERSECTIONS, PLAYERS
from boardmath.catan.exact.tables.robber import KNIGHT_CHANCE
from boardmath.core.columns import TITLE, count, figure, flag, text
from boardmath.core.table import Law, Table, close, totals

_VARIATION = "standard deviation over mean"
_PARTS = ("resource_imbalance", "site_imbalance", "seat_imbalance")

BOARDS = Table(
    "catan.boards",
    "Every Catan board, written or generated, with its settings and how fair it is.",
    key=[BOARD],
    columns=[
        TITLE,
        text("board_set", "The config that generated it. NULL for a written board.", nullable=True),
        count("board_number", "Its number in that set.", "position from 1", at_least=1, nullable=True),
        count("seed", "That set's seed.", "seed", pl.Int64, nullable=True),
        text(
            "dealt_by",
            "`shuffle`, or `walk` where no shuffle kept like hexes apart. NULL for a written board.",
            one_of=["shuffle", "walk"],
            nullable=True,
            caveat="A walk's boards are legal, but not all equally likely.",
        ),
        count("hexes", "Land hexes.", "hexes", at_least=2),
        count("players", "Players with pieces on it.", "players"),
        flag("drafted", "Whether our snake draft placed the pieces."),
        text(
            "scarcity_rule",
            "How the robber's scarcity is worked out.",
            one_of=["tiles", "unoccupied_tiles", "none"],
        ),
        figure(
            "self_weight",
            "How much a mover minds blocking itself. NULL for `players_without_income`.",
            "weight",
            nullable=True,
        ),
        KNIGHT_CHANCE,
        flag("friendly_robber", "Whether rivals with under 3 points are spared."),
        figure(
            "imbalance",
            "The mean of the next three, leaving out any NULL. Lower is fairer.",
            _VARIATION,
            caveat="This project's own yardstick. Compare boards of one shape and number of players.",
        ),
        figure("resource_imbalance", "How much the pips per hex differ between resources.", _VARIATION),
        figure(
            "site_imbalance",
            "How much the pips differ between intersections of three hexes, if any.",
            _VARIATION,
            nullable=True,
        ),
        figure(
            "seat_imbalance",
            "How much production differs between players, if there are two or more.",
            _VARIATION,
            nullable=True,
        ),
        count("best_site_pips", "The pips of the richest intersection.", "pips", at_least=1),
        count("adjacent_6_and_8", "Touching hexes that each have a 6 or an 8.", "pairs"),
        count("adjacent_like_numbers", "Touching hexes with the same number.", "pairs"),
        count("adjacent_like_terrain", "Touching hexes of the same terrain.", "pairs"),
    ],
    laws=[
        Law("imbalance is the mean of its parts", close(col("imbalance"), pl.mean_horizontal(_PARTS))),
        Law(
            "the best site is the richest intersection",
            col("best_site_pips") == col("most"),
            [totals(INTERSECTIONS, ["board"], most=pl.max("pips"))],
        ),
        Law(
            "seat imbalance is the spread of the players' pips",
            close(col("seat_imbalance").fill_null(0), col("spread").fill_nan(0).fill_null(0)),
            [totals(PLAYERS, ["board"], spread=pl.std("pips", ddof=0) / pl.mean("pips"))],
        ),
        Law(
            "a site of over 13 pips needs 6s and 8s that touch",
            (col("best_site_pips") <= 13) | (col("adjacent_6_and_8") > 0),
        ),
    ],
)


def board_row(position: Position) -> Row:
    rules = position.rules
    return {
        "hexes": len(position.island.tiles),
        "players": len(position.players),
        "scarcity_rule": rules.scarcity,
        "self_weight": None if isinstance(rules.self_weight, str) else rules.self_weight,
        "knight_chance": rules.knight_chance,
        "friendly_robber": rules.friendly,
        **balance(position),
    }
