"""PageRank: the long run of a surfer who follows a link with chance d, and otherwise jumps to any page.

From a page with no links the surfer always jumps. With d = 1 the answer can depend on the start,
which is then a page at random.
"""

import numpy as np
import polars as pl
from polars import col

from boardmath.core.markov import Floats, long_run
from boardmath.core.recipe import Frames
from boardmath.core.table import Column, Law, Lookup, Table, close, probability
from boardmath.puzzles.config.links import LinkGraph

_GRAPH = Column("graph", pl.String, "The config's name.")

LINK_GRAPHS = Table(
    "puzzles.link_graphs",
    "Each set of linked pages.",
    key=["graph"],
    columns=[
        _GRAPH,
        Column("title", pl.String, "What the reports call it."),
        probability("damping", "The chance that the surfer follows a link, where there is one."),
    ],
)

LINKS = Table(
    "puzzles.links",
    "The links between pages, and the rank that each passes on.",
    key=["graph", "from_page", "to_page"],
    columns=[
        _GRAPH,
        Column("from_page", pl.String, "The page that has the link."),
        Column("to_page", pl.String, "The page that it points to."),
        probability("share", "Its share of the weight of that page's links."),
        probability("traffic", "The long-run share of all the surfer's moves that follow it."),
    ],
    laws=[
        Law("a page's links share its whole weight", close(col("share").sum().over("graph", "from_page"), 1))
    ],
    may_be_empty=True,
)

_BY_LINKS = col("traffic").fill_null(0)

PAGERANK = Table(
    "puzzles.pagerank",
    "Each page's PageRank.",
    key=["graph", "page"],
    columns=[
        _GRAPH,
        Column("page", pl.String, "The page's name."),
        probability("pagerank", "The long-run share of time that a random surfer spends on it."),
        Column(
            "rank",
            pl.Int16,
            "Its place, from 1 for the highest. Ties share a place.",
            unit="place",
            at_least=1,
        ),
        Column("links_in", pl.Int16, "The pages that link to it.", unit="pages", at_least=0),
        Column("links_out", pl.Int16, "The pages that it links to.", unit="pages", at_least=0),
    ],
    laws=[
        Law("PageRanks sum to 1", close(col("pagerank").sum().over("graph"), 1)),
        Law(
            "a page gets the traffic of its incoming links, and an equal share of the jumps",
            close(col("pagerank"), _BY_LINKS + ((1 - _BY_LINKS.sum()) / pl.len()).over("graph")),
            [
                Lookup(
                    LINKS,
                    ["graph", "page"],
                    lambda rows: rows.group_by("graph", page="to_page").agg(col("traffic").sum()),
                )
            ],
        ),
    ],
)


def pagerank(shares: Floats, damping: float) -> Floats:
    """`shares[i, j]` is the share of page i's links that point to page j."""
    anywhere = np.full(len(shares), 1 / len(shares))
    p_jump = np.where(shares.any(axis=1, keepdims=True), 1 - damping, 1)
    return long_run(damping * shares + p_jump * anywhere, anywhere)


def ranking(graph: LinkGraph) -> Frames:
    pages = pl.Series(graph.all_pages())
    shares = _link_shares(graph)
    ranks = pagerank(shares, graph.damping)
    origins, ends = np.nonzero(shares)
    links = {
        "from_page": pages.gather(origins),
        "to_page": pages.gather(ends),
        "share": shares[origins, ends],
        "traffic": graph.damping * ranks[origins] * shares[origins, ends],
    }
    ranked = {
        "page": pages,
        "pagerank": ranks,
        # Pages that differ only by rounding tie.
        "rank": 1 + len(ranks) - np.searchsorted(np.sort(ranks), ranks * (1 + 1e-10), side="right"),
        "links_in": np.count_nonzero(shares, axis=0),
        "links_out": np.count_nonzero(shares, axis=1),
    }
    frames = {
        LINK_GRAPHS: pl.DataFrame({"title": graph.title or graph.name, "damping": graph.damping}),
        LINKS: pl.DataFrame(links),
        PAGERANK: pl.DataFrame(ranked).sort("rank", maintain_order=True),
    }
    return {table: frame.with_columns(graph=pl.lit(graph.name)) for table, frame in frames.items()}


def ranking_rows(graph: LinkGraph) -> dict[Table, int]:
    links = {(link.origin, link.to) for link in graph.links}
    return {LINK_GRAPHS: 1, LINKS: len(links), PAGERANK: len(graph.all_pages())}


def _link_shares(graph: LinkGraph) -> Floats:
    index = {page: place for place, page in enumerate(graph.all_pages())}
    weights = np.zeros((len(index), len(index)))
    for link in graph.links:
        weights[index[link.origin], index[link.to]] += link.weight
    totals = weights.sum(axis=1, keepdims=True)
    weights /= np.where(totals > 0, totals, 1)
    return weights
