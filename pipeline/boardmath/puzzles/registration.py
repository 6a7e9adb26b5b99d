"""Change, Markov chains and mixing."""

from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.puzzles import printing, published
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.config.cups import Mixing
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.tables import chains, change, mixing, pagerank, steps
from boardmath.puzzles.tables.views import VIEWS

GAME = Game(
    config_types=[ConfigType(model, model.problems) for model in (CoinSet, MarkovChain, LinkGraph, Mixing)],
    summaries={
        CoinSet: printing.analyze_coins,
        MarkovChain: printing.analyze_chain,
        LinkGraph: printing.analyze_links,
        Mixing: printing.analyze_mixing,
    },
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
            [steps.CHAIN_STEPS, steps.CHAIN_FORECAST],
            steps.stepping,
            row_counts=steps.stepping_rows,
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
                published.change_figures,
                only=name,
                reads=[change.CHANGE_COUNTS],
            )
            for name in published.PUBLISHED_COIN_SETS
        ),
        Recipe(
            MarkovChain,
            [REPRODUCTIONS],
            published.weather_figures,
            only="weather",
            reads=[steps.CHAIN_STEPS],
        ),
        Recipe(
            Mixing,
            [REPRODUCTIONS],
            published.water_and_wine_figures,
            only="water-and-wine",
            reads=[mixing.MIXING_CONTENTS],
        ),
    ],
    views=VIEWS,
)
