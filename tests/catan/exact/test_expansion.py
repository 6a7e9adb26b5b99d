from itertools import combinations

import pytest

from boardmath.catan.exact import expansion
from boardmath.catan.exact.expansion import Planner
from boardmath.catan.exact.road_network import RoadNetwork
from boardmath.catan.exact.tables.expansion import EXPANSION_FRONTIER, EXPANSION_OPTIONS
from boardmath.catan.exact.tables.recipes import board_expansion
from tests.catan.boards import board, building, builtin, builtin_results, random_board, road


class Rules:
    """The rules of building, one purchase at a time. A state is (roads, settlements, cities)."""

    def __init__(self, position, player):
        self.position, self.shape, self.pieces = position, position.island.shape, position.pieces
        rivals = [p for p in position.players if p.name != player.name]
        self.their_sites = {site for p in rivals for site in (*p.settlements, *p.cities)}
        self.their_roads = {path for p in rivals for path in p.roads}
        self.start = frozenset(player.roads), frozenset(player.settlements), frozenset(player.cities)

    def purchases(self, state):
        roads, settlements, cities = state
        ends = {end for path in roads for end in path}
        built = settlements | cities | self.their_sites
        if len(roads) < self.pieces.roads:
            for start in (ends | built) - self.their_sites:
                for path in (tuple(sorted((start, end))) for end in self.shape.next_to[start]):
                    if path not in roads and path not in self.their_roads:
                        yield 2, (roads | {path}, settlements, cities)
        if len(settlements) < self.pieces.settlements:
            for site in ends - built:
                if built.isdisjoint(self.shape.next_to[site]):
                    yield 4, (roads, settlements | {site}, cities)
        if len(cities) < self.pieces.cities:
            for site in settlements:
                yield 5, (roads, settlements - {site}, cities | {site})

    def gain(self, state):
        def pips(of):
            return sum(self.position.island.site_pips[site] for site in (*of[1], *of[2], *of[2]))

        return pips(state) - pips(self.start)

    def reachable(self):
        cost_of, queue = {self.start: 0}, [self.start]
        for state in queue:
            for price, after in self.purchases(state):
                if after not in cost_of:
                    cost_of[after] = cost_of[state] + price
                    queue.append(after)
        return cost_of


def brute_frontier(rules, reachable):
    frontier = []
    for cost, loss in sorted({(cost, -rules.gain(state)) for state, cost in reachable.items()}):
        if not frontier or -loss > frontier[-1][1]:
            frontier.append((cost, -loss))
    return frontier


def end_state(rules, plan):
    roads, settlements, cities = rules.start
    paths = {tuple(sorted((a - 1, b - 1))) for a, b in zip(plan["roads_from"], plan["roads_to"], strict=True)}
    new, upgraded = ({site - 1 for site in plan[key]} for key in ("settlements", "cities"))
    return roads | paths, (settlements | new) - upgraded, cities | upgraded


@pytest.mark.parametrize("seed", range(30))
def test_the_frontier_and_options_equal_a_search_of_every_purchase(seed):
    pieces = {"settlements": 2 + seed % 3, "cities": seed % 4 % 3, "roads": 5}
    config = random_board(seed, pieces=pieces)
    position, tables = config.position(), board_expansion(config)
    for player in position.players:
        rules = Rules(position, player)
        reachable = rules.reachable()
        plans = tables[EXPANSION_FRONTIER].filter(player=player.name).to_dicts()
        assert [(p["cost"], round(p["production_gain"] * 36)) for p in plans] == brute_frontier(
            rules, reachable
        )
        for plan in plans:
            state = end_state(rules, plan)
            assert (reachable[state], rules.gain(state) / 36) == (plan["cost"], plan["production_gain"])
        options = tables[EXPANSION_OPTIONS].filter(player=player.name)
        assert dict(options.select("intersection", "cost").rows()) == single_buildings(rules, reachable)


def single_buildings(rules, reachable):
    _, old_settlements, old_cities = rules.start
    cheapest = {}
    for (_, settlements, cities), cost in sorted(reachable.items(), key=lambda item: item[1]):
        changed = (settlements - old_settlements) | (cities - old_cities)
        if len(changed) == 1 and cities <= old_cities | old_settlements:
            cheapest.setdefault(min(changed) + 1, cost)
    return cheapest


