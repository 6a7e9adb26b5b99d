"""PageRank: the long run of a surfer who follows a link with chance d, and otherwise jumps to a page.

Jumps follow the personalization. From a page with no links the surfer always jumps. With d = 1 the answer
can depend on the start, which is then a jump too.
"""

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import TITLE, count, probability, sums_to_1, text
from boardmath.core.markov import Floats, long_run
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Lookup, Table, close
from boardmath.puzzles.config.links import LinkGraph

_GRAPH = text("graph", "The config's name.", links_to="puzzles.link_graphs")

LINK_GRAPHS = Table(
    "puzzles.link_graphs",
    "Each set of linked pages.",
    key=[_GRAPH],
    columns=[TITLE, probability("damping", "The chance that the surfer follows a link, where there is one.")],
)

LINKS = Table(
    "puzzles.links",
    "The links between pages, and the rank that each passes on.",
    key=[_GRAPH, "from_page", "to_page"],
    columns=[
        text("from_page", "The page that has the link.", links_to="puzzles.pagerank"),
        text("to_page", "The page that it points to.", links_to="puzzles.pagerank"),
        probability("share", "Its share of the weight of that page's links."),
        probability("traffic", "The long-run share of all the surfer's moves that follow it."),
    ],
    laws=[Law("a page's links share its whole weight", sums_to_1("share", "graph", "from_page"))],
    may_be_empty=True,
)

_INCOMING = Lookup(
    LINKS, ["graph", "page"], lambda rows: rows.group_by("graph", page="to_page").agg(pl.sum("traffic"))
)
_BY_LINKS = col("traffic").fill_null(0)

PAGERANK = Table(
    "puzzles.pagerank",
    "Each page's PageRank.",
    key=[_GRAPH, text("page", "The page's name.")],
    columns=[
        probability("pagerank", "The long-run share of time that a random surfer spends on it."),
        count(
            "rank", "Its place, from 1 for the highest. Ties share a place.", "place", pl.Int16, at_least=1
        ),
        count("links_in", "The pages that link to it.", "pages", pl.Int16),
        count("links_out", "The pages that it links to.", "pages", pl.Int16),
        probability("jump_share", "Its share of the surfer's jumps: the personalization."),
    ],
    laws=[
        Law("PageRanks sum to 1", sums_to_1("pagerank", "graph")),
        Law(
            "a page gets the traffic of its incoming links, and its share of the jumps",
            close(col("pagerank"), _BY_LINKS + (1 - _BY_LINKS.sum()).over("graph") * col("jump_share")),
            [_INCOMING],
        ),
    ],
)


def _link_shares(graph: LinkGraph) -> Floats:
    """The share of each page's (row's) links that point to each page (column)."""
    index = {page: place for place, page in enumerate(graph.all_pages())}
    weights = np.zeros((len(index), len(index)))
    for link in graph.links:
        weights[index[link.origin], index[link.to]] += link.weight
    totals = weights.sum(axis=1, keepdims=True)
    weights /= np.where(totals > 0, totals, 1)
    return weights


def ranking(graph: LinkGraph) -> Frames:
    pages, shares = pl.Series(graph.all_pages()), _link_shares(graph)
    chosen = graph.personalization or dict.fromkeys(pages, 1.0)
    weights = np.array([chosen.get(page, 0.0) for page in pages])
    jumps = weights / weights.sum()
    p_jump = np.where(shares.any(axis=1, keepdims=True), 1 - graph.damping, 1)
    ranks = long_run(graph.damping * shares + p_jump * jumps, jumps)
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
        "jump_share": jumps,
    }
    about = {"title": graph.title or graph.name, "damping": graph.damping}
    in_order = pl.DataFrame(ranked).sort("rank", maintain_order=True)
    return as_frames({LINK_GRAPHS: [about], LINKS: links, PAGERANK: in_order}, graph=graph.name)


def ranking_rows(graph: LinkGraph) -> dict[Table, int]:
    links = {(link.origin, link.to) for link in graph.links}
    return {LINK_GRAPHS: 1, LINKS: len(links), PAGERANK: len(graph.all_pages())}


RECIPE = Recipe(LinkGraph, [LINK_GRAPHS, LINKS, PAGERANK], ranking, row_counts=ranking_rows)
