"""A match in numbers, for a learning program: what a player sees, and a fixed number for each move."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.questions import BIDS

_FOR_A_DEED = (kinds.BUILD, kinds.SELL, kinds.MORTGAGE, kinds.LIFT, kinds.CLAIM)
_ABOUT_A_SQUARE = (kinds.FOR_PURCHASE, kinds.FOR_AUCTION, kinds.FOR_BUILDING_AUCTION)


def observe(board: Board, match: Any, me: int) -> NDArray[np.float32]:
    """Nothing of the order of the cards, or of the bids that others have made in an auction."""
    count, size, deeds = int(match["player_count"]), len(board.squares), list(board.deeds())
    position, asked, question = match["position"], match["asked"], int(match["question"])
    seats, unit = (me + np.arange(count)) % count, max(1, board.rules.starting_cash)
    takers, cash, cards = np.full(size, -1), np.zeros(count), np.zeros(count)
    if question == kinds.FOR_TRADE:
        offer = match["offers"][asked["subject"]]
        takers[offer["deeds"][: offer["count"]]] = offer["takers"][: offer["count"]]
        cash, cards = offer["cash"][seats] / unit, offer["jail_cards"][seats]
    parts = [
        position["cash"][seats] / unit,
        position["at"][seats, None] == np.arange(size),
        position["jail_tries"][seats] + 1,
        position["jail_cards"].reshape(-1, len(position["cash"])).sum(axis=0)[seats],
        position["bankrupt"][seats],
        position["misses_turn"][seats],
        seats == position["to_move"],
        position["owners"][deeds, None] == seats,
        position["houses"][deeds] / HOTEL,
        position["mortgaged"][deeds],
        [position["pot"] / unit, match["saved"]["rounds"] / max(1, match["max_rounds"])],
        np.arange(kinds.FOR_BUILDING_AUCTION + 1) == question,
        (np.array(deeds) == asked["subject"]) & (question in _ABOUT_A_SQUARE),
        [asked["amount"] / unit * (question == kinds.FOR_CASH)],
        takers[deeds, None] == seats,
        cash,
        cards,
    ]
    return np.concatenate([np.ravel(each) for each in parts], dtype=np.float32, casting="unsafe")


def slots(board: Board, match: Any, menu: Sequence[Sequence[int]]) -> tuple[list[int], int]:
    """Each kind of move has a run of numbers: by square, by count or by its place among the bids.

    An offer goes by the first deed that it asks for, and by whether it is a swap.
    """
    size = len(board.squares)
    widths = dict.fromkeys(range(kinds.BUILD, kinds.WANT + 1), 1) | dict.fromkeys(_FOR_A_DEED, size)
    widths |= {kinds.OFFER: 2 * size, kinds.BID: len(BIDS), kinds.WANT: (HOTEL - 1) * size}
    widths[kinds.MOVE] = max(size, sum(board.dice) + 1) * board.rules.speed_die
    widths[kinds.WANT] = min(widths[kinds.WANT], max(board.rules.houses, board.rules.hotels)) + 1
    firsts = dict(zip(widths, np.cumsum([0, *widths.values()]).tolist(), strict=False))

    def within(place: int, kind: int, subject: int) -> int:
        if kind == kinds.OFFER:
            offer = match["offers"][subject]
            return int(2 * offer["deeds"][0] + (offer["takers"][offer["count"] - 1] != offer["takers"][0]))
        return place if kind == kinds.BID else subject * (kind in (*_FOR_A_DEED, kinds.MOVE, kinds.WANT))

    numbers = [
        firsts[kind] + within(place, kind, subject) for place, (kind, _, subject, _) in enumerate(menu)
    ]
    return numbers, sum(widths.values())
