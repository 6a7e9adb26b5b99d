"""Tables of where a Markov chain is after n steps."""

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import probability
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.table import Column, Law, Lookup, Table, close
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.passage import forecast, powers
from boardmath.puzzles.tables.chains import CHAIN, CHAIN_STATES, FROM_STATE, STATE, TO_STATE, state_pairs

_STEPS = Column("steps", pl.Int64, "The steps taken.", unit="steps", at_least=0)


def _long_run_of(state: str, name: str) -> Lookup:
    columns = "chain", col("state").alias(state), col("long_run").alias(name)
    return Lookup(CHAIN_STATES, ["chain", state], lambda rows: rows.select(columns))


CHAIN_TRANSITIONS = Table(
    "puzzles.chain_transitions",
    "Each chain's matrix, as it was read. A pair with no row has no chance.",
    key=[CHAIN, FROM_STATE, TO_STATE],
    columns=[probability("probability", "The chance of that step.")],
    laws=[
        Law(
            "each row of the matrix sums to 1", close(col("probability").sum().over("chain", "from_state"), 1)
        )
    ],
)

CHAIN_STEPS = Table(
    "puzzles.chain_steps",
    "The n-step matrices: the chance of going from each state to each other in exactly n steps.",
    key=[CHAIN, _STEPS, FROM_STATE, TO_STATE],
    columns=[
        probability("probability", "The chance of being there after those steps."),
    ],
    laws=[
        Law(
            "each row of a matrix sums to 1",
            close(col("probability").sum().over("chain", "steps", "from_state"), 1),
        ),
        Law(
            "steps leave the long run as it is",
            close(
                (col("share_from") * col("probability")).sum().over("chain", "steps", "to_state"),
                col("share_to"),
                1e-7,
            ),
            [_long_run_of("from_state", "share_from"), _long_run_of("to_state", "share_to")],
        ),
    ],
)

CHAIN_FORECAST = Table(
    "puzzles.chain_forecast",
    "Where a chain is after each step from its start.",
    key=[CHAIN, _STEPS, STATE],
    columns=[probability("probability", "The chance of being in the state.")],
    laws=[Law("probabilities sum to 1", close(col("probability").sum().over("chain", "steps"), 1))],
)


def stepping(chain: MarkovChain) -> Frames:
    matrix, names = chain.matrix(), chain.names
    pairs = state_pairs(names).with_columns(chain=pl.lit(chain.name))
    matrices = [
        pairs.with_columns(steps=pl.lit(steps, pl.Int64), probability=power.ravel())
        for steps, power in powers(matrix, chain.steps).items()
    ]
    path = forecast(matrix, chain.start_distribution(), chain.horizon)
    ahead = {
        "chain": chain.name,
        "steps": np.repeat(np.arange(len(path)), len(names)),
        "state": names * len(path),
        "probability": np.concatenate(path),
    }
    moves = pairs.with_columns(probability=matrix.ravel()).filter(col("probability") > 0)
    return {CHAIN_TRANSITIONS: moves, CHAIN_STEPS: pl.concat(matrices), CHAIN_FORECAST: pl.DataFrame(ahead)}


def stepping_rows(chain: MarkovChain) -> dict[Table, int]:
    size = len(chain.names)
    return {CHAIN_STEPS: len(set(chain.steps)) * size**2, CHAIN_FORECAST: (chain.horizon + 1) * size}


RECIPE = Recipe(
    MarkovChain, [CHAIN_TRANSITIONS, CHAIN_STEPS, CHAIN_FORECAST], stepping, row_counts=stepping_rows
)
