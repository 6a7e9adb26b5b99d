"""An island with its players' pieces: what the mathematics works on."""

from dataclasses import dataclass, field
from functools import cached_property

from boardmath.catan.board.island import Island
from boardmath.catan.board.settings import Pieces, RobberRules
from boardmath.catan.board.shape import Path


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
