"""The rules of Catan a second time, slowly and plainly, to check the compiled engine move by move."""

from collections import Counter
from itertools import combinations_with_replacement

from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import unpacked

CARDS = ["knight", "point", "monopoly", "roads", "plenty"]
PRICES = {
    "road": Counter(["lumber", "brick"]),
    "settlement": Counter(["lumber", "brick", "wool", "grain"]),
    "city": Counter(grain=2, ore=3),
    "buy": Counter(["wool", "grain", "ore"]),
}


def cards(packed, kinds=RESOURCES):
    return +Counter(dict(zip(kinds, unpacked(packed), strict=True)))


def in_words(move, shape):
    """An engine's move as this engine writes it, and what came up."""
    what, more = moves.what_of(move), moves.more_of(move)
    return {
        moves.ROLL: lambda: (("roll",), more),
        moves.BUY_CARD: lambda: (("buy",), CARDS[more]),
        moves.STEAL: lambda: (("steal", what), RESOURCES[more]),
        moves.END_TURN: lambda: (("end",), None),
        moves.ROAD: lambda: (("road", shape.paths[what]), None),
        moves.SETTLEMENT: lambda: (("settlement", what), None),
        moves.CITY: lambda: (("city", what), None),
        moves.BANK_TRADE: lambda: (("bank", RESOURCES[what], RESOURCES[more]), None),
        moves.DISCARD: lambda: (("discard", RESOURCES[what]), None),
        moves.MOVE_ROBBER: lambda: (("robber", what), None),
        moves.PLAY_KNIGHT: lambda: (("knight",), None),
        moves.PLAY_MONOPOLY: lambda: (("monopoly", RESOURCES[what]), None),
        moves.PLAY_ROAD_BUILDING: lambda: (("roads",), None),
        moves.PLAY_YEAR_OF_PLENTY: lambda: (("plenty", *cards(more).elements()), None),
        moves.OFFER: lambda: (
            ("offer", what, cards(moves.given_in(move)), cards(moves.asked_in(move))),
            None,
        ),
        moves.ACCEPT: lambda: (("accept",), None),
        moves.DECLINE: lambda: (("decline",), None),
    }[moves.kind_of(move)]()


