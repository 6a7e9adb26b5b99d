"""Boards whose cards would make a turn go on for ever.

In a finite chain, every turn ends with chance 1 exactly when each of its moments can lead to an end.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from boardmath.core.config import Problem
from boardmath.core.dice import doubles_totals, ways_by_total
from boardmath.monopoly.board.config import Board, Card, CardSquare, Move, MoveTo, PayOrDraw

T = TypeVar("T")


class _Moment(NamedTuple):
    """A token that is about to roll or, with a deck, to draw."""

    position: int
    deck: str | None = None
    after_double: bool = False


def endless_draws(board: Board, broken: set[Card]) -> Iterator[Problem]:
    """The decks from which a token draws for ever. A `broken` card is taken to end the draw."""
    cards = {deck: [card for card in cards if card.copies] for deck, cards in board.decks.items()}
    reach = {deck: _decks_reached(deck, cards) for deck in cards}
    restless = {d for d in cards if cards[d] and all(_goes_on(c) and c not in broken for c in cards[d])}
    from_go = {card: board.destination(card, 0) or 0 for card in {c for d in restless for c in cards[d]}}
    met = {d: {card for other in reach[d] for card in cards[other]} for d in cards if reach[d] <= restless}
    targets = {deck: {from_go[card] for card in met[deck] if isinstance(card, MoveTo)} for deck in met}
    steps = {deck: {from_go[card] for card in met[deck] if isinstance(card, Move)} for deck in met}
    decks = {p: s.deck for p, s in enumerate(board.squares) if isinstance(s, CardSquare) and s.deck in cards}

    def leads(deck: str, position: int) -> set[int]:
        return targets[deck] | {(position + each) % len(board.squares) for each in steps[deck]}

    stuck = _stuck(decks.keys(), lambda p: leads(decks[p], p) if decks.get(p) in met else [None])
    for deck in met:
        trapped = (p for p, own in decks.items() if deck in reach[own] and leads(deck, p) <= stuck)
        if (position := next(trapped, None)) is not None:
            where = _square(board, position)
            message = f"the cards of '{deck}' loop for ever from {where}: every one leads to another draw"
            yield Problem(("decks", deck), message)


def endless_turns(board: Board) -> Iterator[Problem]:
    """Through `roll_again` cards, on a board whose cards have no other errors."""
    if not board.has_card("roll_again") or (board.doubles_limit and len(board.dice) > 1):
        return  # enough doubles end any turn
    if stuck := _stuck(map(_Moment, range(len(board.squares))), lambda moment: _after(board, moment)):
        where = _square(board, min(moment.position for moment in stuck))
        cards = ((deck, i, card) for deck, cards in board.decks.items() for i, card in enumerate(cards))
        place = next(("decks", deck, i) for deck, i, c in cards if c.action == "roll_again" and c.copies)
        advice = "add a card or a square that lets a token rest"
        yield Problem(place, f"a turn from {where} never ends: every roll leads to another; {advice}")


def _stuck(starts: Iterable[T], after: Callable[[T], Iterable[T | None]]) -> set[T]:
    """The starts from which no path leads to an end, which is None."""
    stuck = set(starts)
    comes_from: dict[T | None, list[T]] = defaultdict(list)
    waiting, seen = list(stuck), set(stuck)
    while waiting:
        moment = waiting.pop()
        for following in set(after(moment)):
            comes_from[following].append(moment)
            if following is not None and following not in seen:
                seen.add(following)
                waiting.append(following)
    ending = comes_from.pop(None, [])
    for moment in ending:
        ending += comes_from.pop(moment, [])
    return stuck.difference(ending)


def _square(board: Board, position: int) -> str:
    return f"{board.squares[position].name} (position {position})"


def _goes_on(card: Card) -> bool:
    """Whether the card could lead to another draw."""
    return _draws(card) is not None or isinstance(card, MoveTo | Move)


def _draws(card: Card) -> str | None:
    return card.deck if isinstance(card, PayOrDraw) and card.choice == "draw" else None


def _decks_reached(deck: str, cards: dict[str, list[Card]]) -> set[str]:
    """The deck, and those that its cards can make a player draw from on the same square."""
    reached = [deck]
    for each in reached:
        reached += (cards.keys() & map(_draws, cards[each])).difference(reached)
    return set(reached)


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
    if deck := _draws(card):
        return moment._replace(deck=deck)
    if (target := board.destination(card, moment.position)) is not None:
        return _arrival(board, target, moment.after_double)
    return _Moment(moment.position) if moment.after_double or card.action == "roll_again" else None


def _arrival(board: Board, position: int, after_double: bool) -> _Moment | None:
    square = board.squares[position]
    if isinstance(square, CardSquare):
        return _Moment(position, square.deck, after_double)
    return _Moment(position) if after_double and square.kind != "go_to_jail" else None
