"""A match in numbers, for a learning program: what a player sees, and a fixed number for each move."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.shape import Shape
from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import KINDS, nth, size, unpacked
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, what_of
from boardmath.catan.engine.setups import Record
from boardmath.catan.engine.state import OVER, REPLYING
from boardmath.catan.steward.match import NO_VICTIM, first_move, player_of, victim_of


def _bits(words: Record, count: int) -> NDArray[np.uint8]:
    return np.unpackbits(np.ascontiguousarray(words).view(np.uint8), axis=1, bitorder="little")[:, :count]


def observe(shape: Shape, match: Record, me: int) -> NDArray[np.float32]:
    """Of a rival's cards, only how many there are."""
    island, state, sites = match["island"], match["now"], len(shape.intersections)
    seats, hexes = (me + np.arange(island["seats"])) % island["seats"], island["hexes"][: len(shape.cells)]
    players, own = state["players"][seats], state["players"][me]
    offer = int(state["offer"]) if state["phase"] == REPLYING else moves.offer_of(0, 0, 0)
    parts = [
        (hexes["resource"][:, None] == np.arange(KINDS)) * hexes["pips"][:, None] / 5,
        np.arange(len(hexes)) == state["robber"],
        island["sites"]["harbor"][:sites, None] == np.arange(KINDS + 1),
        _bits(players["built"], sites) + _bits(players["cities"], sites),
        _bits(players["roads"], len(shape.paths)),
        [[size(each) for each in players[cards].tolist()] for cards in ("hand", "cards")],
        [players[key] for key in ("points", "knights", "road_length", "to_discard")],
        [seats == state[key] for key in ("mover", "actor", "longest_road", "largest_army")],
        [unpacked(cards) for cards in (own["hand"], own["cards"], own["fresh"], own["rates"])],
        [unpacked(given_in(offer)), unpacked(asked_in(offer))],
        np.arange(OVER + 1) == state["phase"],
        [size(int(state["deck"])), state["offers"], state["has_played_card"], state["free_roads"]],
    ]
    return np.concatenate([np.ravel(each) for each in parts], dtype=np.float32, casting="unsafe")


def slots(shape: Shape, seats: int, menu: Sequence[int]) -> tuple[list[int], int]:
    """Each kind of move has a run of numbers. Other players are counted from the one who moves."""
    widths = dict.fromkeys(range(moves.DECLINE + 1), 1) | {moves.STEAL: 0, moves.ROAD: len(shape.paths)}
    widths |= dict.fromkeys((moves.SETTLEMENT, moves.CITY), len(shape.intersections))
    widths |= dict.fromkeys((moves.DISCARD, moves.PLAY_MONOPOLY), KINDS)
    widths |= dict.fromkeys((moves.BANK_TRADE, moves.PLAY_YEAR_OF_PLENTY), KINDS**2)
    widths |= {moves.MOVE_ROBBER: len(shape.cells) * seats, moves.OFFER: (seats - 1) * KINDS**2}
    firsts = list(accumulate(widths.values(), initial=0))

    def within(entry: int) -> int:
        move, me = first_move(entry), player_of(entry)
        kind, what, more = kind_of(move), what_of(move), more_of(move)
        if kind == moves.MOVE_ROBBER:
            return what * seats + (victim_of(entry) != NO_VICTIM) * ((victim_of(entry) - me) % seats)
        if kind == moves.OFFER:
            return (((what - me) % seats - 1) * KINDS + nth(given_in(move), 0)) * KINDS + nth(
                asked_in(move), 0
            )
        if kind == moves.PLAY_YEAR_OF_PLENTY:
            return nth(more, 0) * KINDS + nth(more, size(more) - 1)
        return what * KINDS + more if kind == moves.BANK_TRADE else what

    return [firsts[kind_of(entry)] + within(entry) for entry in menu], firsts[-1]
