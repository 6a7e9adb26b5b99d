"""Tables of linked pages and their PageRanks."""

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import TITLE, count, probability, sums_to_1, text
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import as_frames
from boardmath.core.table import Law, Lookup, Table, close
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.pagerank import jump_shares, link_shares, pagerank, places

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
    key=[_GRAPH, "page"],
    columns=[
        text("page", "The page's name."),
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


def ranking(graph: LinkGraph) -> Frames:
    pages = pl.Series(graph.all_pages())
    shares, jumps = link_shares(graph), jump_shares(graph)
    ranks = pagerank(shares, graph.damping, jumps)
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
        "rank": places(ranks),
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
