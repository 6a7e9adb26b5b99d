"""A move as one integer: its kind, a place, player or resource, and then anything more that it needs."""

from boardmath.catan.engine.cards import ONE_OF_EACH, beyond
from boardmath.core.compiled import inlined

# The first three have an outcome, which is their `more`: the number, the card drawn and the card stolen.
ROLL, BUY_CARD, STEAL = range(3)
END_TURN, ROAD, SETTLEMENT, CITY, BANK_TRADE, DISCARD, MOVE_ROBBER = range(3, 10)
PLAY_KNIGHT, PLAY_MONOPOLY, PLAY_ROAD_BUILDING, PLAY_YEAR_OF_PLENTY = range(10, 14)
OFFER, ACCEPT, DECLINE = range(14, 17)
NO_MOVE = -1

_EVEN = 32 * ONE_OF_EACH


@inlined
def move_of(kind: int, what: int, more: int) -> int:
    return kind | what << 8 | more << 16


@inlined
def kind_of(move: int) -> int:
    return move & 0xFF


@inlined
def what_of(move: int) -> int:
    return move >> 8 & 0xFF


@inlined
def more_of(move: int) -> int:
    return move >> 16


@inlined
def offer_of(partner: int, given: int, asked: int) -> int:
    return move_of(OFFER, partner, _EVEN + asked - given)


@inlined
def given_in(offer: int) -> int:
    return beyond(_EVEN, more_of(offer))


@inlined
def asked_in(offer: int) -> int:
    return beyond(more_of(offer), _EVEN)
