"""Where a token comes to rest once the square that it was rolled onto has been resolved.

Cards are drawn uniformly, with replacement. A card that leads to another card square draws again, so the
card squares form a small absorbing chain, which is solved exactly even where it has loops.
"""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from typing import cast

import numpy as np

from boardmath.core.markov import Floats
from boardmath.core.reduction import absorb
from boardmath.monopoly.board.config import Board, Card

_Draws = list[tuple[Card | None, float]]
_OF_TURNS = ("roll_again", "miss_turn")
_TELLING = frozenset({"advance", "go_back", "advance_to_nearest", "move", "go_to_jail", *_OF_TURNS})


@dataclass(frozen=True)
class Resolution:
    """Each matrix has a row for the square rolled onto and a column for the square where the token rests."""

    rests: Floats
    """The chance of resting there. A last column is for being sent to jail."""
    usual_rents: Floats
    """The expected multiple of the usual rent that falls due there."""
    fresh_rolls: Floats
    """The expected multiple of a fresh roll that falls due there, at a card's own rate."""
    quiet: Floats
    """The part of `rests` in which no card gives a roll or takes a turn away."""
    stops: list[int]
    """The squares where one might: the card squares, on a board that has such cards."""
    again: Floats
    """The part in which a card says to roll again. Its columns are the `stops`."""
    missed: Floats
    """The part in which a card says to miss a turn, likewise."""


def resolve(board: Board) -> Resolution:
    size = len(board.squares)
    by_kind: dict[str, list[int]] = defaultdict(list)
    for position, square in enumerate(board.squares):
        by_kind[square.kind].append(position)

    decks = _decks(board)
    changes_turns = any(card.action in _OF_TURNS for deck in decks.values() for card, _ in deck if card)
    stops = by_kind["card"] if changes_turns else []

    # Side by side: quiet rests (with jail), rolling again, missing a turn, usual rents, fresh rolls.
    ways = size + 1 + 2 * len(stops)
    outcomes = np.zeros((size, ways + 2 * size))
    flat = outcomes.reshape(-1)
    flat[:: ways + 2 * size + 1] = flat[ways :: ways + 2 * size + 1] = 1
    for position in by_kind["go_to_jail"]:
        outcomes[position] = 0
        outcomes[position, size] = 1
    if by_kind["card"]:
        outcomes[by_kind["card"]] = absorb(_first_draws(board, by_kind, decks, ways), ways)
    rests = quiet = outcomes[:, : size + 1]
    again, missed = outcomes[:, size + 1 : ways - len(stops)], outcomes[:, ways - len(stops) : ways]
    if stops:
        rests = quiet.copy()
        rests[:, stops] += again + missed
    return Resolution(rests, outcomes[:, ways:-size], outcomes[:, -size:], quiet, stops, again, missed)


def _first_draws(board: Board, by_kind: dict[str, list[int]], decks: dict[str, _Draws], ways: int) -> Floats:
    """For each card square: the chances that one draw leads to another card square, then its outcomes."""
    size, count = len(board.squares), len(by_kind["card"])
    in_jail, usual, fresh = count + size, count + ways, count + ways + size
    # The column that takes a token which is moved to each of the squares where it can't rest.
    onward = {position: index for index, position in enumerate(by_kind["card"])}
    onward |= dict.fromkeys(by_kind["go_to_jail"], in_jail)
    named = {square.name: position for position, square in reversed(list(enumerate(board.squares)))}

    rows = np.zeros((count, count + ways + 2 * size))
    for row, position in zip(rows, by_kind["card"], strict=True):
        # A memoryview sets one cell several times as fast as its array does.
        square, cells = board.squares[position], cast(list[float], row.data)
        assert square.kind == "card"
        for card, chance in decks[square.deck]:
            if card is None:
                cells[count + position] += chance
            elif card.action == "go_to_jail":
                cells[in_jail] += chance
            elif card.action in _OF_TURNS:
                cells[in_jail + 1 + count * _OF_TURNS.index(card.action) + onward[position]] += chance
            elif card.action == "advance_to_nearest":
                candidates = by_kind[card.kind]
                target = candidates[bisect_right(candidates, position) % len(candidates)]
                cells[count + target] += chance
                if card.kind == "utility" and card.dice_multiplier is not None:
                    cells[fresh + target] += chance * card.dice_multiplier * card.rent_multiplier
                else:
                    cells[usual + target] += chance * card.rent_multiplier
            else:
                target = _target(board, card, position, named)
                if target in onward:
                    cells[onward[target]] += chance
                else:
                    cells[count + target] += chance
                    cells[usual + target] += chance
    return rows


def _target(board: Board, card: Card, position: int, named: dict[str, int]) -> int:
    if (card.action == "advance" or card.action == "go_back") and card.to in named:
        return named[card.to]
    target = board.destination(card, position)
    assert target is not None
    return target


def _decks(board: Board) -> dict[str, _Draws]:
    """Each deck's cards that move a token or change its turns, with their chances. None is all the rest."""
    decks: dict[str, _Draws] = {}
    redraws: dict[tuple[str, str], float] = defaultdict(float)
    for name, cards in board.decks.items():
        total, still = sum([card.copies for card in cards]), 0
        draws = decks[name] = []
        for card in cards:
            if card.action in _TELLING and card.copies:
                draws.append((card, card.copies / total))
            elif card.action == "pay_or_draw" and card.choice == "draw" and card.copies:
                redraws[name, card.deck] += card.copies / total
            else:
                still += card.copies
        draws.append((None, still / total if total else 1.0))
    return _with_redraws(decks, redraws) if redraws else decks


def _with_redraws(decks: dict[str, _Draws], redraws: dict[tuple[str, str], float]) -> dict[str, _Draws]:
    """Mixes in the cards of the decks that a player chooses to draw from instead of paying."""
    names = list(decks)
    between = np.array([[redraws.get((name, other), 0.0) for other in names] for name in names])
    final = np.diag([sum(chance for _, chance in decks[name]) for name in names])
    visits = absorb(np.hstack([between, final, np.eye(len(names))]), len(names))[:, len(names) :]
    mixed = {}
    for name, row in zip(names, visits.tolist(), strict=True):
        chances: dict[Card | None, float] = defaultdict(float)
        for other, draws in zip(names, row, strict=True):
            for card, chance in decks[other] if draws else ():
                chances[card] += draws * chance
        mixed[name] = list(chances.items())
    return mixed
