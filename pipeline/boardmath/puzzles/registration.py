"""Change, Markov chains, races and mixing."""

from boardmath.core.registration import ConfigType, Game
from boardmath.inputs.sheets.sheet_type import GridType
from boardmath.puzzles import printing, published
from boardmath.puzzles.config import sheets
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.config.cups import Mixing
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.config.race import RaceGame
from boardmath.puzzles.racing import race_problems
from boardmath.puzzles.tables import chains, change, mixing, pagerank, races
from boardmath.puzzles.tables.views import VIEWS

GAME = Game(
    config_types=[
        ConfigType(CoinSet, CoinSet.problems),
        GridType(MarkovChain, MarkovChain.problems, key="transitions", fit=sheets.chain_fit,
                 keys_from=sheets.chain_keys, example=sheets.CHAIN_EXAMPLE),
        GridType(LinkGraph, LinkGraph.problems, key="links", fit=sheets.links_fit,
                 keys_from=sheets.links_keys, example=sheets.LINKS_EXAMPLE),
        ConfigType(RaceGame, race_problems),
        ConfigType(Mixing, Mixing.problems),
    ],
    summaries={
        CoinSet: printing.analyze_coins,
        MarkovChain: printing.analyze_chain,
        LinkGraph: printing.analyze_links,
        RaceGame: printing.analyze_race,
        Mixing: printing.analyze_mixing,
    },
    recipes=[change.RECIPE, *chains.RECIPES, pagerank.RECIPE, races.RECIPE, mixing.RECIPE,
             *published.RECIPES],
    views=VIEWS,
)  # fmt: skip
