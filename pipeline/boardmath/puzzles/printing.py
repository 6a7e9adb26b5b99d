"""What `boardmath analyze` prints for the puzzles."""

import polars as pl
from polars import col

from boardmath.core.recipe import RowsOf, Section
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.config.cups import Mixing
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.maths.fewest import GREEDY_SEARCH
from boardmath.puzzles.tables.chains import CHAIN_CLASSES, CHAIN_HITTING, CHAIN_STATES, CHAINS
from boardmath.puzzles.tables.change import CHANGE_COUNTS, COIN_SETS, FEWEST_COINS
from boardmath.puzzles.tables.mixing import MIXING_CONTENTS
from boardmath.puzzles.tables.pagerank import PAGERANK
from boardmath.puzzles.tables.steps import CHAIN_STEPS

_SHOWN_ROWS = 100


def analyze_coins(coin_set: CoinSet, rows: RowsOf) -> list[Section]:
    verdict = rows(COIN_SETS).select("greedy_is_best", "^counterexample.*$")
    counterexamples = verdict["counterexample"].drop_nulls()
    shown = {*coin_set.coins, coin_set.up_to, *coin_set.also, *counterexamples}
    wanted = col("amount").is_in(shown) | (coin_set.up_to <= 20)
    fewest = rows(FEWEST_COINS).filter(wanted)
    handfuls = [_in_words(coin_set.ascending, handful) for handful in fewest["handful"].to_list()]
    greedy = {
        True: "Always taking the largest coin that fits uses the fewest coins, for every amount.",
        False: "That is the smallest amount for which greedy takes too many coins, or gets stuck.",
        None: f"Greedy is best up to {max(GREEDY_SEARCH, coin_set.up_to):,}; the search stops there.",
    }
    return [
        Section(
            "ways",
            "Ways to pay",
            rows(CHANGE_COUNTS).filter(wanted).select("amount", "ways"),
            f"A build has every amount up to {coin_set.up_to:,}. To see another here, list it under 'also'.",
        ),
        Section(
            "fewest",
            "Fewest coins",
            fewest.select("amount", "fewest", "greedy", handful=pl.Series(handfuls, dtype=pl.String)),
        ),
        Section("greedy", "Is greedy change always best?", verdict, greedy[verdict["greedy_is_best"].item()]),
    ]


def _in_words(coins: list[int], handful: list[int] | None) -> str | None:
    if handful is None:
        return None
    return " + ".join(
        f"{count} × {coin}" for coin, count in zip(coins[::-1], handful[::-1], strict=True) if count
    )


def analyze_chain(chain: MarkovChain, rows: RowsOf) -> list[Section]:
    states = rows(CHAIN_STATES)
    hits = rows(CHAIN_HITTING).filter(col("from_state") != col("to_state"), col("p_reach").ne_missing(0))
    start = "the config's start" if chain.start else "a state chosen at random; set 'start' to change that"
    start_matters = rows(CHAINS)["start_matters"].item()
    sections = [
        Section(
            "long_run",
            "The long run",
            states.select("state", "kind", "long_run", "return_time", "absorption_time"),
            f"The long run depends on where the chain starts. This is from {start}." if start_matters else "",
        ),
        Section(
            "classes",
            "Communicating classes",
            rows(CHAIN_CLASSES).select(_abridged(col("states")), "closed", "period", "p_absorbed"),
        ),
        _first_rows("hitting", "Reaching one state from another", hits.drop("chain", "long_run")),
        _first_rows("steps", "After n steps", rows(CHAIN_STEPS).filter(col("probability") > 0).drop("chain")),
    ]
    if start_matters:
        sections.insert(2, _first_rows("absorption", "Where the chain ends up", _absorption(rows)))
    return sections


def _abridged(names: pl.Expr) -> pl.Expr:
    more = pl.when(names.list.len() > 8).then(pl.format(" and {} more", names.list.len() - 8))
    return names.list.head(8).list.join(", ") + more.fill_null("")


def _absorption(rows: RowsOf) -> pl.DataFrame:
    ends = (
        rows(CHAIN_CLASSES)
        .filter("closed")
        .select(to_state=col("states").list.first(), ends_in=_abridged(col("states")))
    )
    transient = rows(CHAIN_STATES).filter(kind="transient")["state"]
    hits = rows(CHAIN_HITTING).filter(col("from_state").is_in(transient.implode()))
    return hits.join(ends, on="to_state", maintain_order="left").select(
        "from_state", "ends_in", probability="p_reach"
    )


def _first_rows(name: str, title: str, frame: pl.DataFrame) -> Section:
    note = f"The first {_SHOWN_ROWS} of {frame.height:,} rows. A build has them all."
    return Section(name, title, frame.head(_SHOWN_ROWS), note if frame.height > _SHOWN_ROWS else "")


def analyze_links(graph: LinkGraph, rows: RowsOf) -> list[Section]:
    ranked = rows(PAGERANK).select("rank", "page", "pagerank", "links_in", "links_out")
    return [Section("pagerank", f"PageRank, with damping {graph.damping:g}", ranked)]


def analyze_mixing(_: Mixing, rows: RowsOf) -> list[Section]:
    held = rows(MIXING_CONTENTS).filter(col("amount") != "0").drop("mixing")
    return [
        Section("result", "At the end", held.filter(col("step") == col("step").max()).drop("step")),
        _first_rows("steps", "After each pour", held),
    ]