class PlainCatan:
    def __init__(self, island, seats, pieces, rules):
        self.island, self.shape, self.seats = island, island.shape, range(seats)
        self.pieces, (self.friendly, self.goal, self.safe) = pieces, rules
        self.bank = Counter(dict.fromkeys(RESOURCES, 19 if seats < 5 else 24))
        self.deck = Counter(
            dict(zip(CARDS, [14, 5, 2, 2, 2] if seats < 5 else [20, 5, 3, 3, 3], strict=True))
        )
        self.hands, self.held, self.new = ([Counter() for _ in self.seats] for _ in range(3))
        self.owner, self.cities, self.roads, self.knights = {}, set(), {}, Counter()
        self.robber, self.longest, self.largest = island.first_desert, None, None
        self.mover, self.rolled, self.played, self.lengths = 0, False, False, [0] * seats
        self.seen = Counter()
        """The rare things that have happened."""
        order = [*self.seats, *reversed(self.seats)]
        self.due = [(seat, duty) for seat in order for duty in ("first settlement", "first road")]

    @property
    def actor(self):
        return self.due[0][0] if self.due else self.mover

    def sites(self, me):
        return [site for site, owner in self.owner.items() if owner == me]

    def points(self, me):
        return sum(1 + (site in self.cities) for site in self.sites(me)) + 2 * [
            self.longest,
            self.largest,
        ].count(me)

    def has_won(self):
        is_between = self.due and self.due[0][1] == "build"
        return not is_between and self.points(self.mover) + self.held[self.mover]["point"] >= self.goal

    def rate(self, me, resource):
        mine = [
            h.resource
            for h in self.island.harbors
            if set(self.shape.side(h.hex, h.side)) & set(self.sites(me))
        ]
        return 2 if resource in mine else 3 if "any" in mine else 4

    def free_sites(self):
        return [s for s in self.shape.intersections if not self.owner.keys() & {s, *self.shape.next_to[s]}]

    def road_ends(self, me):
        return {end for path, owner in self.roads.items() if owner == me for end in path}

    def open_paths(self, me):
        if list(self.roads.values()).count(me) == self.pieces.roads:
            return []
        starts = {site for site in {*self.road_ends(me), *self.sites(me)} if self.owner.get(site, me) == me}
        return [("road", path) for path in self.shape.paths if path not in self.roads and starts & set(path)]

    def on_hex(self, at):
        return {self.owner[site] for site in self.shape.corners_of[at] if site in self.owner}

    def robberies(self):
        spared = {p for p in self.seats if self.friendly and p != self.mover and self.points(p) < 3}
        others = [at for at in range(len(self.island.tiles)) if at != self.robber]
        kind = [at for at in others if not (self.island.tiles[at].number and self.on_hex(at) & spared)]
        safe = {self.mover, *(spared if kind else ()), *(p for p in self.seats if not self.hands[p].total())}
        return {at: self.on_hex(at) - safe for at in kind or others}

    def legal(self):
        me, hand, duty = self.actor, self.hands[self.actor], self.due[0][1] if self.due else None
        if duty == "first settlement":
            return [("settlement", site) for site in self.free_sites()]
        if duty == "first road":
            return [move for move in self.open_paths(me) if list(self.owner)[-1] in move[1]]
        if duty == "free road":
            return self.open_paths(me)
        if duty == "discard":
            return [("discard", resource) for resource in +hand]
        if duty == "robber":
            return [("robber", at) for at in self.robberies()]
        if duty == "steal":
            return [("steal", victim) for victim in self.victims]
        if duty == "reply":
            return [("decline",), *[("accept",)] * (hand >= self.offer[1])]
        if duty == "build":
            return [("end",), *self.purchases(me)]
        if not self.rolled:
            return [("roll",), *self.card_plays(me)]
        trades = [("bank", a, b) for a in hand for b in +self.bank if a != b and hand[a] >= self.rate(me, a)]
        return [("end",), *self.purchases(me), *trades, *self.card_plays(me)]

    def purchases(self, me):
        small = [site for site in self.sites(me) if site not in self.cities]
        found = self.open_paths(me) + [("buy",)] * bool(self.deck.total())
        if len(small) < self.pieces.settlements:
            found += [("settlement", site) for site in self.road_ends(me).intersection(self.free_sites())]
        if len(self.sites(me)) - len(small) < self.pieces.cities:
            found += [("city", site) for site in small]
        return [move for move in found if self.hands[me] >= PRICES[move[0]]]

    def card_plays(self, me):
        pairs = combinations_with_replacement(RESOURCES, min(2, self.bank.total()))
        plays = [
            ("knight",),
            *(("monopoly", each) for each in RESOURCES),
            *[("roads",)] * bool(self.open_paths(me)),
        ]
        plays += [("plenty", *pair) for pair in pairs if pair and self.bank >= Counter(pair)]
        return [play for play in plays if not self.played and self.held[me][play[0]] > self.new[me][play[0]]]

    def make(self, move, outcome):
        me, (kind, *details) = self.actor, move
        duty = self.due.pop(0)[1] if self.due else None
        hand = self.hands[me]
        if kind in PRICES and duty in (None, "build"):
            give(hand, self.bank, PRICES[kind])
            self.due[:0] = [(me, duty)] * (duty == "build")
        if kind in CARDS:
            self.played = True
            self.held[me][kind] -= 1
        getattr(self, f"on_{kind}")(me, *details, *([outcome] if outcome else []))
        if duty == "first settlement" and len(self.sites(me)) == 2:
            tiles = [self.island.tiles[at] for at in self.shape.hexes_around[details[0]]]
            give(self.bank, hand, Counter(tile.terrain for tile in tiles if tile.number))
        if kind == "end" and duty is None and len(self.seats) > 4:
            self.due = [((me + step) % len(self.seats), "build") for step in self.seats[1:]]
        elif kind == "end" and not self.due:
            self.mover, self.rolled, self.played = (self.mover + 1) % len(self.seats), False, False
            self.new[self.mover].clear()

    def on_roll(self, me, number):
        self.rolled = True
        if number == 7:
            sizes = {p: self.hands[p].total() for p in [*self.seats[me:], *self.seats[:me]]}
            self.due = [
                (p, "discard") for p, size in sizes.items() if size > self.safe for _ in range(size // 2)
            ]
            self.due.append((me, "robber"))
        for resource in RESOURCES:
            owed = Counter()
            for at, tile in enumerate(self.island.tiles):
                if tile == (resource, number) and at != self.robber:
                    for site in self.owner.keys() & set(self.shape.corners_of[at]):
                        owed[self.owner[site]] += 1 + (site in self.cities)
            if owed.total() > self.bank[resource]:
                self.seen["short for one" if len(owed) == 1 else "short for all"] += 1
                owed = dict.fromkeys(owed, self.bank[resource]) if len(owed) == 1 else {}
            for player, count in owed.items():
                give(self.bank, self.hands[player], Counter({resource: count}))

    def on_road(self, me, path):
        self.roads[path] = me
        if not self.open_paths(me):
            self.due = [each for each in self.due if each[1] != "free road"]
        self.measure()

    def on_settlement(self, me, site):
        self.owner[site], before = me, self.lengths
        self.measure()
        self.seen["road cut"] += self.lengths != before

    def length(self, me):
        mine = {path for path, owner in self.roads.items() if owner == me}
        trails, length = {(end, frozenset([path])) for path in mine for end in path}, 0
        while trails:
            going = [(end, used) for end, used in trails if self.owner.get(end, me) == me]
            trails = {
                (sum(path) - end, used | {path}) for end, used in going for path in mine - used if end in path
            }
            length += 1
        return length

    def measure(self):
        self.lengths = [self.length(p) for p in self.seats]
        leaders = [p for p in self.seats if self.lengths[p] == max(5, *self.lengths)]
        if self.longest not in leaders:
            self.longest = leaders[0] if len(leaders) == 1 else None

    def on_city(self, me, site):
        self.cities.add(site)

    def on_buy(self, me, card):
        give(self.deck, self.held[me], Counter([card]))
        self.new[me][card] += 1

    def on_bank(self, me, given, wanted):
        give(self.hands[me], self.bank, Counter({given: self.rate(me, given)}))
        give(self.bank, self.hands[me], Counter([wanted]))

    def on_discard(self, me, resource):
        give(self.hands[me], self.bank, Counter([resource]))

    def on_robber(self, me, at):
        self.victims, self.robber = self.robberies()[at], at
        self.due = [(me, "steal")] if self.victims else []

    def on_steal(self, me, victim, resource):
        give(self.hands[victim], self.hands[me], Counter([resource]))

    def on_knight(self, me):
        if self.knights[me] >= max([2, *self.knights.values()]):
            self.largest = me
        self.knights[me] += 1
        self.due = [(me, "robber")]

    def on_monopoly(self, me, resource):
        for hand in self.hands[:me] + self.hands[me + 1 :]:
            give(hand, self.hands[me], Counter({resource: hand[resource]}))

    def on_roads(self, me):
        self.due = [(me, "free road")] * 2

    def on_plenty(self, me, *resources):
        give(self.bank, self.hands[me], Counter(resources))

    def on_offer(self, me, partner, given, asked):
        assert (
            self.rolled
            and partner != me
            and given
            and asked
            and not given & asked
            and self.hands[me] >= given
        )
        self.offer, self.due = (given, asked), [(partner, "reply")]

    def on_accept(self, me):
        give(self.hands[self.mover], self.hands[me], self.offer[0])
        give(self.hands[me], self.hands[self.mover], self.offer[1])
        self.seen["trade"] += 1

    def on_decline(self, me):
        pass

    on_end = on_decline


def give(giver, taker, things):
    assert giver >= things
    giver.subtract(things)
    taker.update(things)
