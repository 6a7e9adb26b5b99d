"""A second Monopoly engine: plain Python, written from the rulebook and docs/methods/monopoly-simulator.md.

It throws its own dice, shuffles its own cards and works out every consequence itself. From the compiled
engine's log it takes only the players' choices, and it checks that each is legal. Every event that it
produces must be the next one in that log.
"""

import math
from collections import Counter, deque
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from boardmath.monopoly.engine import events as e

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


class PlainEngine:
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

    # Money

    def hand(self, payer, payee, amount, why):
        self.cash[payer] -= amount
        self.cash[payee] += amount
        if amount:
            self.say(why, payer, payee, amount)

    def with_bank(self, me, income, kind, at):
        self.cash[me] += income
        assert self.cash[me] >= 0
        self.say(kind, me, at, abs(income))

    def pay(self, me, creditor, amount, why):
        if self.means(me) < amount:
            return self.go_bankrupt(me, creditor)
        while self.cash[me] < amount:
            assert self.next_is(me, e.MORTGAGE, e.SELLS_DOWN_TO)
            self.manage(me)
        return self.hand(me, creditor, amount, why)

    def penalty(self, me, amount, why):
        self.pay(me, POT if self.rules.free_parking_jackpot else BANK, amount, why)

    def go_bankrupt(self, me, creditor):
        self.say(e.BANKRUPT, me, creditor)
        self.out.add(me)
        to_bank, deeds = creditor in (BANK, POT), self.deeds(me)
        self.seen["bankrupt to the bank" if to_bank else "bankrupt to a player"] += 1
        for at in deeds:
            self.sell_down(at, 0)
        self.hand(me, creditor, self.cash[me], e.ESTATE)
        while self.tokens[me].cards:
            deck = self.tokens[me].cards.pop()
            self.return_jail_card(deck) if to_bank else self.tokens[creditor].cards.append(deck)
        for at in deeds:
            self.give(at, BANK if to_bank else creditor)
            if to_bank and not self.is_over():
                self.auction(at)
        if not to_bank and not self.is_over():
            self.pay(creditor, BANK, self.interest(deeds), e.INTEREST)

    def give(self, at, taker):
        if self.owner.pop(at, None) is not None and taker != BANK:
            self.taken_over[at] = taker
        if taker == BANK:
            self.mortgaged.discard(at)
        else:
            self.owner[at] = taker
        self.say(e.DEED, taker, at)

    def auction(self, at):
        if self.rules.auctions:
            limits = {me: min(self.choice(e.BID, me, at), self.means(me)) for me in self.playing(self.mover)}
            winner, price = self.highest_bid(limits)
            if price > 0:
                self.pay(winner, BANK, price, e.PRICE)
                self.give(at, winner)

    def highest_bid(self, limits):
        best, runner_up = sorted(limits.values(), reverse=True)[:2]
        return max(limits, key=limits.get), min(best, max(runner_up, 0) + 1)

    # Buildings, mortgages and trades

    def manage(self, me):
        kind, _, at, _ = self.log[0]
        assert self.owner[at] == me
        if kind == e.MORTGAGE:
            assert at not in self.mortgaged and not any(self.built(at))
            self.mortgaged.add(at)
            self.taken_over.pop(at, None)
            self.with_bank(me, self.loan(at), kind, at)
        elif kind == e.LIFT:
            interest = 0 if self.taken_over.pop(at, None) == me else self.interest([at])
            self.seen["lifted on taking over"] += not interest
            self.mortgaged.remove(at)
            self.with_bank(me, -self.loan(at) - interest, kind, at)
        elif kind == e.SELLS_DOWN_TO:
            self.sell(at)
        else:
            self.build(me, at, self.squares[at].house_cost)

    def between_turns(self):
        """Anyone may deal with the bank, in turn order from the player who has just moved."""
        for me in [] if self.is_over() else self.playing(self.mover):
            while self.next_is(me, e.BUILD, e.SELLS_DOWN_TO, e.MORTGAGE, e.LIFT, e.WANTS_SO_MANY):
                self.share_buildings(me) if self.next_is(me, e.WANTS_SO_MANY) else self.manage(me)

    def share_buildings(self, me):
        hotel = self.log[0][2]
        wanted = {
            each: self.choice(e.WANTS_SO_MANY, each, hotel)
            for each in self.playing(me)
            if self.next_is(each, e.WANTS_SO_MANY)
        }
        assert self.rules.auctions and len(wanted) > 1 and min(wanted.values()) > 0
        if sum(wanted.values()) > self.stock(hotel):
            self.seen["more buildings than bidders"] += len(wanted) <= self.stock(hotel)
            self.auction_building(wanted, hotel)
        else:
            assert self.next_is(me, e.BUILD)
            self.manage(me)

    def check_building(self, me, at):
        assert self.squares[at].kind == "street"
        assert all(self.owner.get(each) == me and each not in self.mortgaged for each in self.family(at))
        assert self.houses[at] == min(self.built(at)) < 5
        assert self.stock(hotel=self.houses[at] == 4) > 0

    def build(self, me, at, price):
        self.check_building(me, at)
        self.houses[at] += 1
        self.seen["built out of turn"] += me != self.mover and me not in self.taken_over.values()
        self.with_bank(me, -price, e.BUILD, at)

    def auction_building(self, bidders, hotel):
        wishes, limits = {}, {}
        for bidder in bidders:
            at = wishes[bidder] = self.log[0][2]
            self.check_building(bidder, at)
            limits[bidder] = self.choice(e.WANTS_BUILDING, bidder, at)
            assert (self.houses[at] == 4) == hotel
            assert self.squares[at].house_cost <= limits[bidder] <= self.cash[bidder]
        winner, price = self.highest_bid(limits)
        self.build(winner, wishes[winner], max(price, self.squares[wishes[winner]].house_cost))

    def sell(self, at):
        if 5 in self.built(at) and self.stock(hotel=False) < 4:
            self.seen["hotels given up"] += 1
            streets = self.family(at)
            each, extra = divmod(
                self.stock(hotel=False) + sum(n for n in self.built(at) if n < 5), len(streets)
            )
            for street in streets:
                self.sell_down(street, each + (street in streets[len(streets) - extra :]))
        else:
            assert self.houses[at] == max(self.built(at)) > 0
            self.sell_down(at, self.houses[at] - 1)

    def sell_down(self, at, left):
        if sold := self.houses[at] - left:
            self.houses[at] = left
            self.say(e.SELLS_DOWN_TO, self.owner[at], at, left)
            self.with_bank(self.owner[at], sold * (self.squares[at].house_cost // 2), e.SELL, at)

    def trade(self, me):
        self.say(e.TRADE, me)
        takers, cash = {}, {}
        while self.next_is(None, e.TRADE_DEED):
            _, taker, at, _ = self.log.popleft()
            takers[at] = taker
        while self.next_is(None, e.TRADE_CASH):
            _, player, _, change = self.log.popleft()
            cash[player] = change
            self.cash[player] += change
            assert self.cash[player] >= 0
        cards = {}
        while self.next_is(None, e.TRADE_JAIL_CARDS):
            _, player, _, cards[player] = self.log.popleft()
        assert sum(cash.values()) == sum(cards.values()) == 0
        assert not self.out & {*cash, *cards, *takers.values()}
        self.pass_jail_cards(cards)
        for at, taker in takers.items():
            assert self.owner[at] != taker and not any(self.built(at))
            self.give(at, taker)
        for taker in sorted(set(takers.values())):
            if not self.is_over():
                self.pay(taker, BANK, self.interest(at for at in takers if takers[at] == taker), e.INTEREST)

    def pass_jail_cards(self, changes):
        given = []
        for me, change in changes.items():
            for _ in range(-change):
                given.append(min(self.tokens[me].cards))
                self.tokens[me].cards.remove(given[-1])
        for me, change in changes.items():
            self.tokens[me].cards += [given.pop(0) for _ in range(change)]

    # Moving and landing

    def throw(self, me):
        halves = (half for bits in self.stream for half in divmod(bits, 2**32))
        dice = [1 + (next(halves) * faces >> 32) for faces in self.board.dice]
        doubles = len(dice) > 1 and len(set(dice)) == 1
        self.say(e.THROW, me, sum(dice), doubles)
        return dice, doubles

    def walk(self, me, steps, paid=True):
        token = self.tokens[me]
        laps, token.at = divmod(token.at + steps, len(self.squares))
        self.say(e.MOVE, me, token.at)
        if paid and laps > 0:
            token.lapped = True
            bonus = self.rules.double_salary_on_go and token.at == 0
            self.hand(BANK, me, (laps + bonus) * self.rules.salary, e.SALARY)

    def steps_to(self, me, at):
        return (at - self.tokens[me].at) % len(self.squares) or len(self.squares)

    def imprison(self, me):
        self.tokens[me].at, self.tokens[me].tries = self.board.jail, 0
        self.say(e.JAILED, me)

    def land(self, me, pips, card=None):
        at = self.tokens[me].at
        square = self.squares[at]
        if square.kind == "card":
            self.draw(me, square.deck, pips)
        elif square.kind == "go_to_jail":
            self.imprison(me)
        elif square.kind == "free_parking" and self.rules.free_parking_jackpot:
            self.hand(POT, me, self.cash[POT], e.JACKPOT)
        elif square.kind == "tax":
            by_percent = square.or_percent is not None and self.choice(e.CHOSE_PERCENT, me, at)
            tax = self.assets(me) * square.or_percent // 100 if by_percent else square.amount
            self.seen["guessed the tax wrong"] += tax > square.amount
            self.penalty(me, tax, e.TAX)
        elif at in self.owner:
            owner = self.owner[at]
            collects = self.rules.rent_in_jail or self.tokens[owner].tries is None
            if owner != me and at not in self.mortgaged and collects:
                self.pay(me, owner, self.rent(me, at, pips, card), e.RENT)
        elif square.kind in ("street", "railroad", "utility"):
            if self.choice(e.CHOSE_TO_BUY, me, at) and self.means(me) >= square.price:
                self.pay(me, BANK, square.price, e.PRICE)
                self.give(at, me)
            else:
                self.auction(at)

    def rent(self, me, at, pips, card):
        square, family = self.squares[at], self.family(at)
        held = sum(self.owner.get(each) == self.owner[at] for each in family)
        if square.kind == "street":
            is_bare_and_full = held == len(family) and not self.houses[at]
            return square.rents[self.houses[at]] * (
                self.rules.full_group_multiplier if is_bare_and_full else 1
            )
        times, by_card = getattr(card, "rent_multiplier", 1), getattr(card, "dice_multiplier", None)
        if square.kind == "railroad":
            return times * square.rents[held - 1]
        if by_card is not None or self.rules.utility_fresh_roll:
            pips = sum(self.throw(me)[0])
        return times * pips * (square.dice_multipliers[held - 1] if by_card is None else by_card)

    def draw(self, me, name, pips):
        deck = list(self.board.decks).index(name)
        if not self.piles[deck]:
            return
        number = self.piles[deck].popleft()
        card = self.decks[deck][number]
        self.say(e.CARD, me, deck, number)
        self.seen[card.action] += 1
        if card.action == "jail_free":
            self.tokens[me].cards.append(deck)
        else:
            self.piles[deck].append(number)
            self.obey(me, card, pips)

    def obey(self, me, card, pips):
        match card.action:
            case "move":
                self.walk(me, card.steps, paid=card.steps > 0)
                self.land(me, pips)
            case "advance" | "go_back" | "advance_to_nearest":
                target = self.board.destination(card, self.tokens[me].at)
                self.walk(me, self.steps_to(me, target), paid=card.action != "go_back")
                self.land(me, pips, card)
            case "go_to_jail":
                self.imprison(me)
            case "miss_turn":
                self.tokens[me].waits = True
            case "roll_again":
                self.tokens[me].extra_roll = True
            case "collect":
                self.hand(BANK, me, card.amount, e.CARD_MONEY)
            case "pay_or_draw" if card.choice == "draw":
                self.draw(me, card.deck, pips)
            case "pay" | "pay_or_draw":
                self.penalty(me, card.amount, e.CARD_MONEY)
            case "repairs":
                built = [self.houses[at] for at in self.deeds(me)]
                self.penalty(
                    me, sum(card.per_hotel if n == 5 else n * card.per_house for n in built), e.CARD_MONEY
                )
            case _:
                for rival in self.playing(me)[1:]:
                    payer, payee = (me, rival) if card.action == "pay_each_player" else (rival, me)
                    if not self.out & {me, rival}:
                        self.pay(payer, payee, card.amount, e.CARD_MONEY)

    def return_jail_card(self, deck):
        self.piles[deck].append([card.action for card in self.decks[deck]].index("jail_free"))

    # A turn

    def may_go_on(self, me):
        token = self.tokens[me]
        return me not in self.out and token.tries is None and not token.waits and not self.is_over()

    def free(self, me):
        self.tokens[me].tries = None
        self.say(e.FREED, me)

    def jail_turn(self, me):
        token, fine = self.tokens[me], self.rules.jail_fine
        if (token.cards or self.cash[me] >= fine) and self.choice(e.CHOSE_TO_LEAVE, me):
            if token.cards:
                token.cards.remove(deck := min(token.cards))
                self.return_jail_card(deck)
                self.say(e.JAIL_CARD_USED, me, deck)
            else:
                self.penalty(me, fine, e.FINE)
            self.free(me)
            return self.free_turn(me)
        dice, doubles = self.throw(me)
        token.tries += 1
        if not doubles and token.tries == self.rules.jail_turns:
            self.penalty(me, fine, e.FINE)
        if me not in self.out and (doubles or token.tries == self.rules.jail_turns):
            self.free(me)
            self.walk(me, sum(dice))
            self.land(me, sum(dice))
        return None

    def free_turn(self, me):
        for throws in count(1):
            self.tokens[me].extra_roll = False
            dice, doubles = self.throw(me)
            face = 0
            if self.rules.speed_die and self.tokens[me].lapped:
                face = (1, 2, 3, 4, 4, 6)[(next(self.stream) >> 32) * 6 >> 32]
                self.say(e.SPEED_DIE, me, face)
            triples = doubles and dice[0] == face <= 3
            if (
                doubles
                and not triples
                and throws == self.rules.doubles_to_jail
                and self.board.jail is not None
            ):
                self.imprison(me)
                return
            steps = pips = sum(dice) + (face if face <= 3 else 0)
            if triples or face == 6:
                steps = self.log[0][3]
                assert steps in (range(1, len(self.squares)) if triples else (*dice, sum(dice)))
                self.say(e.CHOSE_SQUARE, me, (self.tokens[me].at + steps) % len(self.squares), steps)
            self.walk(me, steps)
            self.land(me, pips)
            if face == 4 and self.may_go_on(me):
                self.mr_monopoly(me, pips)
            if triples or not doubles or not self.may_go_on(me):
                return

    def mr_monopoly(self, me, pips):
        ahead = sorted(self.board.deeds().keys() - {self.tokens[me].at}, key=lambda at: self.steps_to(me, at))
        unowned = [at for at in ahead if at not in self.owner]
        if targets := unowned or [at for at in ahead if self.owner[at] != me and at not in self.mortgaged]:
            self.walk(me, self.steps_to(me, targets[0]))
            self.land(me, pips)

    def turn(self, me, round_number):
        self.say(e.TURN, me, round_number)
        self.mover, self.taken_over = me, {}
        self.stream = map(partial(splitmix, splitmix(self.key, me)), count(round_number * 2**20))
        token = self.tokens[me]
        if token.waits:
            token.waits = False
            self.say(e.MISSED_TURN, me)
        else:
            self.free_turn(me) if token.tries is None else self.jail_turn(me)
        while token.extra_roll and self.may_go_on(me):
            self.free_turn(me)
        token.extra_roll = False
        if me not in self.out and not self.is_over() and self.next_is(me, e.TRADE):
            self.trade(me)
        self.between_turns()

    def play(self, max_rounds):
        """The winner, whether the game finished, and its rounds."""
        rounds, self.mover, self.taken_over = 0, self.order[-1], {}
        self.between_turns()
        while rounds < max_rounds and not self.is_over():
            rounds += 1
            for me in self.order:
                if me not in self.out and not self.is_over():
                    self.turn(me, rounds)
        assert not self.log
        return max(self.playing(self.order[0]), key=self.net_worth), self.is_over(), rounds
