"""Tables of a Markov chain: its classes, long run and hitting times, and where it is after n steps."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import TITLE, count, figure, flag, probability, sums_to_1, text
from boardmath.core.markov import classes, long_run
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Column, Law, Lookup, Table, close
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.passage import fates, forecast, hitting, period, powers

_CHAIN = text("chain", "The config's name.", links_to="puzzles.chains")
_STATE = text("state", "The state's name.", links_to="puzzles.chain_states")
_FROM_STATE = text("from_state", "Where the chain is now.", links_to="puzzles.chain_states")
_TO_STATE = text("to_state", "Where it goes.", links_to="puzzles.chain_states")
_CLASS = count(
    "class_number",
    "The communicating class, numbered from 1.",
    "number",
    pl.Int16,
    at_least=1,
    links_to="puzzles.chain_classes",
)
_OUT_OF_RANGE = "NULL if working it out needs odds beyond the range of a double, about 1e300 to 1."


def _expected_steps(name: str, description: str) -> Column:
    return figure(name, description, "steps", nullable=True, caveat=f"Also {_OUT_OF_RANGE}")


def _chance(name: str, description: str) -> Column:
    return probability(name, description, nullable=True, caveat=_OUT_OF_RANGE)


CHAINS = Table(
    "puzzles.chains",
    "Each Markov chain.",
    key=[_CHAIN],
    columns=[
        TITLE,
        count("states", "How many states it has.", "states", pl.Int16, at_least=1),
        flag("irreducible", "Whether every state can reach every other."),
        flag("start_matters", "Whether it has several closed classes, and so several long runs."),
    ],
    laws=[Law("an irreducible chain has one long run", ~(col("irreducible") & col("start_matters")))],
)

CHAIN_CLASSES = Table(
    "puzzles.chain_classes",
    "A chain's communicating classes: sets of states that can all reach one another.",
    key=[_CHAIN, _CLASS],
    columns=[
        Column("states", pl.List(pl.String), "The states in it.", unit="names"),
        flag("closed", "Whether it is never left. Its states are recurrent if so, and transient if not."),
        count(
            "period",
            "The greatest common divisor of its cycles' lengths. NULL if it has none.",
            "steps",
            pl.Int16,
            at_least=1,
            nullable=True,
        ),
        probability("p_absorbed", "The chance, from the chain's start, of ending up in it for good."),
    ],
    laws=[
        Law("the chain ends up in one class", sums_to_1("p_absorbed", "chain")),
        Law("only a closed class absorbs", col("closed") | (col("p_absorbed") == 0)),
        Law(
            "a period is at most the size of its class",
            col("period").fill_null(1) <= col("states").list.len(),
        ),
    ],
)

CHAIN_STATES = Table(
    "puzzles.chain_states",
    "Each state of a chain, and its share of the long run.",
    key=[_CHAIN, _STATE],
    columns=[
        count("position", "Its place in the config, from 0.", "place", pl.Int16),
        _CLASS,
        text(
            "kind",
            "`absorbing`: never left. `recurrent`: always returned to. `transient`: neither.",
            one_of=["absorbing", "recurrent", "transient"],
        ),
        probability("p_start", "The chance that the chain starts here."),
        probability("long_run", "The long-run share of steps spent here, from the chain's start."),
        probability(
            "stationary", "That share, given that the chain ends up in this state's class. 0 if transient."
        ),
        _expected_steps("return_time", "The expected steps to come back. NULL if transient."),
        _expected_steps(
            "absorption_time", "The expected steps from here until the chain is in a closed class."
        ),
    ],
    laws=[
        Law("long-run shares sum to 1", sums_to_1("long_run", "chain")),
        Law(
            "a state's long run is its share of its class's",
            close(col("long_run"), col("stationary") * col("long_run").sum().over("chain", "class_number")),
        ),
        Law(
            "the return time is 1 over the stationary share",
            col("return_time").is_null() | close(col("return_time") * col("stationary"), 1, 1e-7),
        ),
        Law(
            "only a transient state takes time to be absorbed",
            (col("absorption_time").fill_null(1) > 0) == (col("kind") == "transient"),
        ),
    ],
)

CHAIN_HITTING = Table(
    "puzzles.chain_hitting",
    "Whether and how soon a chain first gets from each state to each other. To itself takes 0 steps.",
    key=[_CHAIN, _FROM_STATE, _TO_STATE],
    columns=[
        _chance(
            "p_reach",
            "The chance of ever getting there. For a recurrent state, that of being absorbed in its class.",
        ),
        _expected_steps(
            "hitting_time", "The expected steps to get there. NULL, for infinite, unless that is certain."
        ),
        _expected_steps(
            "hitting_time_if_reached", "The expected steps, given that it gets there. NULL if it can't."
        ),
        _chance("long_run", "The long-run share of steps spent in `to_state`, starting from `from_state`."),
    ],
    laws=[
        Law(
            "only a certain arrival has a hitting time", col("hitting_time").is_null() | (col("p_reach") == 1)
        ),
        Law(
            "it takes at least a step to get anywhere else",
            pl.when(col("from_state") == col("to_state"))
            .then(col("hitting_time") == 0)
            .otherwise(col("hitting_time_if_reached").fill_null(1) >= 1 - 1e-9),
        ),
        Law(
            "long-run shares sum to 1 from every state",
            col("long_run").has_nulls().over("chain", "from_state")
            | close(col("long_run").sum().over("chain", "from_state"), 1, 1e-7),
        ),
    ],
)


def structure(chain: MarkovChain) -> Frames:
    matrix, start, names = chain.matrix(), chain.start_distribution(), chain.names
    groups, hits, shares = classes(matrix), hitting(matrix), long_run(matrix, start)
    states = pl.DataFrame(fates(matrix, groups, hits)._asdict()).with_columns(
        state=pl.Series(names), position=np.arange(len(names)), p_start=start, long_run=shares
    )
    summary = {
        "title": chain.title or chain.name,
        "states": len(names),
        "irreducible": len(groups) == 1,
        "start_matters": sum(group.closed for group in groups) > 1,
    }
    passages = _state_pairs(names).with_columns(
        p_reach=hits.chance.ravel(),
        hitting_time=np.where(hits.certain, hits.steps, np.nan).ravel(),
        hitting_time_if_reached=hits.steps.ravel(),
        long_run=(hits.chance * states["stationary"].to_numpy()).ravel(),
    )
    parts = [
        {
            "class_number": number,
            "states": [names[state] for state in group.states],
            "closed": group.closed,
            "period": period(matrix[np.ix_(group.states, group.states)]),
            "p_absorbed": min(1.0, shares[group.states].sum()),
        }
        for number, group in enumerate(groups, start=1)
    ]
    states, passages = states.fill_nan(None), passages.fill_nan(None)
    return as_frames(
        {CHAINS: [summary], CHAIN_CLASSES: parts, CHAIN_STATES: states, CHAIN_HITTING: passages},
        chain=chain.name,
    )


def structure_rows(chain: MarkovChain) -> dict[Table, int]:
    return {CHAINS: 1, CHAIN_STATES: len(chain.names), CHAIN_HITTING: len(chain.names) ** 2}


def _state_pairs(names: Sequence[str]) -> pl.DataFrame:
    states = pl.DataFrame({"from_state": names})
    return states.join(states.select(to_state="from_state"), how="cross", maintain_order="left_right")


_STEPS = count("steps", "The steps taken.", "steps", pl.Int64)


def _long_run_of(state: str, name: str) -> Lookup:
    columns = "chain", col("state").alias(state), col("long_run").alias(name)
    return Lookup(CHAIN_STATES, ["chain", state], lambda rows: rows.select(columns))


CHAIN_TRANSITIONS = Table(
    "puzzles.chain_transitions",
    "Each chain's matrix, as it was read. A pair with no row has no chance.",
    key=[_CHAIN, _FROM_STATE, _TO_STATE],
    columns=[probability("probability", "The chance of that step.")],
    laws=[Law("each row of the matrix sums to 1", sums_to_1("probability", "chain", "from_state"))],
)

CHAIN_STEPS = Table(
    "puzzles.chain_steps",
    "The n-step matrices: the chance of going from each state to each other in exactly n steps.",
    key=[_CHAIN, _STEPS, _FROM_STATE, _TO_STATE],
    columns=[probability("probability", "The chance of being there after those steps.")],
    laws=[
        Law("each row of a matrix sums to 1", sums_to_1("probability", "chain", "steps", "from_state")),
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
    key=[_CHAIN, _STEPS, _STATE],
    columns=[probability("probability", "The chance of being in the state.")],
    laws=[Law("probabilities sum to 1", sums_to_1("probability", "chain", "steps"))],
)


def stepping(chain: MarkovChain) -> Frames:
    matrix, names = chain.matrix(), chain.names
    pairs = _state_pairs(names)
    matrices = [
        pairs.with_columns(steps=pl.lit(steps, pl.Int64), probability=power.ravel())
        for steps, power in powers(matrix, chain.steps).items()
    ]
    path = forecast(matrix, chain.start_distribution(), chain.horizon)
    ahead = {
        "steps": np.repeat(np.arange(len(path)), len(names)),
        "state": names * len(path),
        "probability": np.concatenate(path),
    }
    moves = pairs.with_columns(probability=matrix.ravel()).filter(col("probability") > 0)
    return as_frames(
        {CHAIN_TRANSITIONS: moves, CHAIN_STEPS: pl.concat(matrices), CHAIN_FORECAST: ahead}, chain=chain.name
    )


def stepping_rows(chain: MarkovChain) -> dict[Table, int]:
    size = len(chain.names)
    return {CHAIN_STEPS: len(set(chain.steps)) * size**2, CHAIN_FORECAST: (chain.horizon + 1) * size}


RECIPES = [
    Recipe(
        MarkovChain,
        [CHAINS, CHAIN_CLASSES, CHAIN_STATES, CHAIN_HITTING],
        structure,
        row_counts=structure_rows,
    ),
    Recipe(MarkovChain, [CHAIN_TRANSITIONS, CHAIN_STEPS, CHAIN_FORECAST], stepping, row_counts=stepping_rows),
]
