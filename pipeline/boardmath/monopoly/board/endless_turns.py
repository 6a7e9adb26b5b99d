"""Boards on which `roll_again` cards would make a turn go on for ever."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from boardmath.core.config import Problem
from boardmath.core.dice import doubles_totals, ways_by_total
from boardmath.monopoly.board.config import Board, Card, CardSquare, PayOrDraw


class _Moment(NamedTuple):
    """A token that is about to roll or, with a deck, to draw."""

    position: int
    deck: str | None = None
    after_double: bool = False


def endless_turns(board: Board) -> Iterator[Problem]:
    """For a board whose cards have no other errors.

    In a finite chain, every turn ends with chance 1 exactly when each of its moments can lead to an end.
    """
    if not board.has_card("roll_again") or (board.doubles_limit and len(board.dice) > 1):
        return  # enough doubles end any turn
    starts = [_Moment(position) for position in range(len(board.squares))]
    comes_from: dict[_Moment | None, list[_Moment]] = defaultdict(list)
    waiting, seen = list(starts), {None, *starts}
    while waiting:
        moment = waiting.pop()
        for following in set(_after(board, moment)):
            comes_from[following].append(moment)
            if following and following not in seen:
                seen.add(following)
                waiting.append(following)
    ending = comes_from.pop(None, [])
    for moment in ending:
        ending += comes_from.pop(moment, [])
    if stuck := set(starts).difference(ending):
        position = min(moment.position for moment in stuck)
        cards = ((deck, i, card) for deck, cards in board.decks.items() for i, card in enumerate(cards))
        deck, index = next(
            (deck, i) for deck, i, card in cards if card.action == "roll_again" and card.copies
        )
        message = (
            f"a turn from {board.squares[position].name} (position {position}) never ends: every roll leads "
            "to another; add a card or a square that lets a token rest"
        )
        yield Problem(("decks", deck, index), message)


def _after(board: Board, moment: _Moment) -> Iterator[_Moment | None]:
    """What can come next. None is the end of the turn."""
    position, deck, after_double = moment
    if deck is None:
        doubles = doubles_totals(board.dice)
        for total, ways in enumerate(ways_by_total(board.dice)):
            square = (position + total) % len(board.squares)
            if total in doubles:
                yield _arrival(board, square, True)
            if ways > (total in doubles):
                yield _arrival(board, square, False)
    elif cards := [card for card in board.decks.get(deck, ()) if card.copies]:
        yield from (_obeyed(board, card, moment) for card in cards)
    else:
        yield _Moment(position) if after_double else None


def _obeyed(board: Board, card: Card, moment: _Moment) -> _Moment | None:
    if card.action in ("go_to_jail", "miss_turn"):
        return None
    if isinstance(card, PayOrDraw) and card.choice == "draw":
        return moment._replace(deck=card.deck)
    if (target := board.destination(card, moment.position)) is not None:
        return _arrival(board, target, moment.after_double)
    return _Moment(moment.position) if moment.after_double or card.action == "roll_again" else None


def _arrival(board: Board, position: int, after_double: bool) -> _Moment | None:
    square = board.squares[position]
    if isinstance(square, CardSquare):
        return _Moment(position, square.deck, after_double)
    return _Moment(position) if after_double and square.kind != "go_to_jail" else None
