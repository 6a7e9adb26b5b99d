"""Some cards as one integer, with a byte for each kind. Hands add and subtract as numbers do."""

from collections.abc import Iterable

from boardmath.catan.board.components import COSTS
from boardmath.core.compiled import inlined, jitable

KINDS = 5
"""Of resource, and of development card."""
LUMBER, BRICK, WOOL, GRAIN, ORE = range(KINDS)
KNIGHT, VICTORY_POINT, MONOPOLY, ROAD_BUILDING, YEAR_OF_PLENTY = range(KINDS)

ONE_OF_EACH = 0x0101010101
_TOPS = 0x80 * ONE_OF_EACH


def packed(counts: Iterable[int]) -> int:
    return int.from_bytes(bytes(counts), "little")


def unpacked(cards: int) -> tuple[int, ...]:
    return tuple(int(cards).to_bytes(KINDS, "little"))


ROAD_COST, SETTLEMENT_COST, CITY_COST, CARD_COST = PRICES = tuple(map(packed, COSTS.values()))


@inlined
def one(kind: int) -> int:
    return 1 << (8 * kind)


@inlined
def count(cards: int, kind: int) -> int:
    return (cards >> (8 * kind)) & 0xFF


@inlined
def size(cards: int) -> int:
    return ((cards * ONE_OF_EACH) >> 32) & 0xFF


@inlined
def enough(cards: int, wanted: int) -> int:
    """One of each kind of which there are as many as are wanted."""
    return (((cards | _TOPS) - wanted) & _TOPS) >> 7


@inlined
def holds(cards: int, wanted: int) -> bool:
    return enough(cards, wanted) == ONE_OF_EACH


@inlined
def beyond(cards: int, others: int) -> int:
    """The cards that are left when the others are taken out, as far as they can be."""
    return ((cards | _TOPS) - others) & (enough(cards, others) * 0x7F)


@inlined
def common(cards: int, others: int) -> int:
    return cards - beyond(cards, others)


@jitable
def nth(cards: int, place: int) -> int:
    """The kind of the card at this place, from 0, when they are laid out by kind."""
    running = cards * ONE_OF_EACH & 0xFFFFFFFFFF
    return KINDS - size(enough(running, (place + 1) * ONE_OF_EACH))


@jitable
def commonest(cards: int) -> int:
    most = 0
    for kind in range(1, KINDS):
        if count(cards, kind) > count(cards, most):
            most = kind
    return most


@jitable
def lacking(hand: int, cost: int, rates: int) -> int:
    """The cards that a hand lacks after trading all that it can spare to the bank."""
    spare, short = beyond(hand, cost), size(beyond(cost, hand))
    while True:  # the first round of trades is quicker made than tested for
        traded = enough(spare, rates)
        short, spare = short - size(traded), spare - (rates & traded * 0xFF)
        if (short <= 0) | (enough(spare, rates) == 0):
            return max(0, short)