@pytest.mark.parametrize("seed", range(3))
def test_shared_roads_are_as_few_as_any_connected_set_of_intersections(seed):
    config = random_board(seed, lengths=(2, 3), pieces={"roads": 40})
    position = config.position()
    rules, network = Rules(position, position.players[0]), RoadNetwork(position, position.players[0])
    home = frozenset(site for site, roads in network.roads_to.items() if roads == 0)
    grown, queue = {home}, [home]
    for reached in queue:
        steps = [(a, b) for a in reached for b in rules.shape.next_to[a] if b not in rules.their_sites]
        for after in {
            reached | {b} for a, b in steps if (min(a, b), max(a, b)) not in rules.their_roads
        } - grown:
            grown.add(after)
            queue.append(after)
    for sites in list(combinations(network.roads_to, 5))[::97]:
        fewest = next(len(reached - home) for reached in queue if reached.issuperset(sites))
        assert len(network.route(sites)) == network.roads_to_add(sites[1:])[network.node[sites[0]]] == fewest


@pytest.mark.parametrize("name", ["catan-beginner", "catan-midgame"])
def test_the_dearest_plans_on_a_full_board_can_be_built(name):
    position = builtin(name).position()
    for player in position.players:
        rules = Rules(position, player)
        plan = builtin_results(name).rows(EXPANSION_FRONTIER).filter(player=player.name).row(-1, named=True)
        goal, state, spent = end_state(rules, plan), rules.start, 0
        while state != goal:
            price, state = next(
                (price, after)
                for price, after in rules.purchases(state)
                if after[0] <= goal[0] and after[2] <= goal[2] and after[1] <= goal[1] | goal[2]
                and (price != 4 or after[1] - state[1] <= goal[2] or state[2] == goal[2]
                     or not goal[2] - state[2] - state[1])
            )  # fmt: skip
            spent += price
        assert (spent, plan["complete_to"]) == (plan["cost"], 100)


# On these boards, a bound that looked only one site ahead would lose a plan.
@pytest.mark.parametrize("seed", [38, 47, 76])
def test_the_bound_loses_nothing_on_a_larger_board(seed):
    position = random_board(seed, lengths=(3, 4, 3), pieces={"roads": 8}).position()
    pips, next_to = position.island.site_pips, position.island.shape.next_to
    for player in position.players:
        network, best = RoadNetwork(position, player), [0] * 33
        sites = sorted(position.open_sites & network.roads_to.keys())
        queue = [((), 0)]
        for chosen, roads in queue:
            upgrades = sorted((pips[site] for site in (*player.settlements, *chosen)), reverse=True)
            for cities in range(max(0, len(upgrades) - 5), 5 - len(player.cities)):
                gain = sum(pips[site] for site in chosen) + sum(upgrades[:cities])
                for budget in range(2 * roads + 4 * len(chosen) + 5 * cities, len(best)):
                    best[budget] = max(best[budget], gain)
            to_add = network.roads_to_add(chosen)
            for site in sites:
                more = to_add[network.node[site]]
                fits = more <= network.roads_left and 2 * more + 4 * len(chosen) + 4 < len(best)
                if fits and all(site > other and site not in next_to[other] for other in chosen):
                    queue.append(((*chosen, site), more))
        plans, _ = Planner(position, player).frontier(len(best) - 1)
        assert [max(p.pips for p in plans if p.cost <= budget) for budget in range(len(best))] == best


def test_rivals_roads_shut_a_player_in():
    pieces = [building("red", 1, 1, "N"), building("blue", 1, 1, "SE"), building("blue", 1, 1, "SW")]
    roads = [road("blue", 1, 1, side) for side in ("E", "NE", "W", "NW")]
    tables = board_expansion(board(buildings=pieces, roads=roads))
    assert tables[EXPANSION_OPTIONS].filter(player="red")["kind"].to_list() == ["city"]
    assert tables[EXPANSION_FRONTIER].filter(player="red")["cost"].to_list() == [0, 5]


def test_a_search_that_is_too_long_is_cut_to_a_budget_where_it_is_exact(monkeypatch):
    position = builtin("catan-beginner").position()
    whole, _ = Planner(position, position.players[0]).frontier(100)
    monkeypatch.setattr(expansion, "WORK_LIMIT", 2000)
    part, complete_to = Planner(position, position.players[0]).frontier(100)
    assert 5 < complete_to < whole[-1].cost
    assert [(p.cost, p.pips) for p in part] == [(p.cost, p.pips) for p in whole if p.cost <= complete_to]
