"""The exchanges of deeds that a search considers, and which of them the frontier rules out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, islice, permutations, product

import numpy as np

from boardmath.monopoly.advice.appraiser import Appraiser, parties
from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.engine.state import Deal, GameState, solvent

MOST_EXCHANGES = 4000
MOST_EXCHANGED_DEEDS = 160_000
"""On a large board, fewer exchanges are listed: at most this many divided by the deeds owned."""
LEAST_GAIN = 0.02
"""A pooled frontier must rise by this share to count as higher."""
CEILING_WEIGHT = 0.25
"""In ranking the survivors: what EPT that can't yet be paid for counts, against EPT that can."""

Lot = tuple[int, ...]


@dataclass(frozen=True)
class Exchange:
    """Deeds changing hands, with the cash still to be settled."""

    kind: str
    deeds: dict[int, int]


def exchanges(economy: Economy, state: GameState, player: int | None = None) -> tuple[list[Exchange], bool]:
    """The exchanges, or those that a player is in, and whether there was room to list them all."""
    most = min(MOST_EXCHANGES, MOST_EXCHANGED_DEEDS // max(1, sum(o is not None for o in state.owners)))
    found: dict[frozenset[tuple[int, int]], Exchange] = {}
    listed = list(islice(_Lots(economy, state, player).exchanges(), most + 1))
    for each in listed[:most]:
        found.setdefault(frozenset(each.deeds.items()), each)
    return list(found.values()), len(listed) <= most


class _Lots:
    """A lot is one deed, or all that a player has of one set."""

    def __init__(self, economy: Economy, state: GameState, player: int | None) -> None:
        self.economy, self.state, self.player, self.players = economy, state, player, solvent(state)
        self.whole = {p: [each.positions for each in economy.tradable(state, p)] for p in self.players}
        self.all = {
            p: list(dict.fromkeys([*lots, *((at,) for lot in lots for at in lot)]))
            for p, lots in self.whole.items()
        }

    def exchanges(self) -> Iterator[Exchange]:
        """The likeliest kinds come first, in case the list is cut short."""
        pairs = [pair for pair in permutations(self.players, 2) if self._involves(*pair)]
        for giver, taker in pairs:
            yield from (Exchange("sale", dict.fromkeys(lot, taker)) for lot in self.all[giver])
        yield from self._gatherings()
        for useful in (True, False):
            for a, b in pairs:
                for mine, theirs in product(self.all[a], self.all[b]) if a < b else ():
                    if (self._completes(mine, b) or self._completes(theirs, a)) == useful:
                        yield from self._dealt("swap", (mine, b), (theirs, a))
            if useful:
                yield from self._cycles()
                yield from self._packages(pairs)

    def _gatherings(self) -> Iterator[Exchange]:
        """A set bought from several holders at once, for cash or with a useful lot for each."""
        for buyer, deed_set in product(self.players, self.economy.sets):
            missing = [at for at in deed_set.positions if self.state.owners[at] != buyer]
            holders = {self.state.owners[at] for at in missing}
            sellers = [each for each in self.players if each in holders]
            if None not in holders and len(sellers) > 1 and self._involves(buyer, *sellers):
                offers = [
                    [(), *(lot for lot in self.whole[buyer] if self._completes(lot, s))] for s in sellers
                ]
                for lots in product(*offers):
                    yield from self._dealt(
                        "gathering", (tuple(missing), buyer), *zip(lots, sellers, strict=True)
                    )

    def _packages(self, pairs: Sequence[tuple[int, ...]]) -> Iterator[Exchange]:
        """A lot that completes a set, with a second lot on either side."""
        for seller, buyer in pairs:
            for key in (lot for lot in self.whole[seller] if self._completes(lot, buyer)):
                for first, second in combinations(self.whole[buyer], 2):
                    yield from self._dealt("package", (key, buyer), (first, seller), (second, seller))
                for extra, back in product(self.whole[seller], [(), *self.whole[buyer]]):
                    if self._adds(extra, buyer):
                        yield from self._dealt("package", (key, buyer), (extra, buyer), (back, seller))

    def _cycles(self) -> Iterator[Exchange]:
        """Three players each pass a lot to the next, who has some of its set."""
        for a, b, c in permutations(self.players, 3):
            if a < min(b, c) and self._involves(a, b, c):
                moves = [
                    [(lot, taker) for lot in self.whole[giver] if self._adds(lot, taker)]
                    for giver, taker in ((a, b), (b, c), (c, a))
                ]
                for chosen in product(*moves):
                    yield from self._dealt("cycle", *chosen)

    def _dealt(self, kind: str, *moves: tuple[Lot, int]) -> Iterator[Exchange]:
        """Nothing, if two of the lots are from one set."""
        sets = [self.economy.set_of[lot[0]] for lot, _ in moves if lot]
        if len(set(sets)) == len(sets):
            yield Exchange(kind, {at: taker for lot, taker in moves for at in lot})

    def _involves(self, *players: int) -> bool:
        return self.player is None or self.player in players

    def _rest(self, lot: Lot) -> list[int | None]:
        return [self.state.owners[at] for at in self.economy.set_with(lot[0]).positions if at not in lot]

    def _adds(self, lot: Lot, taker: int) -> bool:
        return taker in self._rest(lot)

    def _completes(self, lot: Lot, taker: int) -> bool:
        return set(self._rest(lot)) == {taker}


def undominated(
    appraiser: Appraiser, state: GameState, found: Sequence[Exchange]
) -> list[tuple[Exchange, float]]:
    """The exchanges that not trading doesn't dominate, each with the EPT that it adds.

    Cash can move freely between the parties, so their frontiers are pooled: the most EPT that they can reach
    together with their cash now, and with no limit on cash. An exchange is dominated if it raises neither
    above what they reach apart or, unless it is a sale, above what they reach by moving cash alone. So is one
    among all the players, as there is nobody left to gain from.
    """
    reach, kept = appraiser.reach, []
    apart = {each: reach.at_cash(state, each) for each in solvent(state)}
    by_cash_alone = cache(partial(_pooled, appraiser, state))
    for exchange in found:
        deal = Deal(exchange.deeds)
        traders, after = tuple(parties(state, deal)), appraiser.after(state, deal)
        if len(traders) == len(apart) or sum(after.players[each].cash for each in traders) < 0:
            continue
        old_now, old_ceiling = by_cash_alone(traders)
        if exchange.kind == "sale":
            old_now = sum(apart[each] for each in traders)
        now, ceiling = _pooled(appraiser, after, traders)
        ceiling += _prospects(appraiser.economy, state, after)
        if now > old_now * (1 + LEAST_GAIN) or ceiling > old_ceiling * (1 + LEAST_GAIN):
            kept.append((exchange, now - old_now + (ceiling - old_ceiling) * CEILING_WEIGHT))
    return kept


def _pooled(appraiser: Appraiser, state: GameState, traders: Sequence[int]) -> tuple[float, float]:
    """The traders' best total EPT with their cash shared, and with unlimited cash."""
    frontiers = [appraiser.reach.of(state, each) for each in traders]
    cash = [state.players[each].cash for each in traders]
    # Each may spend from nothing up to all the cash: mortgages pay for building, never for deeds.
    spend = np.linspace(0, sum(cash), 41)
    best, *others = (each.ept[np.searchsorted(each.cost, spend, side="right") - 1] for each in frontiers)
    steps = np.arange(len(spend))
    left = steps[:, None] - steps
    for own in others:
        best = np.where(left >= 0, best[left] + own, 0).max(axis=1)
    as_held = sum(each.ept_at(c) for each, c in zip(frontiers, cash, strict=True) if c >= 0)
    return max(float(best[-1]), as_held), float(sum(each.ept[-1] for each in frontiers))


def _prospects(economy: Economy, before: GameState, after: GameState) -> float:
    """The ceiling of groups that one player can now finish from the bank alone, by the chance of doing so."""

    def open_to_one(state: GameState, positions: Sequence[int]) -> float:
        owners = [state.owners[at] for at in positions]
        if None not in owners or len(set(owners)) != 2:
            return 0.0
        chance = len(solvent(state)) ** -owners.count(None)
        return float(chance * sum(economy.income[at][-1] for at in positions))

    moved = {economy.set_of[at] for at in economy.streets if before.owners[at] != after.owners[at]}
    groups = [economy.sets[index].positions for index in sorted(moved)]
    return sum(open_to_one(after, each) - open_to_one(before, each) for each in groups)
