"""Change, Markov chains and mixing."""

from boardmath.core.registration import ConfigType, Game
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
    recipes=[change.RECIPE, chains.RECIPE, steps.RECIPE, pagerank.RECIPE, mixing.RECIPE, *published.RECIPES],
    views=VIEWS,
)
