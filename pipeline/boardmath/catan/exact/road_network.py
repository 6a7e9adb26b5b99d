"""The fewest new roads that reach several sites: a Steiner tree, by the Dreyfus–Wagner recurrence.

Everywhere that a player can already build from is one node, home. For a set S of nodes, let T(S, v) be
the fewest paths that join S and v. From v the tree runs to a node u where S divides in two, so
T(S, v) = min over u and A ⊂ S of distance(v, u) + T(A, u) + T(S − A, u). Sets are bit masks.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.position import Player, Position
from boardmath.catan.board.shape import path_between

HOME = 0
Counts = NDArray[np.int16]


class RoadNetwork:
    """Where one player could build roads: on free paths, and never through a rival's building."""

    def __init__(self, position: Position, player: Player) -> None:
        rivals = position.built - player.income.keys()
        taken = {path for anyone in position.players for path in anyone.roads}
        self._free = [
            [b for b in ends if b not in rivals and path_between(a, b) not in taken]
            for a, ends in enumerate(position.island.shape.next_to)
        ]
        self._home = sorted({*player.income, *(end for road in player.roads for end in road)} - rivals)
        self.roads_left = position.pieces.roads - len(player.roads)
        steps = _steps_from(self._home, self._free.__getitem__)
        self.roads_to = {site: roads for site, roads in steps.items() if roads <= self.roads_left}
        """The new roads that reach each intersection on its own, if the player has that many."""

        away = [site for site, roads in self.roads_to.items() if roads]
        self.node = dict.fromkeys(self._home, HOME) | {site: node for node, site in enumerate(away, 1)}
        self._links: list[set[int]] = [set() for _ in range(len(away) + 1)]
        for site, node in self.node.items():
            self._links[node].update(self.node[end] for end in self._free[site] if end in self.node)
        nodes = range(len(self._links))
        from_each = (_steps_from([node], self._links.__getitem__) for node in nodes)
        self._distance: Counts = np.array([[row[b] for b in nodes] for row in from_each], dtype=np.int16)
        self._trees: dict[int, Counts] = {1 << node: self._distance[node] for node in nodes}
        self.work = 0
        """Grows with the time spent, at the same pace on every machine."""

    def roads_to_add(self, sites: Iterable[int]) -> list[int]:
        """By node, the fewest new roads that reach both it and all of these sites."""
        roads: list[int] = self._tree(self._with_home(sites)).tolist()
        return roads

    def route(self, sites: Iterable[int]) -> list[tuple[int, int]]:
        """The fewest roads that reach the sites, each as (from, to), in an order that can be built."""
        wanted = self._tree_nodes(self._with_home(sites), HOME) - {HOME}
        reached, roads = list(self._home), []
        for start in reached:
            for end in self._free[start]:
                if self.node.get(end) in wanted:
                    wanted.remove(self.node[end])
                    reached.append(end)
                    roads.append((start, end))
        return roads

    def _with_home(self, sites: Iterable[int]) -> int:
        return sum(1 << node for node in {HOME, *(self.node[site] for site in sites)})

    def _tree(self, nodes: int) -> Counts:
        if nodes not in self._trees:
            forks = self._forks(nodes)
            self._trees[nodes] = (forks.min(axis=0)[:, None] + self._distance).min(axis=0)
            self.work += 10 + len(forks) + self._distance.size // 2000
        return self._trees[nodes]

    def _forks(self, nodes: int) -> Counts:
        """For each way to divide the set, T(A, u) + T(S − A, u) at every u."""
        parts = list(_halves(nodes))
        forks: Counts = np.add([self._tree(a) for a in parts], [self._tree(nodes ^ a) for a in parts])
        return forks

    def _tree_nodes(self, nodes: int, end: int) -> set[int]:
        if nodes.bit_count() == 1:
            return self._shortest_way(nodes.bit_length() - 1, end)
        totals = self._forks(nodes) + self._distance[end]
        which, fork = divmod(int(totals.argmin()), totals.shape[1])
        part = list(_halves(nodes))[which]
        branches = self._tree_nodes(part, fork) | self._tree_nodes(nodes ^ part, fork)
        return branches | self._shortest_way(fork, end)

    def _shortest_way(self, start: int, end: int) -> set[int]:
        way = [start]
        while way[-1] != end:
            way.append(min(self._links[way[-1]], key=lambda node: (self._distance[end, node], node)))
        return set(way)


def _halves(nodes: int) -> Iterator[int]:
    """One side of each way to divide a set in two: every subset that lacks its lowest member."""
    rest = part = nodes & (nodes - 1)
    while part:
        yield part
        part = (part - 1) & rest


def _steps_from(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> dict[int, int]:
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for here in queue:
        for there in neighbours(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps
