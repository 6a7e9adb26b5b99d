"""Tables of linked pages and their PageRanks."""

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import TITLE, probability, text
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.table import Column, Law, Lookup, Table, close
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.pagerank import jump_shares, link_shares, pagerank, places

_GRAPH = text("graph", "The config's name.", links_to="puzzles.link_graphs")

LINK_GRAPHS = Table(
    "puzzles.link_graphs",
    "Each set of linked pages.",
    key=[_GRAPH],
    columns=[
        TITLE,
        probability("damping", "The chance that the surfer follows a link, where there is one."),
    ],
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
    laws=[
        Law("a page's links share its whole weight", close(col("share").sum().over("graph", "from_page"), 1))
    ],
    may_be_empty=True,
)

_BY_LINKS = col("traffic").fill_null(0)

PAGERANK = Table(
    "puzzles.pagerank",
    "Each page's PageRank.",
    key=[_GRAPH, "page"],
    columns=[
        text("page", "The page's name."),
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
        probability("jump_share", "Its share of the surfer's jumps: the personalization."),
    ],
    laws=[
        Law("PageRanks sum to 1", close(col("pagerank").sum().over("graph"), 1)),
        Law(
            "a page gets the traffic of its incoming links, and its share of the jumps",
            close(col("pagerank"), _BY_LINKS + (1 - _BY_LINKS.sum()).over("graph") * col("jump_share")),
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
    frames = {
        LINK_GRAPHS: pl.DataFrame({"title": graph.title or graph.name, "damping": graph.damping}),
        LINKS: pl.DataFrame(links),
        PAGERANK: pl.DataFrame(ranked).sort("rank", maintain_order=True),
    }
    return {table: frame.with_columns(graph=pl.lit(graph.name)) for table, frame in frames.items()}


def ranking_rows(graph: LinkGraph) -> dict[Table, int]:
    links = {(link.origin, link.to) for link in graph.links}
    return {LINK_GRAPHS: 1, LINKS: len(links), PAGERANK: len(graph.all_pages())}


RECIPE = Recipe(LinkGraph, [LINK_GRAPHS, LINKS, PAGERANK], ranking, row_counts=ranking_rows)
