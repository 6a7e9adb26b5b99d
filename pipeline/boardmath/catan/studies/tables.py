"""Who wins a tournament, and what wins among experts."""

from functools import partial

import numpy as np
import polars as pl

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.engine.from_board import cleared
from boardmath.catan.engine.simulator import Simulator, chance_from
from boardmath.catan.engine.umpire import MAX_ROUNDS, Umpire
from boardmath.catan.exact.tables.columns import GAMES, PLAYER
from boardmath.catan.judge.case import MOVE_ROUNDS
from boardmath.catan.studies import lessons, robber
from boardmath.catan.studies.config import CatanStudy
from boardmath.catan.studies.findings import Findings
from boardmath.catan.studies.games import FEATURES, TREATMENTS, play_board
from boardmath.core.columns import SEED, count, figure, probability, signed, sums_to_1, text, with_interval
from boardmath.core.intervals import Estimate, average, cells, rate
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.sharing import on_every_core
from boardmath.core.table import Column, Law, Table, close
from boardmath.core.workers import Workers
from boardmath.play.engine import tally

TOURNAMENTS = Table(
    "catan.tournaments",
    "Each player's share of the wins in whole games of Catan, with seats shuffled.",
    key=[text("tournament", "The config's name."), PLAYER],
    columns=[
        text("strategy", "How they play."),
        *with_interval(probability("win_rate", "Their share of the games.")),
        *with_interval(figure("mean_turns", "A game's length, counting every player's turns.", "turns")),
        count(
            "unfinished", f"Games stopped after {MAX_ROUNDS} rounds. Each goes to the most points.", "games"
        ),
        GAMES,
        SEED,
    ],
    laws=[Law("every game has one winner", sums_to_1("win_rate", "tournament"))],
    played_by="each `strategy` that has a row for the tournament",
)


def tournament_frame(tournament: CatanTournament, workers: Workers) -> pl.DataFrame:
    games, seed = tournament.games, tournament.seed
    played = tally(Simulator(tournament.strategies), tournament.board, games, seed, workers)
    shared = {"tournament": tournament.name, "unfinished": played.unfinished, "games": games, "seed": seed}
    shared |= cells("mean_turns", played.mean_turns())
    rows = [
        shared | {"player": name, "strategy": each.describe()} | cells("win_rate", played.win_rate(me))
        for me, (name, each) in enumerate(zip(tournament.names(), tournament.strategies, strict=True))
    ]
    return TOURNAMENTS.from_rows(rows)


STUDY = text("study", "The config's name.")
BOARD = text("board", "One of the study's boards, as `catan.boards` would name it.")
SEAT = count("seat", "The place in the order of play.", "position from 1", at_least=1)
_AMONG_EXPERTS = "Everyone plays `expert`, with a little noise in the draft. People play differently."
_WIN_RATE = with_interval(probability("win_rate", "The seat's chance of winning, with the luck taken out."))


def _change(name: str, description: str) -> Column:
    return signed(name, description, "change in win chance", nullable=True)


_WORTH = [
    *with_interval(_change("worth", "What it adds to a player's chance of winning, in whole games.")),
    _change("evaluator_worth", "The same by the evaluator, which is steadier and may be biased."),
]

OPENING_VALUES = Table(
    "catan.opening_values",
    "What pips, variety, each resource and each harbor are worth in a pair of opening settlements.",
    key=[STUDY, text("feature", "What the opening has one more of.")],
    columns=[*_WORTH, count("openings", "The openings that had any.", "openings"), GAMES, SEED],
    caveats=[
        _AMONG_EXPERTS,
        "These are a regression's slopes, with the seat and the other features held fixed. Players choose "
        "their sites, so a feature is also credited with what tends to come with it.",
    ],
    question="What makes a good opening in Catan?",
    played_by="`expert` in every seat",
)

GIFT_VALUES = Table(
    "catan.gift_values",
    "What cards, harbors, awards and trading are worth: players are given them at random after the draft.",
    key=[STUDY, text("gift", "What the player is given.")],
    columns=[*_WORTH, count("given", "How many times it was given.", "gifts"), GAMES, SEED],
    caveats=[
        _AMONG_EXPERTS,
        "Longest Road comes with the roads that it takes, and Largest Army with three played knights. "
        "Either can be lost again. A harbor comes with no settlement.",
    ],
    played_by="`expert` in every seat",
)

SEAT_WINS = Table(
    "catan.seat_wins",
    "How often each seat wins, over all of a study's boards.",
    key=[STUDY, SEAT],
    columns=[*_WIN_RATE, GAMES, SEED],
    laws=[Law("the seats share all the wins", close(pl.col("win_rate").sum().over("study"), 1.0, 0.05))],
    caveats=[_AMONG_EXPERTS],
    question="Does it help to go first in Catan?",
    played_by="`expert` in every seat",
)

BOARD_FAIRNESS = Table(
    "catan.board_fairness",
    "Each seat's chance of winning on each board of a study, beside the board's imbalance score.",
    key=[STUDY, BOARD, SEAT],
    columns=[
        *_WIN_RATE,
        probability("evaluator_win_rate", "The evaluator's chance after the draft, over the same games."),
        figure("imbalance", "As in `catan.boards`.", "standard deviation over mean"),
        GAMES,
        SEED,
    ],
    laws=[Law("the seats share all the chances", sums_to_1("evaluator_win_rate", "study", "board"))],
    caveats=[_AMONG_EXPERTS],
    played_by="`expert` in every seat",
)

GAME_FACTS = Table(
    "catan.game_facts",
    "How games among experts go: their length, their awards, who wins them, and how fair boards are.",
    key=[STUDY, text("fact", "What is measured.")],
    columns=[
        *with_interval(signed("value", "The figure.", "as `unit` says", nullable=True)),
        text("unit", "The figure's unit."),
        count("cases", "The games, players or boards that it is taken over.", "cases"),
        GAMES,
        SEED,
    ],
    caveats=[
        _AMONG_EXPERTS,
        "Wins by what a player came to hold are correlations. `catan.gift_values` has causes.",
    ],
    played_by="`expert` in every seat",
)

ROBBER_VARIANTS = Table(
    "catan.robber_variants",
    "How often the robber article's efficiency picks the hex that wins most, and what a miss costs.",
    key=[
        STUDY,
        text("scarcity", "The rule for scarcity, as in a board's config."),
        text("self_weight", "`1` or `players_without_income`."),
        text("threat", "`equal`, or `points` to weight each rival by their points over the table's mean."),
    ],
    columns=[
        *with_interval(
            probability("picks_best", "The share of moves on which it agrees with the evaluator."),
            "picks_best",
        ),
        *with_interval(
            _change("loss", "The win chance lost when it doesn't, by playing on from both hexes.")
        ),
        _change(
            "evaluator_loss", "The same by the evaluator, which overstates it, having chosen the best hex."
        ),
        count("positions", "The moves of the robber that were judged.", "positions"),
        SEED,
    ],
    caveats=[
        _AMONG_EXPERTS,
        f"The best hex is the evaluator's. The judge looks {MOVE_ROUNDS} rounds ahead from each hex, "
        f"{robber.TRIALS} times with the luck out. "
        "Every hex gets its best victim.",
    ],
    played_by="`expert` in every seat",
)


def game_frames(study: CatanStudy, workers: Workers) -> Frames:
    numbers = range(1, study.boards + 1)
    pieces = on_every_core(workers).map(play_board, ((study, number) for number in numbers))
    boards = list(progress(pieces, "Boards played", study.boards))
    found, seats = Findings(boards, study.seed), range(study.players)

    def chance(estimate: Estimate | None) -> dict[str, object]:
        return cells("win_rate", np.clip(estimate or (), 0, 1).tolist())

    rows = {
        OPENING_VALUES: [
            {"feature": name, "evaluator_worth": judged, "openings": cases} | cells("worth", played)
            for name, played, judged, cases in found.opening_values()
        ],
        GIFT_VALUES: [
            {"gift": name, "evaluator_worth": judged, "given": cases} | cells("worth", played)
            for name, played, judged, cases in found.gift_values()
        ],
        SEAT_WINS: [{"seat": seat + 1} | chance(found.mean(lambda b: b.wins[:, seat])[0]) for seat in seats],  # noqa: B023
        BOARD_FAIRNESS: [
            {"board": f"{study.board.name}/{number}", "seat": seat + 1, "games": study.games}
            | {"imbalance": board.imbalance, "evaluator_win_rate": board.expected[:, seat].mean()}
            | chance(chance_from(board.wins[:, seat]))
            for number, board in zip(numbers, boards, strict=True)
            for seat in seats
        ],
        GAME_FACTS: [
            {"fact": name, "unit": unit, "cases": cases} | cells("value", value)
            for name, unit, value, cases in found.facts()
        ],
    }
    shared = {"study": study.name, "games": study.boards * study.games, "seed": study.seed}
    return {table: table.from_rows([shared | row for row in each]) for table, each in rows.items()}


def robber_frame(study: CatanStudy, workers: Workers) -> pl.DataFrame:
    pieces = on_every_core(workers).map(robber.judge_position, ((study, n) for n in range(study.positions)))
    verdicts = np.array(list(progress(pieces, "Robber moves judged", study.positions)))
    rows = []
    for variant, (agrees, judged, played) in zip(robber.VARIANTS, verdicts.transpose(1, 2, 0), strict=True):
        missed = agrees == 0
        rows.append(
            dict(zip(ROBBER_VARIANTS.key, (study.name, *variant), strict=True))
            | cells("picks_best", rate(int(agrees.sum()), study.positions))
            | cells("loss", average(played[missed]))
            | {"evaluator_loss": judged[missed].mean() if missed.any() else None}
            | {"positions": study.positions, "seed": study.seed}
        )
    return ROBBER_VARIANTS.from_rows(rows)


def _row_counts(study: CatanStudy) -> dict[Table, int]:
    counts = {OPENING_VALUES: 1 + len(FEATURES), GIFT_VALUES: len(TREATMENTS), SEAT_WINS: study.players}
    return counts | {BOARD_FAIRNESS: study.boards * study.players}


def _compile_engine(_: object) -> None:
    Umpire(cleared(CatanBoard(rows=(("ore 6", "wool 8"),)), 2))


_played = partial(Recipe, shares_work=True, warm_up=_compile_engine)

RECIPES = [
    _played(CatanTournament, [TOURNAMENTS], tournament_frame,
            row_counts=lambda tournament: {TOURNAMENTS: len(tournament.strategies)},
            seconds=lambda tournament: tournament.games / 600),
    _played(CatanTournament, lessons.TABLES, lessons.lesson_frames,
            seconds=lambda each: 3 * each.review.games if each.review else 0),
    _played(CatanStudy, [OPENING_VALUES, GIFT_VALUES, SEAT_WINS, BOARD_FAIRNESS, GAME_FACTS], game_frames,
            row_counts=_row_counts, seconds=lambda study: study.boards * study.games / 110),
    _played(CatanStudy, [ROBBER_VARIANTS], robber_frame,
            row_counts=lambda study: {ROBBER_VARIANTS: len(robber.VARIANTS)},
            seconds=lambda study: study.positions / 75),
]  # fmt: skip
