"""PageRank: the long run of a surfer who follows a link with chance d, and otherwise jumps to a page.

Jumps follow the personalization. From a page with no links the surfer always jumps. With d = 1 the answer
can depend on the start, which is then a jump too.
"""

import numpy as np

from boardmath.core.markov import Floats, States, long_run
from boardmath.puzzles.config.links import LinkGraph


def link_shares(graph: LinkGraph) -> Floats:
    """The share of each page's (row's) links that point to each page (column)."""
    index = {page: place for place, page in enumerate(graph.all_pages())}
    weights = np.zeros((len(index), len(index)))
    for link in graph.links:
        weights[index[link.origin], index[link.to]] += link.weight
    totals = weights.sum(axis=1, keepdims=True)
    weights /= np.where(totals > 0, totals, 1)
    return weights


def jump_shares(graph: LinkGraph) -> Floats:
    pages = graph.all_pages()
    chosen = graph.personalization or dict.fromkeys(pages, 1.0)
    weights = np.array([chosen.get(page, 0.0) for page in pages])
    return np.asarray(weights / weights.sum())


def pagerank(shares: Floats, damping: float, anywhere: Floats) -> Floats:
    p_jump = np.where(shares.any(axis=1, keepdims=True), 1 - damping, 1)
    return long_run(damping * shares + p_jump * anywhere, anywhere)


def places(ranks: Floats) -> States:
    """From 1 for the highest. Pages that differ only by rounding tie."""
    return 1 + len(ranks) - np.searchsorted(np.sort(ranks), ranks * (1 + 1e-10), side="right")
