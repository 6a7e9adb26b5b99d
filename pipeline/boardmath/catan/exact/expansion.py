"""What a player could build next: production gained against resource cards spent.

A plan is a set of new settlements, the fewest roads that reach them all, and some upgrades to cities.
The frontier is the plans that gain more than every plan that costs no more. It is found by branch and
bound over sets of sites, richest first: a set is not extended if adding the richest sites left, with no
more roads, would beat nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from boardmath.catan.board.components import COSTS
from boardmath.catan.board.position import Player, Position
from boardmath.catan.exact.road_network import RoadNetwork

ROAD, SETTLEMENT, CITY, _ = COSTS.values()
ROAD_COST, SETTLEMENT_COST, CITY_COST = map(sum, (ROAD, SETTLEMENT, CITY))

# About a second's search. Past it the budget is cut, so that the answer is shorter but still exact.
WORK_LIMIT = 400_000


class Plan(NamedTuple):
    pips: int = 0
    road_count: int = 0
    settlements: tuple[int, ...] = ()
    cities: tuple[int, ...] = ()

    @property
    def cost(self) -> int:
        buildings = SETTLEMENT_COST * len(self.settlements) + CITY_COST * len(self.cities)
        return ROAD_COST * self.road_count + buildings

    def cards(self, kind: int) -> int:
        bought = ((ROAD, self.road_count), (SETTLEMENT, len(self.settlements)), (CITY, len(self.cities)))
        return sum(price[kind] * count for price, count in bought)


class _TooMuchWork(Exception):
    pass


class Planner:
    """One player's ways to expand, while the rivals stand still."""

    def __init__(self, position: Position, player: Player) -> None:
        self.network = RoadNetwork(position, player)
        self._pips = position.island.site_pips
        self._next_to = position.island.shape.next_to
        self._sites = sorted(position.open_sites & self.network.roads_to.keys(), key=self._richest_first)
        self._owned = sorted(player.settlements, key=self._richest_first)
        self._settlements_left = position.pieces.settlements - len(player.settlements)
        self._cities_left = position.pieces.cities - len(player.cities)
        # Each city gives a settlement back to build again.
        self._most_sites = self._settlements_left + self._cities_left
        self._best: list[Plan] = []  # by budget

    def options(self) -> Iterator[Plan]:
        """Every single building that the player has the pieces for."""
        for site in self._sites if self._settlements_left else ():
            yield Plan(self._pips[site], self.network.roads_to[site], settlements=(site,))
        for site in self._owned if self._cities_left else ():
            yield Plan(self._pips[site], cities=(site,))

    def frontier(self, max_cost: int) -> tuple[list[Plan], int]:
        """The frontier, cheapest first, and the cost up to which it is complete."""
        while True:
            self._best, self.network.work = [Plan()] * (max_cost + 1), 0
            try:
                self._search((), 0, [site for site in self._sites if self._pips[site]])
            except _TooMuchWork:
                max_cost = max_cost * 2 // 3
            else:
                return [plan for cost, plan in enumerate(self._best) if plan.cost == cost], max_cost

    def _search(self, chosen: tuple[int, ...], roads: int, candidates: list[int]) -> None:
        if self.network.work > WORK_LIMIT:
            raise _TooMuchWork
        for plan in self._improvements(chosen, roads):
            self._keep(plan)
        room = min(self._most_sites - len(chosen), len(candidates))
        hopes = (chosen + tuple(candidates[:more]) for more in range(1, room + 1))
        if not any(any(self._improvements(hope, roads)) for hope in hopes):
            return
        by_node, node = self.network.roads_to_add(chosen), self.network.node
        cards_for_roads = len(self._best) - 1 - SETTLEMENT_COST * (len(chosen) + 1)
        most_roads = min(self.network.roads_left, cards_for_roads // ROAD_COST)
        candidates = [site for site in candidates if by_node[node[site]] <= most_roads]
        for i, site in enumerate(candidates, 1):
            later = [other for other in candidates[i:] if other not in self._next_to[site]]
            self._search((*chosen, site), by_node[node[site]], later)

    def _improvements(self, sites: tuple[int, ...], roads: int) -> Iterator[Plan]:
        """These sites with each legal number of cities, where that beats the best plan so far."""
        self.network.work += 4
        upgrades = sorted([*self._owned, *sites], key=self._pips.__getitem__, reverse=True)
        if sites and not self._settlements_left:
            # No settlement is free until an old one becomes a city.
            upgrades.remove(self._owned[0])
            upgrades.insert(0, self._owned[0])
        cost = ROAD_COST * roads + SETTLEMENT_COST * len(sites)
        pips = sum([self._pips[site] for site in sites])
        for cities in range(min(self._cities_left, len(upgrades)) + 1):
            if cities:
                cost, pips = cost + CITY_COST, pips + self._pips[upgrades[cities - 1]]
            if cost >= len(self._best):
                return
            if len(sites) - cities <= self._settlements_left and pips > self._best[cost].pips:
                yield Plan(pips, roads, sites, tuple(upgrades[:cities]))

    def _keep(self, plan: Plan) -> None:
        for budget in range(plan.cost, len(self._best)):
            if plan.pips < self._best[budget].pips:
                break
            self._best[budget] = plan

    def _richest_first(self, site: int) -> tuple[int, int]:
        return -self._pips[site], site
