"""Tables of race games: their length, their seats and their jumps."""

import numpy as np
from polars import col

from boardmath.core.columns import TITLE, count, figure, probability, signed, text
from boardmath.core.progress import progress
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Lookup, Table, close, lookup
from boardmath.puzzles.config.race import RaceGame
from boardmath.puzzles.racing import fate_of, finishing_chances, mean_turns_with, seat_wins

_GAME = text("game", "The config's name.", links_to="puzzles.race_games")

RACE_GAMES = Table(
    "puzzles.race_games",
    "Each race game, such as Snakes and Ladders, and how long it lasts.",
    key=[_GAME],
    columns=[
        TITLE,
        count("squares", "Its size.", "squares", at_least=1),
        text("dice", "The faces on each die, as in `6x6`."),
        text("finish", "What a throw past the last square does.", one_of=["exact", "bounce", "past"]),
        count("players", "At the table.", "players", at_least=1),
        probability("p_finish", "The chance that a token ever finishes."),
        figure("mean_turns", "The turns that one player takes to finish. NULL unless that is certain.",
               "turns", nullable=True),
        figure("mean_turns_if_finished", "The same, among the tokens that finish.", "turns"),
        figure("sd_turns", "Their standard deviation.", "turns"),
        count("median_turns", "Their median.", "turns", at_least=1),
        count("fewest_turns", "The shortest possible game.", "turns", at_least=1),
        figure("mean_rounds", "The rounds until one of the players finishes, if any does.", "rounds"),
    ],
    laws=[
        Law("only a certain finish has a mean", col("mean_turns").is_null() | (col("p_finish") == 1)),
        Law("no game is shorter than the shortest", col("fewest_turns") <= col("mean_rounds") + 1e-9),
    ],
    question="How long does Snakes and Ladders last?",
)  # fmt: skip

RACE_LENGTHS = Table(
    "puzzles.race_lengths",
    "The exact distribution of a race game's length, until under 1e-13 of it is left.",
    key=[_GAME, count("turns", "Each player's turns so far: the round.", "turns", at_least=1)],
    columns=[
        probability("probability", "The chance that one player finishes on this turn."),
        probability("cumulative", "The chance that they have finished by then."),
        probability("game_probability", "The chance that a game of all its players ends in this round."),
        probability("game_cumulative", "The chance that it has ended by then."),
    ],
    laws=[
        Law("the distribution has the mean that the equations give",
            close((col("turns") * col("probability")).sum().over("game"),
                  col("p_finish") * col("mean_turns_if_finished"), 1e-7),
            [lookup(RACE_GAMES, ["game"], "p_finish", "mean_turns_if_finished")]),
    ],
)  # fmt: skip

RACE_SEATS = Table(
    "puzzles.race_seats",
    "Each seat's chance of winning a race game.",
    key=[_GAME, count("seat", "1 moves first.", "seat", at_least=1)],
    columns=[probability("p_win", "The chance of being the first to finish.")],
    laws=[
        Law("someone wins unless every token is trapped",
            close(col("p_win").sum().over("game"), col("p_end")),
            [Lookup(RACE_GAMES, ["game"],
                    lambda rows: rows.select("game", p_end=1 - (1 - col("p_finish")) ** col("players")))]),
    ],
)  # fmt: skip

RACE_JUMPS = Table(
    "puzzles.race_jumps",
    "What each snake or ladder adds to a race game's length.",
    key=[_GAME, count("from_square", "Where it starts.", "squares", at_least=1)],
    columns=[
        count("to_square", "Where it leads.", "squares"),
        text("kind", "A ladder leads forward, and a snake back.", one_of=["ladder", "snake"]),
        signed("turns_added", "`mean_turns_if_finished`, less the same without this jump. NULL if no token "
               "could then finish.", "turns", nullable=True,
               caveat="A ladder that skips a longer one can add turns. The effects don't add up."),
    ],
    may_be_empty=True,
)  # fmt: skip


def racing(game: RaceGame) -> Frames:
    fate = fate_of(game)
    chances = finishing_chances(game, fate)
    turns, wins = np.arange(1, len(chances) + 1), seat_wins(chances, fate.p_finish, game.players)
    ending = wins.sum(axis=0).clip(max=1)
    summary = game.model_dump(include={"squares", "finish", "players"}) | {
        "title": game.title or game.name,
        "dice": "x".join(map(str, game.dice)),
        "p_finish": fate.p_finish,
        "mean_turns": None if fate.traps else fate.mean,
        "mean_turns_if_finished": fate.mean,
        "sd_turns": fate.sd,
        "median_turns": int(turns[np.searchsorted(chances.cumsum(), fate.p_finish * (0.5 - 1e-12))]),
        "fewest_turns": int(turns[chances > 0][0]),
        "mean_rounds": float(turns @ ending / ending.sum()),
    }
    lengths = {"turns": turns, "probability": chances, "cumulative": chances.cumsum().clip(max=1)}
    lengths |= {"game_probability": ending, "game_cumulative": ending.cumsum().clip(max=1)}
    jumps = [
        {
            "from_square": start,
            "to_square": end,
            "kind": "ladder" if end > start else "snake",
            "turns_added": fate.mean - _mean_without(game, start),
        }
        for start, end in progress(sorted(game.jumps.items()), "Jumps weighed")
    ]
    seats = {"seat": range(1, game.players + 1), "p_win": wins.sum(axis=1).clip(max=1)}
    weighed = RACE_JUMPS.from_rows(jumps).fill_nan(None)
    return as_frames(
        {RACE_GAMES: [summary], RACE_LENGTHS: lengths, RACE_SEATS: seats, RACE_JUMPS: weighed}, game=game.name
    )


def _mean_without(game: RaceGame, start: int) -> float:
    return mean_turns_with(game, {at: end for at, end in game.jumps.items() if at != start})


def racing_rows(game: RaceGame) -> dict[Table, int]:
    return {RACE_GAMES: 1, RACE_SEATS: game.players, RACE_JUMPS: len(game.jumps)}


RECIPE = Recipe(RaceGame, [RACE_GAMES, RACE_LENGTHS, RACE_SEATS, RACE_JUMPS], racing, row_counts=racing_rows)
