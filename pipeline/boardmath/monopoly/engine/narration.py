"""One game's events, told in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from boardmath.core.words import counted, listed, money
from boardmath.monopoly.board.config import Board, Card, buildings_in_words
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.board_record import cards_of
from boardmath.monopoly.engine.record import BANK, MAX_EVENTS, POT
from boardmath.monopoly.engine.rules.speed_die import BUS, MR_MONOPOLY
from boardmath.monopoly.engine.state import GameState, jail_cards_in_words, solvent
from boardmath.monopoly.exact.layouts import standing

SENTENCES = {
    events.SALARY: "{other} collects a salary of {money}",
    events.RENT: "{who} pays {other} {money} in rent",
    events.TAX: "{who} pays {other} {money} in tax",
    events.FINE: "{who} pays {other} a fine of {money}",
    events.CARD_MONEY: "{who} pays {other} {money}",
    events.JACKPOT: "{other} collects the jackpot of {money}",
    events.PRICE: "{who} pays {other} {money}",
    events.INTEREST: "{who} pays {other} {money} in interest on mortgages",
    events.ESTATE: "{who} hands {other} their last {money}",
    events.BUILD: "{who} builds on {square} for {money}: it has {buildings}",
    events.SELL: "{who} sells buildings on {square} for {money}: it has {buildings}",
    events.MORTGAGE: "{who} mortgages {square} for {money}",
    events.LIFT: "{who} lifts the mortgage on {square} for {money}",
    events.MOVE: "{who} moves to {square}",
    events.DEED: "{square} goes to {who}",
    events.JAILED: "{who} goes to jail",
    events.MISSED_TURN: "{who} misses this turn",
    events.FREED: "{who} leaves jail",
    events.JAIL_CARD_USED: "{who} uses a Get Out of Jail Free card",
    events.BANKRUPT: "{who} can't pay {other}, and is bankrupt",
    events.CHOSE_TO_BUY: "{who} declines to buy it",
    events.CHOSE_TO_LEAVE: "{who} stays in jail, and tries for doubles",
    events.CHOSE_SQUARE: "{who} chooses {square}",
    events.WANTS_BUILDING: "{who} bids up to {money} for one of the last buildings, for {square}",
    events.BID: "{who} bids up to {money} for {square}",
    events.TRADE: "{who} proposes a trade, and it is accepted",
}
_CARDS = {
    "advance": "advance to {square}",
    "go_back": "go back to {square}",
    "advance_to_nearest": "advance to the nearest {kind}",
    "move": "move {way}",
    "go_to_jail": "go to jail",
    "jail_free": "Get Out of Jail Free",
    "miss_turn": "miss a turn",
    "roll_again": "roll again",
    "collect": "collect {money}",
    "pay": "pay {money}",
    "pay_each_player": "pay each player {money}",
    "collect_from_each_player": "collect {money} from each player",
    "repairs": "repairs, at {house} a house and {hotel} a hotel",
    "pay_or_draw": "pay {money} or draw from {deck}",
}
_FACES = {MR_MONOPOLY: "Mr. Monopoly", BUS: "the bus"}
_CASH_SIGNS = {events.BUILD: -1, events.SELL: 1, events.MORTGAGE: 1, events.LIFT: -1, events.TRADE_CASH: 1}


class _Narrator:
    """Follows cash and buildings, which the events give only as changes."""

    def __init__(self, board: Board, names: Sequence[str], start: GameState) -> None:
        self.board, self.decks = board, cards_of(board)
        self.names = dict(enumerate(names)) | {BANK: "the bank", POT: "the Free Parking pot"}
        self.cash = Counter({me: player.cash for me, player in enumerate(start.players)})
        self.buildings, self.owners = list(start.buildings), list(start.owners)
        self.still_in = solvent(start)

    def money(self, amount: int) -> str:
        return money(amount, self.board.currency)

    def follow(self, kind: int, player: int, subject: int, amount: int) -> None:
        if kind <= events.ESTATE:
            self.cash[player] -= amount
            self.cash[subject] += amount
        self.cash[player] += _CASH_SIGNS.get(kind, 0) * amount
        if kind == events.BUILD:
            self.buildings[subject] += 1
        elif kind == events.SELLS_DOWN_TO:
            self.buildings[subject] = amount
        elif kind == events.DEED:
            self.owners[subject] = player
        elif kind == events.BANKRUPT:
            self.still_in.remove(player)

    def standings(self) -> Iterator[str]:
        for me in self.still_in:
            deeds = [count for count, owner in zip(self.buildings, self.owners, strict=True) if owner == me]
            counts = zip((len(deeds), *standing(deeds)), ("deed", "house", "hotel"), strict=True)
            held = listed([self.money(self.cash[me]), *(counted(n, noun) for n, noun in counts if n)])
            yield f"  {self.names[me]} has {held}"

    def sentence(self, kind: int, player: int, subject: int, amount: int) -> str | None:
        who = self.names[player]
        if kind == events.THROW:
            return f"{who} throws {subject}{', a double' if amount else ''}"
        if kind == events.SPEED_DIE:
            return f"the speed die shows {_FACES.get(subject, subject)}"
        if kind == events.CARD:
            deck = list(self.board.decks)[subject]
            return f"{who} draws from {deck}: {card_in_words(self.board, self.decks[subject][amount])}"
        if kind == events.TRADE_CASH:
            return f"{who} {'receives' if amount > 0 else 'pays'} {self.money(abs(amount))}"
        if kind == events.TRADE_JAIL_CARDS:
            return f"{who} {'receives' if amount > 0 else 'gives'} {jail_cards_in_words(abs(amount))}"
        if kind == events.CHOSE_PERCENT:
            return f"{who} chooses the {'percentage' if amount else 'flat tax'}"
        if kind not in SENTENCES or (kind in (events.CHOSE_TO_BUY, events.CHOSE_TO_LEAVE) and amount):
            return None
        at = subject if subject < len(self.buildings) else 0
        return SENTENCES[kind].format(
            who=who, other=self.names.get(subject), money=self.money(amount),
            square=self.board.squares[at].name, buildings=buildings_in_words(self.buildings[at]),
        )  # fmt: skip


def card_in_words(board: Board, card: Card) -> str:
    square = board.squares[board.destination(card, 0) or 0].name
    amount, house, hotel = (
        money(getattr(card, key, 0), board.currency) for key in ("amount", "per_house", "per_hotel")
    )
    steps = getattr(card, "steps", 0)
    way = f"{'back' if steps < 0 else 'on'} {counted(abs(steps), 'square')}"
    return _CARDS[card.action].format(
        **vars(card), square=square, money=amount, house=house, hotel=hotel, way=way
    )


def narrate(board: Board, names: Sequence[str], start: GameState, log: Any, outcome: Any) -> Iterator[str]:
    narrator, round_number = _Narrator(board, names, start), 0
    if len(log) and log[0]["kind"] != events.TURN:
        yield "Before the first turn"
    for kind, player, subject, amount in log.tolist():
        narrator.follow(kind, player, subject, amount)
        if kind == events.TURN and subject != round_number:
            round_number = subject
            yield f"At the start of round {subject}"
            yield from narrator.standings()
        if kind == events.TURN:
            yield f"Round {subject}, {names[player]} ({narrator.money(narrator.cash[player])})"
        elif sentence := narrator.sentence(kind, player, subject, amount):
            yield f"  {sentence}"
    if len(log) == MAX_EVENTS:
        yield f"The log holds {MAX_EVENTS:,} events, and stops here."
    winner, rounds = names[outcome["winner"]], outcome["rounds"]
    if outcome["finished"]:
        yield f"{winner} wins in round {rounds}."
    else:
        yield f"The game stops at the limit of {rounds} rounds. {winner} has the highest net worth."
