"""The log of a game. An event has a kind, a player, a subject and an amount."""

from boardmath.core.compiled import inlined, outlined
from boardmath.monopoly.engine.record import MAX_EVENTS, Game

# Payments. The player pays the amount to the subject.
SALARY, RENT, TAX, FINE, CARD_MONEY, JACKPOT, PRICE, INTEREST, ESTATE = range(9)
# The subject is a position, and the amount is paid to or by the bank.
BUILD, SELL, MORTGAGE, LIFT = range(10, 14)
SELLS_DOWN_TO = 14  # comes before each SELL; amount: the houses that will be left
# The subject is a position.
MOVE, DEED = range(20, 22)
TURN = 22  # subject: the round
THROW = 23  # subject: the total; amount: 1 for doubles
SPEED_DIE = 24  # subject: the face
CARD = 25  # subject: the deck; amount: the card's place in the deck as the config lists it, copies included
JAILED, FREED = range(26, 28)
JAIL_CARD_USED = 28  # subject: the deck
BANKRUPT = 29  # subject: the creditor
MISSED_TURN = 15
# Choices. The subject is a position, where there is one.
CHOSE_TO_BUY, CHOSE_TO_LEAVE = range(30, 32)  # amount: 1 for yes
CHOSE_SQUARE, WANTS_BUILDING, BID = range(32, 35)
CHOSE_PERCENT = 35  # amount: 1 for the percentage, 0 for the flat tax
WANTS_SO_MANY = 36  # when several players would build at once; subject: 1 for hotels; amount: how many
# A trade that everyone accepted: the proposer, then each deed's taker, then each change in cash or cards.
TRADE, TRADE_DEED, TRADE_CASH, TRADE_JAIL_CARDS = range(40, 44)


@inlined
def note(game: Game, kind: int, player: int, subject: int, amount: int) -> None:
    if game.logging:
        _append(game, kind, player, subject, amount)


@outlined
def _append(game: Game, kind: int, player: int, subject: int, amount: int) -> None:
    if kind <= ESTATE and amount == 0:
        return
    if game.event_count < MAX_EVENTS:
        event = game.events[game.event_count]
        event.kind, event.player, event.subject, event.amount = kind, player, subject, amount
    game.event_count += 1
