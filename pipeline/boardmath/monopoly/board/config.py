"""A Monopoly board as a config: its squares, cards, dice and rules."""

import hashlib
from typing import Annotated, Literal, get_args

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from boardmath.core.config import Config, Dice, Model, Money, Name, Number, Whole

MAX_SQUARES = 1000
HOTEL = 5  # a street's building count when it has a hotel

Note = Annotated[str, Field(max_length=1000)]


class PlainSquare(Model):
    name: Name
    kind: Literal["go", "jail", "go_to_jail", "free_parking", "nothing"]


class Street(Model):
    name: Name
    kind: Literal["street"]
    group: Name
    """Its color group."""
    price: Money
    house_cost: Annotated[Money, Field(ge=1)]
    rents: Annotated[tuple[Money, ...], Field(min_length=6, max_length=6)]
    """Bare, with 1 to 4 houses, and with a hotel. A bare street in a full group pays double, by default."""


class Railroad(Model):
    name: Name
    kind: Literal["railroad"]
    price: Money
    rents: Annotated[tuple[Money, ...], Field(min_length=1, max_length=MAX_SQUARES)]
    """By how many railroads the owner holds."""


class Utility(Model):
    name: Name
    kind: Literal["utility"]
    price: Money
    dice_multipliers: Annotated[tuple[Money, ...], Field(min_length=1, max_length=MAX_SQUARES)]
    """Rent is the dice total times this, by how many utilities the owner holds."""


class Tax(Model):
    name: Name
    kind: Literal["tax"]
    amount: Money
    or_percent: Annotated[Whole, Field(ge=0, le=100)] | None = None
    """The player may pay this share of their worth instead."""
    is_unknown: SkipJsonSchema[bool] = Field(default=False, exclude=True)
    """A sheet gave no amount. The odds and rents don't need one, but games do."""


class CardSquare(Model):
    name: Name
    kind: Literal["card"]
    deck: Name


Deed = Street | Railroad | Utility
Square = Annotated[PlainSquare | Street | Railroad | Utility | Tax | CardSquare, Field(discriminator="kind")]


class _Card(Model):
    copies: Annotated[Whole, Field(ge=0, le=1000)] = 1
    text: Note | None = None
    """What the card says. Only its other keys decide what it does."""


class MoveTo(_Card):
    action: Literal["advance", "go_back"]
    """`advance` collects the salary if it passes Go; `go_back` never does."""
    to: Annotated[int, Field(strict=True)] | Name
    """A square's name or position."""


class AdvanceToNearest(_Card):
    action: Literal["advance_to_nearest"]
    kind: Literal["railroad", "utility"]
    rent_multiplier: Annotated[Whole, Field(ge=0, le=1000)] = 1
    """Multiplies the usual rent."""
    dice_multiplier: Money | None = None
    """At a utility, the rent is a fresh roll times this, however many the owner holds."""


class Move(_Card):
    action: Literal["move"]
    steps: Annotated[Whole, Field(ge=-MAX_SQUARES, le=MAX_SQUARES)]
    """Negative to move back."""


class JailCard(_Card):
    action: Literal["go_to_jail", "jail_free"]


class TurnCard(_Card):
    action: Literal["miss_turn", "roll_again"]
    """`miss_turn` ends the turn and skips the next. `roll_again` gives one more roll in this turn."""


class MoneyCard(_Card):
    action: Literal["collect", "pay", "pay_each_player", "collect_from_each_player"]
    amount: Money


class Repairs(_Card):
    action: Literal["repairs"]
    per_house: Money
    per_hotel: Money


class PayOrDraw(_Card):
    action: Literal["pay_or_draw"]
    amount: Money
    deck: Name
    """The deck that the player may draw from instead of paying."""
    choice: Literal["pay", "draw"] = "pay"


Card = Annotated[
    MoveTo | AdvanceToNearest | Move | JailCard | TurnCard | MoneyCard | Repairs | PayOrDraw,
    Field(discriminator="action"),
]
Deck = Annotated[tuple[Card, ...], Field(max_length=500)]


class Rules(Model):
    doubles_to_jail: Annotated[Whole, Field(ge=0, le=20)] = 3
    """Doubles in a row that send a player to jail. 0 switches the rule off."""
    jail_turns: Annotated[Whole, Field(ge=1, le=20)] = 3
    """Rolls that a prisoner may try before having to pay and move."""
    jail_fine: Money = 50
    salary: Money = 200
    starting_cash: Money = 1500
    houses: Annotated[Whole, Field(ge=0, le=10_000)] = 32
    """Houses in the bank."""
    hotels: Annotated[Whole, Field(ge=0, le=10_000)] = 12
    """Hotels in the bank."""
    full_group_multiplier: Annotated[Whole, Field(ge=1, le=100)] = 2
    """Multiplies the rent of a bare street whose owner holds its whole group."""
    utility_fresh_roll: bool = False
    """Utility rent uses a fresh roll, not the one that brought the token there."""
    free_parking_jackpot: bool = False
    """House rule: taxes and fines go to whoever next lands on Free Parking."""
    double_salary_on_go: bool = False
    """House rule: landing exactly on Go pays the salary twice."""
    auctions: bool = True
    """With false, a house rule: a declined deed stays with the bank."""
    unlimited_houses: bool = False
    """House rule: the bank never runs out of houses or hotels."""
    rent_in_jail: bool = True
    """With false, a house rule: an owner in jail collects no rent."""
    speed_die: bool = False
    """House rule: the speed die. Only simulated games use it."""
    junior: bool = False
    """Monopoly Junior's rules: deeds must be bought, nobody trades or mortgages, and at the first
    bankruptcy the most cash wins."""


