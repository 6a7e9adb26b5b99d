"""How many rolls the robber blocks, where to move it, and whom to steal from.

Before each roll a knight moves it with chance q. If none does, the dice show its hex's number with
chance p, or a 7 with chance 1/6. So each roll is a race between a block, with chance (1 − q)p, and a
move, with chance q + (1 − q)/6, and the count of blocks is geometric. With no knights its mean is 6p.

Efficiency = expected blocks × damage × scarcity. Damage is the rivals' income from the hex, each
weighted by their threat, less the mover's own income times the self weight.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from boardmath.catan.board.components import FRIENDLY_POINTS
from boardmath.catan.board.position import Player, Position
from boardmath.catan.board.terrain import DESERT
from boardmath.core.dice import chance_of


@dataclass(frozen=True)
class RobberOdds:
    number: int
    knight_chance: Fraction = Fraction(0)

    @property
    def p_roll(self) -> Fraction:
        return chance_of(self.number)

    @property
    def p_moved(self) -> Fraction:
        return self.knight_chance + (1 - self.knight_chance) * chance_of(7)

    @cached_property
    def expected_blocks(self) -> Fraction:
        return (1 - self.knight_chance) * self.p_roll / self.p_moved

    @property
    def p_no_effect(self) -> Fraction:
        return 1 / (1 + self.expected_blocks)

    @property
    def variance(self) -> Fraction:
        return self.expected_blocks * (1 + self.expected_blocks)

    def p_at_least(self, blocks: int) -> Fraction:
        return (1 - self.p_no_effect) ** blocks

    def p_exactly(self, blocks: int) -> Fraction:
        return self.p_at_least(blocks) * self.p_no_effect


@lru_cache(maxsize=256)
def hex_odds(number: int | None, knight_chance: float) -> tuple[float, float]:
    """The chance of no effect and the mean blocks. A hex with no number is never blocked."""
    if number is None:
        return 1.0, 0.0
    odds = RobberOdds(number, Fraction(knight_chance))
    return float(odds.p_no_effect), float(odds.expected_blocks)


def efficiency(expected_blocks: float, damage: float, scarcity: float) -> float:
    # Adding zero turns −0.0 into 0.0.
    return expected_blocks * damage * scarcity + 0.0


ALREADY_THERE = "robber is here"
TOO_UNFRIENDLY = "friendly robber"


class RobberMove(NamedTuple):
    hex: int
    rival_income: float
    own_income: int
    self_weight: float
    damage: float
    scarcity: float | None
    p_no_effect: float
    expected_blocks: float
    efficiency: float
    barred_by: str | None
    steal_from: str | None


def robber_moves(position: Position, mover: Player) -> list[RobberMove]:
    """Every hex, best first: legal moves, by efficiency, then by the victim, then in reading order."""
    barred, spared = _limits(position, mover)
    victims = _victims(position, mover, spared)
    scarcities, rules, moves = _scarcities(position, mover), position.rules, []
    for h, (tile, touching) in enumerate(zip(position.island.tiles, position.hex_incomes, strict=True)):
        incomes = {} if tile.terrain == DESERT else touching
        rivals = sum([position.threat(name) * n for name, n in incomes.items() if name != mover.name], 0.0)
        own, weight = incomes.get(mover.name, 0), rules.self_weight
        if weight == "players_without_income":
            weight = float(len(position.players) - len(incomes))
        damage, scarcity = rivals - weight * own, scarcities.get(tile.terrain)
        p_no_effect, blocks = hex_odds(tile.number, rules.knight_chance)
        score, bar = efficiency(blocks, damage, scarcity or 0), barred.get(h)
        victim = None if bar else next(filter(touching.__contains__, victims), None)
        move = RobberMove(h, rivals, own, weight, damage, scarcity, p_no_effect, blocks, score, bar, victim)
        moves.append(move)
    preference = {name: place for place, name in enumerate([*victims, None])}
    # Rounding keeps equal products, such as 4 × 1/4 and 3 × 1/3, tied.
    return sorted(moves, key=lambda m: (bool(m.barred_by), -round(m.efficiency, 9), preference[m.steal_from]))


def _scarcities(position: Position, mover: Player) -> dict[str, float]:
    island, rule = position.island, position.rules.scarcity
    if rule == "none":
        return dict.fromkeys(island.supply, 1.0)
    hexes = island.hex_counts
    if rule == "unoccupied_tiles":
        pairs = zip(island.tiles, position.hex_incomes, strict=True)
        hexes = Counter(tile.terrain for tile, incomes in pairs if mover.name not in incomes)
    return {resource: 1 / max(1, hexes[resource]) for resource in island.supply}


def _limits(position: Position, mover: Player) -> tuple[dict[int, str], set[str]]:
    """The hexes that are barred, with the reason, and the rivals who can't be robbed."""
    must_leave = {} if position.robber is None else {position.robber: ALREADY_THERE}
    if not position.rules.friendly:
        return must_leave, set()
    spared = {p.name for p in position.players if p.name != mover.name and p.points < FRIENDLY_POINTS}
    tiles = position.island.tiles
    shielded = [h for h, names in enumerate(position.hex_incomes) if spared & names.keys()]
    barred = {h: TOO_UNFRIENDLY for h in shielded if tiles[h].terrain != DESERT} | must_leave
    return (barred, spared) if len(barred) < len(tiles) else (must_leave, set())


def _victims(position: Position, mover: Player, spared: set[str]) -> list[str]:
    """The rivals worth robbing, best first: by hand size where known, then threat, points and seat."""
    rivals = [p for p in position.players if p.name != mover.name and p.name not in spared and p.hand != 0]
    rivals.sort(key=lambda p: (-(p.hand or 0), -position.threat(p.name), -p.points))
    return [rival.name for rival in rivals]
