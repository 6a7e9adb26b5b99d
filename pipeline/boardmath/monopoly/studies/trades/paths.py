"""Depth-k frontiers: where a player could stand after one, two or three trades.

A path is a run of trades, each with one partner, that raises the player's frontier. Each is priced at the
least that the two-player rule accepts, or at all the player's cash if that is too little. A beam keeps the
most promising paths at each depth, and those are played out: a path's impact share is the win chance it adds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate
from boardmath.core.markov import Floats
from boardmath.monopoly.advice.printing.phrases import deal_in_words
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.studies.trades.appraiser import Appraiser
from boardmath.monopoly.studies.trades.trajectory import Projector, asking_price, projector_of

DEPTH = 3
BEAM = (5, 3, 2)
MOST_MOVES = 60
MOST_MOVED_DEEDS = 2400
"""On a large board, fewer moves are tried from each state: at most this many divided by its deeds."""
LEAST_IMPACT = 0.01
SHARE = 0.04
"""Of the position's effort, for each path."""
CEILING_WEIGHT = 0.25
"""In ranking paths: what EPT that can't yet be paid for counts, against EPT that can."""
FILTERS = ("all", "agreed", "worthwhile")
_NO_IMPACT = Estimate(0.0, 0.0, 0.0)


@dataclass(eq=False)
class Path:
    state: GameState
    parent: "Path | None" = None
    deal: Deal = field(default_factory=Deal)
    """The last trade."""
    agreed: bool = True
    """Whether every partner on the way accepts."""
    impact: Estimate = _NO_IMPACT
    """The player's change in win chance, against not trading at all."""
    games: int = 0
    dead_end: bool = False

    def steps(self) -> list["Path"]:
        return [*self.parent.steps(), self] if self.parent else []

    def terms(self, position: Position) -> str:
        assert self.parent
        return deal_in_words(position, self.parent.state, self.deal)

    def has_impact(self) -> bool:
        return self.impact.low > 0 and self.impact.value >= LEAST_IMPACT

    def passes(self, name: str) -> bool:
        return name == "all" or (self.agreed and (name == "agreed" or self.has_impact()))


def trade_paths(appraiser: Appraiser, state: GameState, player: int) -> list[Path]:
    """By depth. A dead end has no impact, and nor has any agreed path that goes on from it."""
    paths: list[Path] = []
    beam, seen, projector = [Path(state)], {state.owners}, projector_of(appraiser.economy)
    for width in BEAM:
        agreed = (path for path in beam if path.agreed)
        reached = [each for path in agreed for each in _onward(appraiser, projector, path, player)]
        reached.sort(key=lambda path: (not path.agreed, -_promise(appraiser, path.state, player)))
        beam, ideas = [], set()
        for path in reached:
            idea = appraiser.economy.completed(state, path.state), _sets_sought(appraiser, path, player)
            if len(beam) < width and path.state.owners not in seen and idea not in ideas:
                seen.add(path.state.owners)
                ideas.add(idea)
                beam.append(path)
        paths += beam
    found = appraiser.judge.compare([path.state for path in paths], appraiser.effort(SHARE))
    for path, changes in zip(paths, found, strict=True):
        path.impact, path.games = changes[player], changes.games
    fruitful = {step for path in paths if path.passes("worthwhile") for step in path.steps()}
    for path in paths:
        path.dead_end = path not in fruitful and not path.has_impact()
    return paths


def _sets_sought(appraiser: Appraiser, path: Path, player: int) -> frozenset[int]:
    taken = (at for step in path.steps() for at, taker in step.deal.deeds.items() if taker == player)
    return frozenset(appraiser.economy.set_of[at] for at in taken)


def _promise(appraiser: Appraiser, state: GameState, player: int) -> float:
    """EPT now, and a part of the ceiling: that of groups which one more trade would complete counts half."""
    economy, nearly = appraiser.economy, 0.0
    for holding in economy.tradable(state, player):
        whole = economy.sets[holding.set_index]
        holders = {state.owners[at] for at in whole.positions}
        if whole.kind == "street" and len(holders) == 2 and None not in holders:
            nearly += sum(economy.income[at][-1] for at in whole.positions) / 2
    ceiling = appraiser.reach.ceiling(state, player) + nearly
    return appraiser.reach.at_cash(state, player) + CEILING_WEIGHT * ceiling


def _onward(appraiser: Appraiser, projector: Projector, path: Path, player: int) -> Iterator[Path]:
    promise = _promise(appraiser, path.state, player)
    traded = {at for step in path.steps() for at in step.deal.deeds}
    moves = [each for each in _moves(appraiser, path.state, player) if traded.isdisjoint(each[1])]
    for partner, deeds in moves[: min(MOST_MOVES, MOST_MOVED_DEEDS // max(1, len(appraiser.economy.deeds)))]:
        sale = appraiser.open_sale(path.state, Deal(deeds), player, partner)
        if sale.lowest <= sale.highest:
            asked = asking_price(projector, sale)
            price = sale.highest if asked is None else asked
            reached = sale.after(price)
            if _promise(appraiser, reached, player) > promise:
                yield Path(reached, path, sale.at(price), agreed=asked is not None)


def _moves(appraiser: Appraiser, state: GameState, player: int) -> Iterator[tuple[int, dict[int, int]]]:
    """Buying a partner's share of a set, for cash or for deeds that they collect, and selling them those."""
    economy = appraiser.economy
    mine = economy.tradable(state, player)
    for partner in solvent(state):
        theirs = economy.tradable(state, partner) if partner != player else []
        wanted = [each for each in mine if each.set_index in {lot.set_index for lot in theirs}]
        yield from ((partner, dict.fromkeys(lot.positions, partner)) for lot in wanted)
        for lot in theirs:
            if all(state.owners[at] is not None for at in economy.sets[lot.set_index].positions):
                offers = [each.positions for each in wanted if each.set_index != lot.set_index]
                for offer in [(), *offers]:
                    yield partner, dict.fromkeys(lot.positions, player) | dict.fromkeys(offer, partner)


def envelope(
    appraiser: Appraiser, start: GameState, player: int, paths: Sequence[Path]
) -> tuple[NDArray[np.int64], Floats, NDArray[np.int64]]:
    """The unbeaten points of these paths' frontiers and of not trading: cost, EPT, and the path or -1.

    Cost is all the cash spent from now, on deeds and on building, net of sales and mortgages.
    """
    states = [start, *(path.state for path in paths)]
    found = [appraiser.reach.of(state, player) for state in states]
    paid = [start.players[player].cash - state.players[player].cash for state in states]
    cost = np.concatenate([each.cost + price for each, price in zip(found, paid, strict=True)])
    ept = np.concatenate([each.ept for each in found])
    source = np.repeat(np.arange(-1, len(paths)), [len(each.ept) for each in found])
    order = np.lexsort((source, -ept, cost))
    best_before = np.maximum.accumulate(ept[order])[:-1]
    kept = order[np.append(True, ept[order][1:] > best_before * (1 + 1e-9))]
    return cost[kept], ept[kept], source[kept]
