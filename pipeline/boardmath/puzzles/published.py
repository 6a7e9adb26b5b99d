"""Published answers to the puzzles, beside ours."""

from fractions import Fraction

import polars as pl

from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS, Figure, printed_to, published, side_by_side
from boardmath.core.sources import ALTHOEN, EULER_31, MARKOVOPOLY, WATER_AND_WINE, oeis
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.config.cups import Mixing
from boardmath.puzzles.config.race import RaceGame
from boardmath.puzzles.racing import mean_turns_with
from boardmath.puzzles.tables.chains import CHAIN_STEPS
from boardmath.puzzles.tables.change import CHANGE_COUNTS
from boardmath.puzzles.tables.mixing import MIXING_CONTENTS
from boardmath.puzzles.tables.races import RACE_GAMES

PUBLISHED_COIN_SETS = [
    "uk-coins",
    "us-coins",
    "us-coins-to-quarter",
    "us-coins-to-half-dollar",
    "one-two-five-ten",
    "euro-coins-and-notes",
]

_TWO_DAYS = {"sunny": {"sunny": 0.87, "rainy": 0.13}, "rainy": {"sunny": 0.78, "rainy": 0.22}}


def change_figures(coin_set: CoinSet, counts: pl.LazyFrame) -> pl.DataFrame:
    ours = dict(counts.select("amount", "ways").collect().iter_rows())
    theirs = published("coin-change.csv").filter(coins=" ".join(map(str, coin_set.ascending)))
    return side_by_side(
        Figure(
            EULER_31 if source == "PE31" else oeis(source),
            f"Ways to make {amount} in {coin_set.name}",
            ways,
            int(ours[amount]),
            tolerance=0,
        )
        for amount, ways, source in theirs.select("amount", "ways", "source").iter_rows()
    )


def weather_figures(_: MarkovChain, steps: pl.LazyFrame) -> pl.DataFrame:
    ours = steps.filter(steps=2).select("from_state", "to_state", "probability").collect()
    return side_by_side(
        Figure(
            MARKOVOPOLY, f"Weather: {then} two days after {now}", _TWO_DAYS[now][then], chance, printed_to(2)
        )
        for now, then, chance in ours.iter_rows()
    )


def water_and_wine_figures(_: Mixing, contents: pl.LazyFrame) -> pl.DataFrame:
    foreign = contents.filter(pl.col("cup") != pl.col("liquid"), step=2).select("cup", "amount").collect()
    ours = {cup: Fraction(amount) for cup, amount in foreign.iter_rows()}
    gap = float(ours["water"] - ours["wine"])
    name = "Wine in the water cup, less water in the wine cup"
    return side_by_side([Figure(WATER_AND_WINE, name, 0, gap, 0)])


def race_figures(game: RaceGame, games: pl.LazyFrame) -> pl.DataFrame:
    ours = games.collect()["mean_turns"].item()
    moved = {48 if start == 47 else start: end for start, end in game.jumps.items()}
    other = mean_turns_with(game, moved)
    note = "The paper gives about 39.2. These digits are those of its chain, solved exactly."
    return side_by_side(
        [
            Figure(ALTHOEN, "mean turns for one player", 39.2251, ours, printed_to(4), note=note),
            Figure(ALTHOEN, "mean turns with the second chute on 48", 39.5983656, other, printed_to(7),
                   note="Some printings of the board have it there. This figure is not the paper's."),
        ]
    )  # fmt: skip


RECIPES = [
    Recipe(RaceGame, [REPRODUCTIONS], race_figures, only="snakes-and-ladders", reads=[RACE_GAMES]),
    *(
        Recipe(CoinSet, [REPRODUCTIONS], change_figures, only=name, reads=[CHANGE_COUNTS])
        for name in PUBLISHED_COIN_SETS
    ),
    Recipe(MarkovChain, [REPRODUCTIONS], weather_figures, only="weather", reads=[CHAIN_STEPS]),
    Recipe(Mixing, [REPRODUCTIONS], water_and_wine_figures, only="water-and-wine", reads=[MIXING_CONTENTS]),
]
