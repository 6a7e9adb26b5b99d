"""The plain engine's rules for money: debts, auctions, buildings, mortgages and trades."""

from boardmath.monopoly.engine import events as e
from tests.monopoly.engine.plain_table import BANK, POT, PlainTable


class PlainDealings(PlainTable):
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

    def return_jail_card(self, deck):
        self.piles[deck].append([card.action for card in self.decks[deck]].index("jail_free"))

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

    def between_turns(self, first=None):
        """Anyone may deal with the bank, in turn order from `first` or else from whoever has just moved."""
        for me in [] if self.is_over() else self.playing(self.mover if first is None else first):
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
        for taker in self.playing(me):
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
