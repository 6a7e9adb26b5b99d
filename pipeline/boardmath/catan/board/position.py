"""An island with its players' pieces, which is what the mathematics works on, and a draft to place them."""

from dataclasses import dataclass, field
from functools import cached_property

from boardmath.catan.board.island import Island
from boardmath.catan.board.settings import Pieces, RobberRules
from boardmath.catan.board.shape import Path, path_between

SEATS = ("red", "blue", "white", "orange", "green", "brown")


@dataclass(frozen=True)
class Player:
    name: str
    settlements: tuple[int, ...] = ()
    cities: tuple[int, ...] = ()
    roads: tuple[Path, ...] = ()
    hand: int | None = None
    stated_points: int | None = None

    @cached_property
    def income(self) -> dict[int, int]:
        """The cards that each building takes when a hex beside it is rolled, by intersection."""
        return dict.fromkeys(self.settlements, 1) | dict.fromkeys(self.cities, 2)

    @property
    def points(self) -> int:
        return sum(self.income.values()) if self.stated_points is None else self.stated_points

    def pips(self, island: Island) -> int:
        return sum(cards * island.site_pips[site] for site, cards in self.income.items())

    def pips_of(self, island: Island, resource: str) -> int:
        return sum(cards * island.site_yields[site].get(resource, 0) for site, cards in self.income.items())

    def harbors(self, island: Island) -> set[str | None]:
        return {island.harbor_at.get(site) for site in self.income}


@dataclass(frozen=True)
class Position:
    island: Island
    players: tuple[Player, ...]
    robber: int | None
    """The hex that it stands on, if any."""
    rules: RobberRules = field(default_factory=RobberRules)
    pieces: Pieces = field(default_factory=Pieces)

    @cached_property
    def built(self) -> set[int]:
        return {site for player in self.players for site in player.income}

    @cached_property
    def open_sites(self) -> frozenset[int]:
        """The intersections that the distance rule leaves free: no building on them or next to them."""
        shape, built = self.island.shape, self.built
        return frozenset(shape.intersections).difference(built, *(shape.next_to[site] for site in built))

    @cached_property
    def hex_incomes(self) -> list[dict[str, int]]:
        """For each hex, the players who touch it, with 1 for each settlement and 2 for each city."""
        incomes: list[dict[str, int]] = [{} for _ in self.island.tiles]
        for player in self.players:
            for site, cards in player.income.items():
                for h in self.island.shape.hexes_around[site]:
                    incomes[h][player.name] = incomes[h].get(player.name, 0) + cards
        return incomes

    def road_lengths(self) -> dict[str, int]:
        """Each player's longest trail. It may end at a rival's building, but not pass it."""

        def longest(site: int, roads: frozenset[Path], cuts: set[int]) -> int:
            onward = ((road, road[0] + road[1] - site) for road in roads if site in road)
            lengths = (1 if end in cuts else 1 + longest(end, roads - {road}, cuts) for road, end in onward)
            return max(lengths, default=0)

        def of(player: Player) -> int:
            roads, cuts = frozenset(player.roads), self.built - player.income.keys()
            return max((longest(site, roads, cuts) for site in set().union(*roads)), default=0)

        return {player.name: of(player) for player in self.players}

    def threat(self, name: str) -> float:
        return self.rules.threat.get(name, 1.0)


def draft_order(seats: int) -> list[int]:
    return [*range(seats), *reversed(range(seats))]


def snake_draft(island: Island, seats: int) -> tuple[Player, ...]:
    """First seat to last and back, each taking the best free site. The island must seat them all."""
    free = set(island.shape.intersections)
    settlements: list[list[int]] = [[] for _ in range(seats)]
    roads: list[list[Path]] = [[] for _ in range(seats)]
    for seat in draft_order(seats):
        site = _best_site(island, free, settlements[seat])
        free -= {site, *island.shape.next_to[site]}
        settlements[seat].append(site)
        roads[seat].append(_best_road(island, free, site))
    return tuple(Player(SEATS[s], tuple(settlements[s]), roads=tuple(roads[s])) for s in range(seats))


def _best_site(island: Island, free: set[int], owned: list[int]) -> int:
    """The most pips, then the most resources that are new to the player, then reading order."""
    pips, yields = island.site_pips, island.site_yields
    most = max([pips[site] for site in free])
    held = {resource for site in owned for resource in yields[site]}
    richest = [site for site in free if pips[site] == most]
    return min(richest, key=lambda site: (-len(yields[site].keys() - held), site))


def _best_road(island: Island, free: set[int], site: int) -> Path:
    """Toward the best free site that is two paths away."""
    next_to = island.shape.next_to

    def prospect(step: int) -> int:
        return max([island.site_pips[beyond] for beyond in next_to[step] if beyond in free], default=-1)

    return path_between(site, max(next_to[site], key=prospect))
