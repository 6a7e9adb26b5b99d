"""The two tables that each game's reviewed tournaments fill."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from boardmath.core.columns import SEED, count, figure, probability, signed, text, with_interval
from boardmath.core.recipe import Frames
from boardmath.core.table import Law, Table
from boardmath.play.judge.losses import BAD
from boardmath.play.review.lessons import ALL, LUCK_GAMES, Row

_TOURNAMENT = text("tournament", "The config's name.")
_JUDGED = "The judge supposes that experts play on, and misses any better move that it doesn't try."
_UNIT = "change in win chance"


def lesson_tables(game: str) -> tuple[Table, Table]:
    costs = Table(
        f"{game}.decision_costs",
        "Which kinds of decision cost each strategy most, and how much of its result is luck.",
        key=[
            _TOURNAMENT,
            text("strategy", "How the player plays."),
            text("kind", f"The kind of decision, or `{ALL}`."),
        ],
        columns=[
            *with_interval(
                figure("cost", "What one player loses at such decisions in a game.", _UNIT, nullable=True)
            ),
            figure("decisions", "How many they have in a game, with a real choice.", "decisions"),
            figure("error_rate", "The mean loss at one.", _UNIT, nullable=True),
            *with_interval(
                probability(
                    "luck_share",
                    f"For `{ALL}`: the share of the variance of winning that the dice and cards explain, "
                    f"over {LUCK_GAMES} games.",
                    nullable=True,
                )
            ),
            count("games", "The games that were reviewed.", "games"),
            SEED,
        ],
        caveats=[
            _JUDGED,
            "A chance that is missed turn after turn is counted each time, so costs can add up to more than "
            "the player's whole chance. The judge's noise adds a little to every cost.",
            "Luck that the evaluator can't see is left out of its share, so the true share is higher.",
        ],
        played_by="each `strategy` that has a row for the tournament",
        may_be_empty=True,
    )
    puzzles = Table(
        f"{game}.puzzles",
        "Positions in which one move is surely best, and a natural one loses 4 points or more.",
        key=[_TOURNAMENT, count("puzzle", "Its number.", "position from 1", at_least=1)],
        columns=[
            text("kind", "The kind of decision."),
            text("player", "Who is to decide."),
            text("best", "The best move, other than making an offer."),
            text("why", "The reason for it."),
            text("natural", "The move that was played."),
            text("strategy", "The strategy that played it."),
            *with_interval(signed("loss", "What that lost, on fresh dice.", _UNIT)),
            *with_interval(signed("lead", "How far the best move is ahead of the next best.", _UNIT)),
            text("record", "The game up to the decision, as JSON that `boardmath.Game` takes."),
            text("best_moves", "The best move, as JSON: a list of what `Game.play` takes."),
            count("game", "The game's number in the tournament.", "position from 1", at_least=1),
            SEED,
        ],
        laws=[
            Law("the natural move loses 4 points or more", pl.col("loss") >= BAD),
            Law("the best move is ahead of every other by more than the error", pl.col("lead_low") > 0),
        ],
        caveats=[_JUDGED],
        played_by=f"the tournament's strategies in `{game}.decision_costs`",
        may_be_empty=True,
    )
    return costs, puzzles


def frames_of(tables: Sequence[Table], tournament: Any, rows: Sequence[Sequence[Row]]) -> Frames:
    shared = {"tournament": tournament.name, "seed": tournament.seed}
    return {
        table: table.from_rows([shared | row for row in own]) for table, own in zip(tables, rows, strict=True)
    }
