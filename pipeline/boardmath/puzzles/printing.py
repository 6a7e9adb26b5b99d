"""What `boardmath analyze` prints for the puzzles."""

from dataclasses import replace

import polars as pl
from polars import col

from boardmath.core.recipe import RowsOf, Section
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.config.cups import Mixing
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.config.race import RaceGame
from boardmath.puzzles.fewest import GREEDY_SEARCH
from boardmath.puzzles.tables import races
from boardmath.puzzles.tables.chains import (
    CHAIN_CLASSES,
    CHAIN_HITTING,
    CHAIN_STATES,
    CHAIN_STEPS,
    CHAIN_TRANSITIONS,
    CHAINS,
)
from boardmath.puzzles.tables.change import CHANGE_COUNTS, COIN_SETS, FEWEST_COINS
from boardmath.puzzles.tables.mixing import MIXING_CONTENTS
from boardmath.puzzles.tables.pagerank import PAGERANK

_SHOWN_ROWS = 100


def analyze_coins(coin_set: CoinSet, rows: RowsOf) -> list[Section]:
    verdict = rows(COIN_SETS).select("greedy_is_best", "^counterexample.*$")
    counterexamples = verdict["counterexample"].drop_nulls()
    shown = {*coin_set.coins, coin_set.up_to, *coin_set.also, *counterexamples}
    wanted = col("amount").is_in(shown) | (coin_set.up_to <= 20)
    fewest = rows(FEWEST_COINS).filter(wanted)
    handfuls = [_in_words(coin_set, handful) for handful in fewest["handful"].to_list()]
    greedy = {
        True: "Always taking the largest coin that fits uses the fewest coins, for every amount.",
        False: "That is the smallest amount for which greedy takes too many coins, or gets stuck.",
        None: f"Greedy is best up to {max(GREEDY_SEARCH, coin_set.up_to):,}; the search stops there.",
    }
    counts = rows(CHANGE_COUNTS).filter(wanted).select("amount", "ways")
    paid = fewest.select("amount", "fewest", "greedy", handful=pl.Series(handfuls, dtype=pl.String))
    top = coin_set.written(coin_set.up_to)
    note = f"A build has every amount up to {top}. To see another here, list it under 'also'."
    sections = [
        Section("ways", "Ways to pay", counts, note),
        Section("fewest", "Fewest coins", paid, plot=("amount", "fewest")),
        Section("greedy", "Is greedy change always best?", verdict, greedy[verdict["greedy_is_best"].item()]),
    ]
    if not coin_set.decimals:
        return sections
    written = col("^(amount|counterexample)$").map_elements(coin_set.written, pl.String)
    return [replace(each, rows=each.rows.with_columns(written)) for each in sections]


def _in_words(coin_set: CoinSet, handful: list[int] | None) -> str | None:
    if handful is None:
        return None
    held = zip(coin_set.ascending[::-1], handful[::-1], strict=True)
    return " + ".join(f"{count} × {coin_set.written(coin)}" for coin, count in held if count)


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
            plot=("state", "long_run"),
        ),
        Section(
            "classes",
            "Communicating classes",
            rows(CHAIN_CLASSES).select(_abridged(col("states")), "closed", "period", "p_absorbed"),
        ),
        _first_rows("hitting", "Reaching one state from another", hits.drop("chain", "long_run")),
        _first_rows("steps", "After n steps", rows(CHAIN_STEPS).filter(col("probability") > 0).drop("chain")),
        _first_rows("transitions", "The chances, as read", rows(CHAIN_TRANSITIONS).drop("chain")),
    ]
    ends = _first_rows("absorption", "Where the chain ends up", _absorption(rows))
    if set(states["kind"]) != {"transient", "absorbing"}:
        return [*sections[:2], *[ends] * start_matters, *sections[2:]]
    passing = states.filter(kind="transient")
    starts = states.select((col("p_start") * col("absorption_time")).sum()).item()
    note = f"From {start.partition(';')[0]}, it takes {starts:,.6g} steps on average."
    times = Section(
        "absorption_time",
        "Steps until the chain ends",
        passing.select("state", "absorption_time"),
        "" if states["absorption_time"].has_nulls() or not chain.start else note,
        plot=("state", "absorption_time"),
    )
    return [times, ends, *sections]


def _abridged(names: pl.Expr) -> pl.Expr:
    more = pl.when(names.list.len() > 8).then(pl.format(" and {} more", names.list.len() - 8))
    return names.list.head(8).list.join(", ") + more.fill_null("")


def _absorption(rows: RowsOf) -> pl.DataFrame:
    closed = rows(CHAIN_CLASSES).filter("closed")
    ends = closed.select(to_state=col("states").list.first(), ends_in=_abridged(col("states")))
    transient = rows(CHAIN_STATES).filter(kind="transient")["state"]
    hits = rows(CHAIN_HITTING).filter(col("from_state").is_in(transient.implode()))
    hits = hits.join(ends, on="to_state", maintain_order="left")
    return hits.select("from_state", "ends_in", probability="p_reach")


def _first_rows(name: str, title: str, frame: pl.DataFrame) -> Section:
    note = f"The first {_SHOWN_ROWS} of {frame.height:,} rows. A build has them all."
    return Section(name, title, frame.head(_SHOWN_ROWS), note if frame.height > _SHOWN_ROWS else "")


def analyze_links(graph: LinkGraph, rows: RowsOf) -> list[Section]:
    ranked = rows(PAGERANK).select("rank", "page", "pagerank", "links_in", "links_out")
    title = f"PageRank, with damping {graph.damping:g}"
    return [Section("pagerank", title, ranked, plot=("page", "pagerank"))]


def analyze_race(game: RaceGame, rows: RowsOf) -> list[Section]:
    summary, lengths = rows(races.RACE_GAMES), rows(races.RACE_LENGTHS).drop("game")
    mean = ["mean_turns"] if summary["p_finish"].item() == 1 else ["p_finish", "mean_turns_if_finished"]
    shown = summary.select(*mean, "sd_turns", "median_turns", "fewest_turns", "mean_rounds")
    note = f"The turns are one player's. The rounds are those of a game of {game.players}."
    likely = lengths.filter(col("cumulative").shift(fill_value=0) < 0.99 * col("cumulative").max())
    step = max(1, likely.height // 25)
    jumps = rows(races.RACE_JUMPS).drop("game").sort("turns_added", descending=True, nulls_last=True)
    sections = [
        Section("length", "How long it lasts", shown, note),
        Section("seats", "Each seat's chance of winning", rows(races.RACE_SEATS).drop("game")),
        Section(
            "jumps", "What each jump adds", jumps, "In one player's turns, against the board without it."
        ),
        Section(
            "distribution",
            "The chance of finishing on each turn",
            likely.filter(col("turns") % step == 0),
            f"It shows one turn in {step}. A build has them all." * (step > 1),
            plot=("turns", "probability"),
        ),
    ]
    return [section for section in sections if section.rows.height]


def analyze_mixing(_: Mixing, rows: RowsOf) -> list[Section]:
    held = rows(MIXING_CONTENTS).filter(col("amount") != "0").drop("mixing")
    return [
        Section("result", "At the end", held.filter(col("step") == col("step").max()).drop("step")),
        _first_rows("steps", "After each pour", held),
    ]
