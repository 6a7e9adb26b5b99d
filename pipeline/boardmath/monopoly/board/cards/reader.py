"""A card in words, and back: a story, which is ignored, and then one instruction from a closed list."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from boardmath.core.words import counted, money, quoted, suggestion
from boardmath.inputs.sheets.grid import Multiline
from boardmath.inputs.tree import Fields
from boardmath.monopoly.board.cards import stories
from boardmath.monopoly.board.cards.phrases import BAD_SUM, FIGURE, PHRASES, STARTS, number, tokens
from boardmath.monopoly.board.config import Card

_LONGEST, _MOST_CLAUSES = 1000, 20
_UNKNOWN = "it doesn't end in an instruction that is known"
_FIGURES = ("rent_multiplier", "dice_multiplier", "per_house", "per_hotel", "amount")
_SUFFIXES = ("railroad", "railway", "station", "avenue", "street", "road", "lane", "place", "square")
_PLAIN = {
    "go_to_jail": "Go to Jail",
    "jail_free": "Get out of Jail free",
    "miss_turn": "Miss a turn",
    "roll_again": "Roll again",
    "collect": "Collect {amount}",
    "pay": "Pay {amount}",
    "pay_each_player": "Pay each player {amount}",
    "collect_from_each_player": "Collect {amount} from each player",
    "repairs": "Pay {per_house} for each house and {per_hotel} for each hotel",
}


def wording(card: Card, currency: str | None) -> str:
    """The plainest words for what a card does."""
    sign = currency if currency in ("$", "£", "€", "¥") else None
    if card.action == "advance" or card.action == "go_back":
        place = f"position {card.to}" if isinstance(card.to, int) else card.to
        return f"{'Advance' if card.action == 'advance' else 'Go back'} to {place}"
    if card.action == "move":
        return f"Go {'back' if card.steps < 0 else 'forward'} {counted(abs(card.steps), 'space')}"
    if card.action == "advance_to_nearest":
        parts = [f"Advance to the nearest {card.kind}"]
        if card.dice_multiplier is not None:
            parts.append(f"If owned, roll the dice and pay {card.dice_multiplier:,} times the roll")
        if card.rent_multiplier != 1:
            parts.append(f"If owned, pay {card.rent_multiplier:,} times the rent")
        return ". ".join(parts)
    if card.action == "pay_or_draw":
        habit = ". Players draw" * (card.choice == "draw")
        return f"Pay {money(card.amount, sign)} or draw from {card.deck}{habit}"
    sums = {key: money(value, sign) for key, value in card if type(value) is int}
    return _PLAIN[card.action].format(**sums)


class Reading(NamedTuple):
    fields: Fields
    salary: int | None = None
    """What the card says that passing Go pays, if it does."""


class CardReader:
    """Reads the cards of a board with these squares."""

    def __init__(self, names: Sequence[str], deck_named: Callable[[str], str | None]) -> None:
        self.names, self.deck_named = names, deck_named
        self._folded = {name.casefold() for name in names}
        spelled = {_spelling(tokens(name)): name for name in reversed(names)}
        self._squares = {key.replace(" ", ""): name for key, name in spelled.items()} | spelled

    def read(self, text: str) -> Reading:
        """Raises ValueError with the cause."""
        if (plain := re.fullmatch("(Advance|Go back) to (.+)", text)) and plain[2].casefold() in self._folded:
            return Reading({"action": "advance" if plain[1] == "Advance" else "go_back", "to": plain[2]})
        if len(text) > _LONGEST:
            raise ValueError(f"a card may have up to {_LONGEST:,} characters")
        try:
            return self._read(tokens(text))
        except ValueError:
            if not isinstance(text, Multiline):
                raise
            return self._read(tokens(re.sub(r"\n(?=\s*[A-Z])", ", ", text.typed)))

    def tried(self, text: str) -> Reading | None:
        with suppress(ValueError):
            return self.read(text)
        return None

    def differ(self, text: Fields, effect: Fields) -> bool:
        """Whether an effect contradicts a card's text. It may add to it, as with 'Players draw'."""

        def gist(fields: Fields) -> Fields:
            place = fields.get("to", "")
            name = self.names[place] if place in range(len(self.names)) else place
            return fields | {"to": str(name).casefold(), "choice": None}

        return not gist(text).items() <= gist(effect).items()

    def read_exported(self, text: str) -> Reading:
        """For a text that `export` wrote with no effect beside it, as version 0.2.0 did for looser wordings.

        It did so only if the instruction within was the card's own, so the words around that don't count.
        """
        words = tokens(text[:_LONGEST])
        gaps = [0, *(gap.end() for gap in re.finditer("[ .,:]", words)), len(words) + 1]
        spans = [words[start : end - 1] for at, start in enumerate(gaps) for end in gaps[at + 1 : at + 40]]
        sums = re.findall(rf"\b(pay|collect)\b.*?({FIGURE.pattern})", words)
        for span in *sorted(spans, key=len, reverse=True), *map(" ".join, sums):
            for action, phrase in PHRASES:
                with suppress(ValueError):
                    if found := phrase.fullmatch(span):
                        return Reading(self._fields(action, found))
        return self.read(text)

    def _read(self, words: str) -> Reading:
        if BAD_SUM in words:
            raise ValueError("a sum must be a whole number, with no minus sign")
        cause = ValueError(_UNKNOWN)
        for story, action, found in _endings(words):
            try:
                fields = self._fields(action, found)
            except ValueError as error:  # `You go to the fair. Pay $5` starts like a move
                cause = error
                continue
            if doubt := stories.doubt_in(story, found[0], lambda name: self._square(name) is not None):
                raise ValueError(doubt)
            has_verb = action not in ("pay", "repairs") or re.search(r"\b(pay|lose|fined)\b", found[0])
            if not has_verb and not stories.shows_a_cost(story, is_needed=action == "repairs"):
                raise ValueError("it doesn't say who pays")
            salary = FIGURE.search(found.groupdict().get("paid") or "")
            return Reading(fields, number(salary[0]) if salary else None)
        raise cause

    def _fields(self, action: str, found: re.Match[str]) -> Fields:
        said = {key: text for key, text in found.groupdict().items() if text}
        fields: Fields = {"action": action}
        if action == "advance":
            fields = self._trip(said)
        elif action in ("move", "back"):
            fields = {"action": "move", "steps": number(said["steps"]) * (-1 if action == "back" else 1)}
        elif action == "advance_to_nearest":
            fields["kind"] = "utility" if said["kind"] == "utility" else "railroad"
        elif action == "collect":
            fields["amount"] = 0
        is_to_go = fields.get("to") in (0, self.names[0])
        if "paid" in said and "you pass" not in said["paid"] and not is_to_go:
            raise ValueError("it has more than one instruction")
        fields |= {key: number(said[key]) for key in _FIGURES if key in said}
        if action == "pay_or_draw":
            name = re.sub("[.,:]", " ", said["deck"]).replace("#", "")
            shorter = re.sub(r"^(?:a card )?from (?:the )?|^an? | card$", "", name)
            if (deck := self.deck_named(name.removeprefix("from ")) or self.deck_named(shorter)) is None:
                raise ValueError(f"there is no deck {quoted(shorter)}")
            fields |= {"deck": deck, "choice": "draw" if "choice" in said else "pay"}
        return fields

    def _trip(self, said: dict[str, str]) -> Fields:
        how, name = said["how"], _spelling(said["to"])
        if (place := self._square(name)) is None:
            longer = [self._squares[key] for end in _SUFFIXES if (key := f"{name} {end}") in self._squares]
            if len(longer) != 1 and not (longer and "ride" in how):
                if re.search(r"[$]|\b(and|or|then|pay|collect)\b", name):
                    raise ValueError(_UNKNOWN)
                name = name.replace("#", "")
                raise ValueError(f"there is no square {quoted(name)}{suggestion(name, self.names)}")
            place = longer[0]
        if "again" in said and self._square(said["again"]) != place:
            raise ValueError("it leads to two places")
        if name == "jail":
            raise ValueError("it may lead to jail, or only to a visit")
        is_unpaid = "unpaid" in said or bool(re.search("back|return", how))
        if is_unpaid == ("paid" in said) and (is_unpaid or re.search("directly|straight", how)):
            raise ValueError("it isn't clear whether passing Go pays")
        return {"action": "go_back" if is_unpaid else "advance", "to": place}

    def _square(self, words: str) -> int | str | None:
        """As the board has its name, or its position."""
        name = _spelling(words)
        if square := self._squares.get(name) or self._squares.get(name.replace(" ", "")):
            return square
        if position := re.fullmatch(r"(?:square|position) #(\d+)", name):
            return int(position[1])
        return 0 if name in ("go", "start") else None


def _spelling(words: str) -> str:
    return re.sub("[.,:]", " ", words).removeprefix("the ")


def _endings(words: str) -> Iterator[tuple[str, str, re.Match[str]]]:
    """Each story, with the action and the phrase that would follow it. The longest ending comes first."""
    for start in [each.end() for each in STARTS.finditer(words)][-_MOST_CLAUSES:]:
        for action, phrase in PHRASES:
            if found := phrase.fullmatch(words, start):
                yield words[:start], action, found
