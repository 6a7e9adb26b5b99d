"""The plain engine's table: its random numbers, who has what, and the log that it is held to."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field

BANK, POT = 8, 9


def scramble(z):
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def splitmix(key, n):
    return scramble((key + (n + 1) * 0x9E3779B97F4A7C15) % 2**64)


def shuffled(size, key):
    order = []
    for n in range(size):
        order.append(n)
        other = (splitmix(key, n) >> 32) * (n + 1) >> 32
        order[n], order[other] = order[other], order[n]
    return order


@dataclass
class Token:
    at: int
    tries: int | None
    lapped: bool
    cards: list = field(default_factory=list)
    waits: bool = False
    extra_roll: bool = False


class PlainTable:
    def __init__(self, board, state, shuffle_seats, seed, game, log):
        self.board, self.rules, self.squares = board, board.rules, board.squares
        self.log, self.seen = deque(log.tolist()), Counter()
        self.key = splitmix(scramble(seed), game)
        self.cash = Counter({me: player.cash for me, player in enumerate(state.players)} | {POT: state.pot})
        self.tokens = [
            Token(p.at, p.jail_tries, p.has_passed_go, list(p.jail_cards), p.misses_turn)
            for p in state.players
        ]
        self.owner = {at: owner for at, owner in enumerate(state.owners) if owner is not None}
        self.houses, self.mortgaged = Counter(dict(enumerate(state.buildings))), set(state.mortgaged)
        self.out = {me for me, player in enumerate(state.players) if player.bankrupt}
        self.groups = board.groups()
        n, solvent = len(state.players), sorted(set(range(len(state.players))) - self.out)
        first = solvent[game % len(solvent)] if state.to_move is None else state.to_move
        self.order = (
            shuffled(n, splitmix(self.key, 8)) if shuffle_seats else [(first + i) % n for i in range(n)]
        )
        self.decks = [[card for card in deck for _ in range(card.copies)] for deck in board.decks.values()]
        self.piles = [
            deque(shuffled(len(deck), splitmix(self.key, 10 + i))) for i, deck in enumerate(self.decks)
        ]
        for deck in (deck for token in self.tokens for deck in token.cards):
            self.piles[deck].remove(
                next(n for n in self.piles[deck] if self.decks[deck][n].action == "jail_free")
            )

    # The log

    def say(self, kind, player, subject=0, amount=0):
        assert self.log.popleft() == (kind, player, subject, amount)
        self.seen[kind] += 1

    def next_is(self, player, *kinds):
        return bool(self.log) and self.log[0][0] in kinds and player in (None, self.log[0][1])

    def choice(self, kind, player, subject=0):
        amount = self.log[0][3]
        self.say(kind, player, subject, amount)
        return amount

    # Who has what

    def playing(self, first):
        seat = self.order.index(first)
        return [me for me in self.order[seat:] + self.order[:seat] if me not in self.out]

    def is_over(self):
        return len(self.order) - len(self.out) == 1

    def deeds(self, me):
        return sorted(at for at, owner in self.owner.items() if owner == me)

    def family(self, at):
        square = self.squares[at]
        return self.groups[square.group] if square.kind == "street" else self.board.positions_of(square.kind)

    def built(self, at):
        return [self.houses[each] for each in self.family(at)]

    def stock(self, hotel):
        if self.rules.unlimited_houses:
            return math.inf
        if hotel:
            return self.rules.hotels - sum(n == 5 for n in self.houses.values())
        return self.rules.houses - sum(n for n in self.houses.values() if n < 5)

    def loan(self, at):
        return self.squares[at].price // 2

    def interest(self, deeds):
        return sum(math.ceil(self.loan(at) / 10) for at in deeds if at in self.mortgaged)

    def buildings_at(self, me, divisor):
        return sum(
            self.houses[at] * (self.squares[at].house_cost // divisor)
            for at in self.deeds(me)
            if self.houses[at]
        )

    def assets(self, me):
        return self.cash[me] + sum(self.squares[at].price for at in self.deeds(me)) + self.buildings_at(me, 1)

    def net_worth(self, me):
        return self.assets(me) - sum(self.loan(at) for at in self.deeds(me) if at in self.mortgaged)

    def means(self, me):
        loans = sum(self.loan(at) for at in self.deeds(me) if at not in self.mortgaged)
        return self.cash[me] + loans + self.buildings_at(me, 2)
