"""Random changes to a game, so that training meets the positions that bad offers and odd play lead to."""

from dataclasses import replace

import numpy as np

from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.evaluator.training.boards import Random
from boardmath.monopoly.exact.income import deed_sets


class Upsets:
    def __init__(self, board: Board, random: Random) -> None:
        self.board, self.random, self.deeds = board, random, board.deeds()
        self.sets = [each.positions for each in deed_sets(board)]
        self.groups, self.streets = list(board.groups().values()), board.streets()

    def upset(self, state: GameState) -> GameState:
        odds = [
            (self._deal_deeds, 0.08), (self.trade, 0.55), (self.trade, 0.15), (self._scale_cash, 0.15),
            (self._windfall, 0.2), (self._rebuild, 0.25), (self._mortgage, 0.1), (self._move_tokens, 0.15),
        ]  # fmt: skip
        for (change, chance), drawn in zip(odds, self.random.random(len(odds)), strict=True):
            changed = change(state) if drawn < chance else state
            if min(each.cash for each in changed.players) >= 0:
                state = changed
        return state

    def dealt(self, opening: GameState) -> GameState:
        """Most deeds or all of them go to anyone, and now and then a whole group to one player."""
        random, count, owners = self.random, len(opening.players), list(opening.owners)
        share, wholes = random.uniform(0.5, 1.3), random.choice([0, 0.1, 0.25])
        for positions in self.sets:
            takers = random.integers(count, size=1 if random.random() < wholes else len(positions))
            for at, taker in zip(positions, np.resize(takers, len(positions)).tolist(), strict=True):
                owners[at] = taker if random.random() < share else None
        cash = random.uniform(0.05, 1.1, count) * self.board.rules.starting_cash * random.choice([0.5, 1, 1])
        players = tuple(replace(p, cash=int(each)) for p, each in zip(opening.players, cash, strict=True))
        state = replace(opening, owners=tuple(owners), players=players)
        return self._move_tokens(self._rebuild(state) if random.random() < 0.3 else state)

    def _any(self, things: list[int]) -> int:
        return things[self.random.integers(len(things))]

    def _anyone(self, state: GameState) -> int:
        return self._any(solvent(state))

    def _deal_deeds(self, state: GameState) -> GameState:
        """Some of the bank's deeds go out, often a set to one player."""
        owners, share = list(state.owners), self.random.random()
        for positions in self.sets:
            taker, is_whole = self._anyone(state), self.random.random() < 0.3
            for at in positions if self.random.random() < share else ():
                if owners[at] is None:
                    owners[at] = taker if is_whole else self._anyone(state)
        return replace(state, owners=tuple(owners))

    def trade(self, state: GameState) -> GameState:
        """A share of a set for cash or another share, at any price. Sets that both collect are likeliest."""
        owned = [at for at, owner in enumerate(state.owners) if owner is not None]
        buyer, seller = self._anyone(state), state.owners[self._any(owned)] if owned else None
        if seller is None or buyer == seller:
            return state
        deeds: dict[int, int] = {}
        for giver, taker in [(seller, buyer), (buyer, seller)][: self.random.integers(1, 3)]:
            best: tuple[float, list[int]] = (0.0, [])
            for positions in self.sets:
                lot = [at for at in positions if state.owners[at] == giver]
                if lot and not any(state.buildings[at] or at in deeds for at in positions):
                    share = sum(state.owners[at] in (giver, taker) for at in positions) / len(positions)
                    best = max(best, (self.random.random() * share**2, lot))
            deeds |= dict.fromkeys(best[1], taker)
        book = sum(self.deeds[at].price * (1 if taker == buyer else -1) for at, taker in deeds.items())
        least, most = -state.players[seller].cash, state.players[buyer].cash
        if self.random.random() < 0.5:
            price = min(most, max(least, round(book * self.random.uniform(0.5, 3))))
        else:
            price = int(self.random.integers(least if seller in deeds.values() else 0, most + 1))
        return state.after(Deal(deeds, {buyer: -price, seller: price}), self.board)

    def _scale_cash(self, state: GameState) -> GameState:
        factor = 2 ** self.random.uniform(-1.5, 1.5)
        return replace(state, players=tuple(replace(p, cash=round(p.cash * factor)) for p in state.players))

    def _windfall(self, state: GameState) -> GameState:
        change = round(self.random.normal(0.1, 0.3) * self.board.rules.starting_cash)
        return state.after(Deal({}, {self._anyone(state): change}), self.board)

    def _rebuild(self, state: GameState) -> GameState:
        """A full group goes to another level, and its owner pays or gets back what the buildings cost."""
        for index in self.random.permutation(len(self.groups)):
            streets, buildings = self.groups[index], list(state.buildings)
            owner, *others = {state.owners[at] for at in streets}
            if owner is None or others or not state.mortgaged.isdisjoint(streets):
                continue
            built = sum(buildings[at] for at in streets) + round(self.random.normal(-1, 4))
            built, cost = min(HOTEL * len(streets), max(0, built)), 0
            for place, at in enumerate(streets):
                buildings[at] = (built + place) // len(streets)
                cost += (buildings[at] - state.buildings[at]) * self.streets[at].house_cost
            changed = replace(state, buildings=tuple(buildings))
            if changed.is_soundly_built(self.board):
                return changed.after(Deal({}, {owner: max(-cost, -state.players[owner].cash)}), self.board)
        return state

    def _mortgage(self, state: GameState) -> GameState:
        me = self._anyone(state)
        bare = [at for each in self.sets if not any(state.buildings[at] for at in each) for at in each]
        flipped = {at for at in bare if state.owners[at] == me and self.random.random() < 0.5}
        cash = sum(self.deeds[at].price // 2 * (-1 if at in state.mortgaged else 1) for at in flipped)
        return replace(state.after(Deal({}, {me: cash}), self.board), mortgaged=state.mortgaged ^ flipped)

    def _move_tokens(self, state: GameState) -> GameState:
        """To the start, where a position file leaves them by default, or anywhere."""
        places = self.random.integers(
            self._any([1, *[len(state.owners)] * 2]), size=len(state.players)
        ).tolist()
        moved = (replace(p, at=at, jail_tries=None) for p, at in zip(state.players, places, strict=True))
        return replace(state, players=tuple(moved), to_move=self._anyone(state))
