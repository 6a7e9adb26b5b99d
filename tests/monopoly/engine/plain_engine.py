"""A second Monopoly engine: plain Python, written from the rulebook and docs/methods/monopoly-simulator.md.

It throws its own dice, shuffles its own cards and works out every consequence itself. From the compiled
engine's log it takes only the players' choices, and it checks that each is legal. Every event that it
produces must be the next one in that log.

This file has the turns. It builds on `plain_dealings.py`, and that on `plain_table.py`.
"""

from functools import partial
from itertools import count

from boardmath.monopoly.engine import events as e
from tests.monopoly.engine.plain_dealings import PlainDealings
from tests.monopoly.engine.plain_table import BANK, POT, splitmix


class PlainEngine(PlainDealings):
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
        self.between_turns(self.order[0])
        while rounds < max_rounds and not self.is_over():
            rounds += 1
            for me in self.order:
                if me not in self.out and not self.is_over():
                    self.turn(me, rounds)
        assert not self.log
        return max(self.playing(self.order[0]), key=self.net_worth), self.is_over(), rounds
