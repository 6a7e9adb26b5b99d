"""Follows a game's log, to give the position at any moment as a dict."""

from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.board_record import cards_of
from boardmath.monopoly.engine.record import BANK


class Scorekeeper:
    def __init__(self, board, players):
        self.board, self.names = board, [f"P{index}" for index in range(players)]
        self.cash = [board.rules.starting_cash] * players + [0] * (10 - players)
        self.at, self.jail_cards, self.tries = [0] * players, [0] * players, [None] * players
        self.owners, self.houses, self.mortgaged, self.out = {}, {}, set(), set()

    def name(self, at):
        return self.board.squares[at].name

    def position(self):
        players = [self._player(me) for me in range(len(self.names)) if me not in self.out]
        return {"board": self.board.name, "players": players}

    def _player(self, me):
        deeds = [at for at, owner in self.owners.items() if owner == me]
        return {
            "name": self.names[me],
            "cash": self.cash[me],
            "owns": {self.name(at): self.houses.get(at, 0) for at in deeds},
            "mortgaged": [self.name(at) for at in deeds if at in self.mortgaged],
            "at": self.at[me],
            "in_jail": self.tries[me] is not None,
            "jail_tries": min(self.tries[me] or 0, self.board.rules.jail_turns - 1),
            "jail_cards": self.jail_cards[me],
        }

    def follow(self, kind, me, subject, amount):
        if kind <= events.ESTATE:
            self.cash[me] -= amount
            self.cash[subject] += amount
        elif kind == events.TRADE_CASH:
            self.cash[me] += amount
        elif kind == events.SELLS_DOWN_TO:
            self.houses[subject] = amount
        elif kind in (events.BUILD, events.SELL):
            self.houses[subject] = self.houses.get(subject, 0) + (kind == events.BUILD)
            self.cash[me] += amount if kind == events.SELL else -amount
        elif kind in (events.MORTGAGE, events.LIFT):
            self.mortgaged ^= {subject}
            self.cash[me] += amount if kind == events.MORTGAGE else -amount
        elif kind == events.DEED:
            self.owners[subject] = me
            self.mortgaged -= {subject} if me == BANK else set()
        elif kind == events.BANKRUPT:
            self.out.add(me)
            if subject < BANK:
                self.jail_cards[subject] += self.jail_cards[me]
        else:
            self._follow_token(kind, me, subject, amount)

    def _follow_token(self, kind, me, subject, amount):
        if kind == events.MOVE:
            self.at[me] = subject
        elif kind == events.JAILED:
            self.at[me], self.tries[me] = self.board.jail, 0
        elif kind == events.FREED:
            self.tries[me] = None
        elif kind == events.THROW and self.tries[me] is not None:
            self.tries[me] += 1
        elif kind == events.CARD:
            self.jail_cards[me] += cards_of(self.board)[subject][amount].action == "jail_free"
        elif kind == events.JAIL_CARD_USED:
            self.jail_cards[me] -= 1
