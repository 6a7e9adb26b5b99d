"""The mistakes that a Monopoly board can have."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from boardmath.core.config import Place, Problem
from boardmath.core.words import quoted, suggestion
from boardmath.monopoly.board.config import HOTEL, Board, Card, MoveTo, Street, Utility, buildings_in_words
from boardmath.monopoly.board.endless_turns import endless_draws, endless_turns

_MOST_BAD_CARDS = 40  # each costs a search for the nearest name
_LEVELS = [buildings_in_words(count) for count in range(HOTEL + 1)]


def board_problems(board: Board) -> Iterator[Problem]:
    yield from _square_problems(board)
    yield from _rent_problems(board)
    yield from _group_problems(board)
    yield from _card_problems(board)
    yield from _goal_problems(board)
    if len(board.dice) > 1 and max(board.dice) == 1 and not board.doubles_limit:
        yield Problem(("dice",), "every throw is doubles and none leads to jail, so turns may never end")


def set_aside(board: dict[str, Any], place: Place) -> None:
    """A bad square keeps its name, and a bad card its place. No check rests on the other keys' values."""
    match place:
        case ("squares", int(position), *_):
            board["squares"][position] = {"name": board["squares"][position]["name"], "kind": "nothing"}
        case ("decks", str(deck), int(index), *_):
            board["decks"][deck][index] = {"action": "jail_free"}
        case (str(key), *_) if key != "decks":
            board.pop(key, None)


def _goal_problems(board: Board) -> Iterator[Problem]:
    goals = board.balance
    if goals.rounds and goals.minutes:
        yield Problem(("balance", "minutes"), "give the length in rounds or in minutes, not both")
    names = [*board.groups(), *(deed.name for deed in board.deeds().values())] if goals.locked else []
    known = {name.casefold() for name in names}
    for index, name in islice(((i, n) for i, n in enumerate(goals.locked) if n.casefold() not in known), 20):
        message = f"there is no group or deed {quoted(name)}{suggestion(name, names)}"
        yield Problem(("balance", "locked", index), message)


def _card_problems(board: Board) -> Iterator[Problem]:
    mistakes: dict[Card, tuple[str, str] | None] = {}
    broken: set[Card] = set()
    for deck, cards in board.decks.items():
        for index, card in enumerate(cards):
            if card not in mistakes:
                mistakes[card] = _card_mistake(board, card)
            if mistake := mistakes[card]:
                broken.add(card)
                yield Problem(("decks", deck, index, mistake[0]), mistake[1])
            if len(broken) == _MOST_BAD_CARDS:
                message = f"{len(broken)} cards are wrong, so the rest are unchecked"
                yield Problem(("decks", deck, index), message)
                return
    yield from [*endless_draws(board, broken)] or (() if broken else endless_turns(board))


def _square_problems(board: Board) -> Iterator[Problem]:
    jail, deeds = board.jail, board.deeds()
    first_named: dict[str, int] = {}
    for position, square in enumerate(board.squares):
        place: Place = ("squares", position)
        if square.kind == "card" and square.deck not in board.decks:
            yield Problem((*place, "deck"), _no_deck(board, square.deck))
        elif square.kind == "jail" and position != jail:
            yield Problem(place, f"a board can have one jail, and position {jail} is already one")
        elif square.kind == "go_to_jail" and jail is None:
            yield Problem(place, "this square sends players to jail, but the board has no jail")
        elif square.kind == "go" and position > 0:
            message = "Go is not the first square, but tokens start, and are paid, at position 0"
            yield Problem(place, message, "warning")
        elif position in deeds and first_named.setdefault(square.name.casefold(), position) != position:
            other = first_named[square.name.casefold()]
            message = f"duplicate deed name '{square.name}': the deed at position {other} has it too"
            yield Problem((*place, "name"), message)


def _rent_problems(board: Board) -> Iterator[Problem]:
    on_board = Counter(square.kind for square in board.squares)
    for position, deed in board.deeds().items():
        key = "dice_multipliers" if isinstance(deed, Utility) else "rents"
        rents = deed.dice_multipliers if isinstance(deed, Utility) else deed.rents
        place, count = ("squares", position, key), on_board[deed.kind]
        if not isinstance(deed, Street) and len(rents) < count:
            kinds = "utilities" if isinstance(deed, Utility) else "railroads"
            needed = f"so {count} values are needed, one for each number owned"
            yield Problem(place, f"the board has {count} {kinds}, {needed}; there are only {len(rents)}")
        labels = _LEVELS if isinstance(deed, Street) else [f"{n} owned" for n in range(1, count + 1)]
        steps = pairwise(zip(rents, labels, strict=False))
        for level, ((before, fewer), (after, more)) in enumerate(steps, 1):
            if after < before:
                message = f"the rent of {deed.name} falls from {before} with {fewer} to {after} with {more}"
                yield Problem((*place, level), message, "warning")
                break


def _group_problems(board: Board) -> Iterator[Problem]:
    groups = board.groups()
    larger = [group for group, streets in groups.items() if len(streets) > 1][:20]
    first_spelling: dict[str, str] = {}
    for group, streets in groups.items():
        place = ("squares", streets[0], "group")
        if "+" in group:
            yield Problem(place, f"the group '{group}' has a '+', which joins groups in a portfolio's name")
        if (other := first_spelling.setdefault(group.casefold(), group)) != group:
            message = f"'{group}' and '{other}' differ only in case, and are two groups"
            yield Problem(place, message, "warning")
        elif len(streets) == 1:
            message = f"the group '{group}' has only one street, {board.squares[streets[0]].name}"
            yield Problem(place, message + suggestion(group, larger), "warning")


def _card_mistake(board: Board, card: Card) -> tuple[str, str] | None:
    """The key that is wrong, and why."""
    if isinstance(card, MoveTo):
        return ("to", cause) if (cause := _bad_target(board, card.to)) else None
    if card.action == "advance_to_nearest" and not board.positions_of(card.kind):
        return "kind", f"this card leads to the nearest {card.kind}, but the board has none"
    if card.action == "pay_or_draw" and card.deck not in board.decks:
        return "deck", _no_deck(board, card.deck)
    if card.action == "go_to_jail" and board.jail is None:
        return "action", "this card sends players to jail, but the board has no jail"
    return None


def _bad_target(board: Board, target: int | str) -> str | None:
    size = len(board.squares)
    if isinstance(target, int):
        return None if 0 <= target < size else f"there is no position {target}; they run from 0 to {size - 1}"
    positions = board.positions_named(target)
    if not positions:
        hint = "; write a position with no quotes or leading zero" if target.isdecimal() else ""
        return f"there is no square '{target}'{hint or suggestion(target, (s.name for s in board.squares))}"
    if len(positions) > 1:
        choices = ", ".join(map(str, positions[:10]))
        return f"'{target}' is ambiguous: it names positions {choices}; give the position instead"
    return None


def _no_deck(board: Board, deck: str) -> str:
    return f"there is no deck '{deck}'{suggestion(deck, board.decks) or ' under decks'}"