Lever = Literal["rents", "prices", "house_costs", "salary", "starting_cash"]
LEVERS: tuple[Lever, ...] = get_args(Lever)


class Balance(Model):
    """How a board is tried out, and what `boardmath balance` aims for."""

    target_payback: Annotated[Number, Field(ge=0.001, le=10**9)] | None = None
    """The payback, in opponents' turns, that suggested rents aim for. By default, the board's median."""
    outlier_ratio: Annotated[Number, Field(gt=1, le=1000)] = 1.25
    """A group is an outlier if it pays back this many times faster or slower than the median."""
    players: Annotated[Whole, Field(ge=2, le=8)] = 4
    strategy: Literal["growth", "npv", "trading", "no-trade", "frontier", "expert"] = "growth"
    """How everyone plays."""
    seconds_per_turn: Annotated[Number, Field(ge=1, le=3600)] = 30
    """The pace at which turns are counted as minutes."""
    games: Annotated[Whole, Field(ge=0, le=200_000)] | None = None
    """Games behind the board's report. By default 4,000, or fewer where games are slow. 0 plays none."""
    seed: Annotated[Whole, Field(ge=0, le=10**12)] = 1
    even_out: Literal["wins", "payback", "nothing"] | None = None
    """What to make equal among the groups. By default `wins`, or `payback` if there is a target for it."""
    rounds: Annotated[Whole, Field(ge=1, le=400)] | None = None
    """A goal: the length of the median game."""
    minutes: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    """The same goal, by the clock."""
    most_unfinished: Annotated[Number, Field(ge=0, le=1)] | None = None
    """A goal: the largest share of games that may never end."""
    may_change: Annotated[tuple[Lever, ...], Field(max_length=len(LEVERS))] = LEVERS
    """An empty list means that nothing may."""
    locked: Annotated[tuple[Name, ...], Field(max_length=MAX_SQUARES)] = ()
    """Groups and deeds whose figures must stay as they are."""
    price_step: Annotated[Money, Field(ge=1)] | None = None
    """New prices and house costs are multiples of this. By default it suits the board: 10 on the classic."""

    def locks(self, street: Street) -> bool:
        return any(
            name.casefold() in (street.name.casefold(), street.group.casefold()) for name in self.locked
        )


class Board(Config):
    """A Monopoly board. The first square is position 0, where tokens start."""

    type: Literal["monopoly-board"] = "monopoly-board"
    dice: Dice = (6, 6)
    rules: Rules = Rules()
    squares: Annotated[tuple[Square, ...], Field(min_length=1, max_length=MAX_SQUARES)]
    decks: dict[Name, Deck] = Field(default={}, max_length=50)
    balance: Balance = Balance()
    made_up: bool = False
    """Labels a board that was never published as a game."""
    note: Note | None = None
    """Where the board comes from, or anything else that readers should know."""

    @property
    def jail(self) -> int | None:
        return next((position for position, square in enumerate(self.squares) if square.kind == "jail"), None)

    @property
    def doubles_limit(self) -> int:
        """The doubles in a row that send a token to jail, or 0 if none do."""
        return 0 if self.jail is None else self.rules.doubles_to_jail

    def fingerprint(self) -> str:
        """With the taxes that are unknown, which no dump shows."""
        unknown = [square.name for square in self.squares if isinstance(square, Tax) and square.is_unknown]
        known = super().fingerprint()
        return hashlib.sha256(f"{known}{unknown}".encode()).hexdigest() if unknown else known

    def has_card(self, *actions: str) -> bool:
        return any(card.action in actions and card.copies for deck in self.decks.values() for card in deck)

    def positions_of(self, kind: str) -> list[int]:
        return [position for position, square in enumerate(self.squares) if square.kind == kind]

    def deeds(self) -> dict[int, Deed]:
        return {position: square for position, square in enumerate(self.squares) if isinstance(square, Deed)}

    def streets(self) -> dict[int, Street]:
        return {
            position: square for position, square in enumerate(self.squares) if isinstance(square, Street)
        }

    def groups(self) -> dict[str, list[int]]:
        """The positions of each color group's streets. Groups and streets are in board order."""
        groups: dict[str, list[int]] = {}
        for position, street in self.streets().items():
            groups.setdefault(street.group, []).append(position)
        return groups

    def positions_named(self, name: str) -> list[int]:
        exact = [position for position, square in enumerate(self.squares) if square.name == name]
        return exact or [
            p for p, square in enumerate(self.squares) if square.name.casefold() == name.casefold()
        ]

    def destination(self, card: Card, position: int) -> int | None:
        """The square that a card drawn at `position` moves the token to. None for jail and other cards."""
        size = len(self.squares)
        if isinstance(card, MoveTo):
            return card.to if isinstance(card.to, int) else self.positions_named(card.to)[0]
        if isinstance(card, Move):
            return (position + card.steps) % size
        if isinstance(card, AdvanceToNearest):
            return min(self.positions_of(card.kind), key=lambda target: (target - position - 1) % size)
        return None


def buildings_in_words(count: int) -> str:
    return "a hotel" if count == HOTEL else "1 house" if count == 1 else f"{count or 'no'} houses"
