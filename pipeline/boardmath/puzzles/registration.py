"""Change, Markov chains and mixing."""

import polars as pl

from boardmath.dataset.recipe import ConfigType, Game, Recipe, Shortcut
from boardmath.dataset.reproductions import REPRODUCTIONS
from boardmath.dataset.table import Column
from boardmath.puzzles import analysis, reproductions
from boardmath.puzzles.chains import pagerank, step_tables
from boardmath.puzzles.chains import tables as chains
from boardmath.puzzles.chains.chain import MarkovChain
from boardmath.puzzles.chains.links import LinkGraph
from boardmath.puzzles.change import tables as change
from boardmath.puzzles.change.coins import CoinSet
from boardmath.puzzles.mixing import tables as mixing
from boardmath.puzzles.mixing.cups import Mixing

SHORTCUTS = [
    Shortcut(
        "puzzles.change_for",
        "The ways to pay an amount and the fewest coins, in every coin set that has a row for it.",
        """
        SELECT coin_set, ways, fewest, greedy, coins, handful
        FROM puzzles.change_counts
        JOIN puzzles.fewest_coins USING (coin_set, amount)
        JOIN puzzles.coin_sets USING (coin_set)
        WHERE amount = to_pay
        ORDER BY ways_approx DESC NULLS FIRST, coin_set
        """,
        ["to_pay"],
    ),
    Shortcut(
        "puzzles.chain_absorption",
        "The chance of ending up in each closed class of a chain, from each transient state.",
        """
        SELECT h.chain, h.from_state, c.class_number, c.states, h.p_reach AS probability, s.absorption_time
        FROM puzzles.chain_hitting AS h
        JOIN puzzles.chain_classes AS c ON c.chain = h.chain AND c.states[1] = h.to_state
        JOIN puzzles.chain_states AS s ON s.chain = h.chain AND s.state = h.from_state
        WHERE c.closed AND s.kind = 'transient'
        """,
        columns=[
            Column("probability", pl.Float64, "The chance of ending in it.", unit="fraction of 1"),
        ],
    ),
]

GAME = Game(
    config_types=[
        ConfigType(CoinSet, analysis.analyze_coins),
        ConfigType(MarkovChain, analysis.analyze_chain),
        ConfigType(LinkGraph, analysis.analyze_links),
        ConfigType(Mixing, analysis.analyze_mixing),
    ],
    recipes=[
        Recipe(
            CoinSet,
            [change.COIN_SETS, change.CHANGE_COUNTS, change.FEWEST_COINS],
            change.change,
            row_counts=change.change_rows,
        ),
        Recipe(
            MarkovChain,
            [chains.CHAINS, chains.CHAIN_CLASSES, chains.CHAIN_STATES, chains.CHAIN_HITTING],
            chains.structure,
            row_counts=chains.structure_rows,
        ),
        Recipe(
            MarkovChain,
            [step_tables.CHAIN_STEPS, step_tables.CHAIN_FORECAST],
            step_tables.stepping,
            row_counts=step_tables.stepping_rows,
        ),
        Recipe(
            LinkGraph,
            [pagerank.LINK_GRAPHS, pagerank.LINKS, pagerank.PAGERANK],
            pagerank.ranking,
            row_counts=pagerank.ranking_rows,
        ),
        Recipe(
            Mixing,
            [mixing.MIXINGS, mixing.MIXING_POURS, mixing.MIXING_CONTENTS],
            mixing.mix,
            row_counts=mixing.mix_rows,
        ),
        *(
            Recipe(
                CoinSet,
                [REPRODUCTIONS],
                reproductions.change_figures,
                only=name,
                reads=[change.CHANGE_COUNTS],
            )
            for name in reproductions.PUBLISHED_COIN_SETS
        ),
        Recipe(
            MarkovChain,
            [REPRODUCTIONS],
            reproductions.weather_figures,
            only="weather",
            reads=[step_tables.CHAIN_STEPS],
        ),
        Recipe(
            Mixing,
            [REPRODUCTIONS],
            reproductions.water_and_wine_figures,
            only="water-and-wine",
            reads=[mixing.MIXING_CONTENTS],
        ),
    ],
    shortcuts=SHORTCUTS,
)
