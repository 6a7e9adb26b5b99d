"""The rules and goals that a workbook can set, and how each one's value is read and written."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, get_args

from boardmath.core.words import quoted
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.words import folded, meanings
from boardmath.monopoly.board.config import LEVERS, Balance, Rules

TRUTH = meanings(yes="yes y true on 1 x ja oui si", no="no n false off 0 nein non")
_NONE = ("none", "nothing")
_STRATEGIES = get_args(Balance.model_fields["strategy"].annotation)
CHOICES = ("wins", "payback", "nothing", *_STRATEGIES, *LEVERS)


def _yes(text: str) -> bool:
    if folded(text) not in TRUTH or text.startswith("-"):
        raise ValueError(f"expected yes or no, not {quoted(text)}")
    return TRUTH[folded(text)] == "yes"


def _whole(text: str) -> int:
    if (number := cells.whole(text)) is None:
        raise ValueError(f"{cells.not_a_number(text)}; write 0 for none, or clear the cell for the usual")
    return number


def _number(text: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"{quoted(text)} may have decimals or a thousands separator; write digits only")
    try:
        return float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise ValueError(cells.not_a_number(text)) from None


def _optional(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """For a goal where `None` can only mean that there is no such goal."""
    return lambda text: None if cells.is_blank(text) else read(text)


def _dice(text: str) -> list[int]:
    terms = re.split(r" ?(?:[+,;]|and) ?", text.casefold())
    if all(kinds := [re.fullmatch(r"(\d)? ?[dw](\d{1,4})", term) for term in terms]):
        return [int(kind[2]) for kind in kinds if kind for _ in range(int(kind[1] or 1))]
    if len(terms) > 1 and all(re.fullmatch(r"\d{1,4}", term) for term in terms):
        return list(map(int, terms))
    raise ValueError(f"{quoted(text)} may count the dice or their faces; write two of six faces as 2d6")


def _list(text: str) -> list[str]:
    parts = [] if cells.is_blank(text) or folded(text) in _NONE else text.split(";" if ";" in text else ",")
    return [part.strip() for part in parts if part.strip()]


def _word(text: str) -> str:
    return "nothing" if folded(text) in _NONE else text.casefold().replace(" ", "-")


def _levers(text: str) -> list[str]:
    if folded(text) in ("all", "everything", "anything"):
        return list(LEVERS)
    if cells.is_blank(text) and folded(text) not in _NONE:
        raise ValueError(f"expected none, all, or a list such as 'rents, prices', not {quoted(text)}")
    return [re.sub("[ -]", "_", part.casefold()) for part in _list(text.replace(" and ", ","))]


@dataclass(frozen=True)
class Setting:
    label: str
    read: Callable[[str], Any]
    meaning: str
    also: str = ""
    """Its other names, folded."""

    @property
    def key(self) -> str:
        """Its place in a config."""
        name = self.label.lower().replace(" ", "_")
        part = "rules." if name in Rules.model_fields else "balance." if name in Balance.model_fields else ""
        return part + name

    @property
    def is_rule(self) -> bool:
        return self.key.startswith(("rules.", "dice"))

    @property
    def is_list(self) -> bool:
        return self.read in (_list, _levers)

    @property
    def is_unmistakable(self) -> bool:
        """Whether its name means this setting on any worksheet. `Rounds` may head a log of games."""
        return self.is_rule or self.label in ("Even out", "May change", "Locked")

    def is_choice(self, value: Any) -> bool:
        """Whether what `read` gave is a value, since some readers take any words."""
        return self.read not in (_word, _levers) or {*(value if self.is_list else [value])} <= {*CHOICES}

    def written(self, value: Any) -> str | float | None:
        """What `read` turns into this value."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if self.read is _dice:
            return " + ".join(f"{len(list(same))}d{faces}" for faces, same in groupby(value))
        if self.read is _levers:
            return ", ".join(value).replace("_", " ") or "none"
        if self.read is _list:
            return "; ".join(value) + ";" * (_list("".join(value)) != [*value] and len(value) == 1)
        return value if isinstance(value, str | int | float) else None


_length, _payback = _optional(_whole), _optional(_number)
RULES = [
    Setting("Title", str, "What the reports call the board."),
    Setting("Currency", str, "The sign on its money."),
    Setting("Dice", _dice, "2d6 is two dice of six faces."),
    Setting("Starting cash", _whole, "Each player's.", "startingmoney startcash"),
    Setting("Salary", _whole, "Paid for passing Go.", "gosalary passinggo passgo"),
    Setting("Jail fine", _whole, "The price of leaving jail.", "bail"),
    Setting("Jail turns", _whole, "Rolls to try before paying.", "turnsinjail"),
    Setting("Doubles to jail", _whole, "In a row. 0 switches the rule off."),
    Setting("Houses", _whole, "In the bank."),
    Setting("Hotels", _whole, "In the bank."),
    Setting("Full group multiplier", _whole, "Of a bare street's rent."),
    Setting("Unlimited houses", _yes, "The bank never runs out of buildings."),
    Setting("Auctions", _yes, "A declined deed is auctioned."),
    Setting("Rent in jail", _yes, "An owner in jail collects rent."),
    Setting("Utility fresh roll", _yes, "A utility's rent uses a new roll."),
    Setting("Free Parking jackpot", _yes, "It pays out the taxes and fines."),
    Setting("Double salary on Go", _yes, "For landing exactly on it."),
    Setting("Speed die", _yes, "Only simulated games roll it."),
    Setting("Junior", _yes, "No trades or mortgages. The first bankruptcy ends a game."),
    Setting("Made up", _yes, "The board was never published as a game."),
    Setting("Note", str, "Anything else that readers should know."),
]
GOALS = [
    Setting("Even out", _word, "wins, payback or nothing. Blank means wins."),
    Setting("Rounds", _length, "How long the median game should last."),
    Setting("Minutes", _length, "The same, by the clock. Give one or the other."),
    Setting("Most unfinished", _number, "The share that may never end, as 2%."),
    Setting("Target payback", _payback, "In opponents' turns, with 3 houses."),
    Setting("May change", _levers, "Take out what must stay as it is."),
    Setting("Locked", _list, "Groups and streets that must stay as they are."),
    Setting("Price step", _length, "New prices and house costs are multiples of it. Blank suits the board."),
    Setting("Players", _whole, "At the table in the simulated games."),
    Setting("Strategy", _word, "growth, npv, trading, no-trade, frontier or expert."),
    Setting("Seconds per turn", _number, "The pace, for counting minutes."),
    Setting("Games", _whole, "Behind the report. Blank suits the board, and 0 plays none."),
    Setting("Seed", _whole, "Of the dice."),
    Setting("Outlier ratio", _number, "How far a payback may be from the median."),
]
NAMED = {
    folded(name): each for each in (*RULES, *GOALS) for name in (each.label, each.key, *each.also.split())
}
