"""How a config writes cards, trades and the state of a turn."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from boardmath.catan.board.components import DEVELOPMENT_CARDS, MAX_PLAYERS
from boardmath.catan.board.terrain import RESOURCES, resource_called
from boardmath.core.config import Model, Name, Whole
from boardmath.core.words import bare_words, listed, quoted, suggestion

MAX_COUNT = 1000
_SHORT_NAMES = {
    "vp": "victory_point",
    "point": "victory_point",
    "soldier": "knight",
    "monopolies": "monopoly",
}


def _card_called(name: str) -> str:
    bare = "_".join(bare_words(name))
    for card in (_SHORT_NAMES.get(bare, bare), _SHORT_NAMES.get(bare[:-1], bare.removesuffix("s"))):
        if card in DEVELOPMENT_CARDS:
            return card
    hint = suggestion(name, DEVELOPMENT_CARDS) or f"; they are {listed(DEVELOPMENT_CARDS)}"
    raise ValueError(f"there is no development card {quoted(name)}{hint}")


def _count(value: object, of: str) -> int:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    if not (text.isdecimal() and len(text) < 9 and int(text) <= MAX_COUNT):
        raise ValueError(f"expected a whole number{of} from 0 to {MAX_COUNT:,}, not {quoted(value)}")
    return int(text)


def _by_kind(called: Callable[[str], str], example: str, may_count: bool, value: object) -> object:
    # One plain message, in place of one for each half of a union.
    if not isinstance(value, Mapping):
        if may_count and not isinstance(value, list | tuple):
            return None if value is None else _count(value, "")
        raise ValueError(f"expected {'a number, or ' * may_count}cards by kind, such as {example}")
    cards: dict[str, int] = {}
    for name, number in value.items():
        if (kind := called(str(name))) in cards:
            raise ValueError(f"{kind} is given twice, the second time as {quoted(name)}")
        cards[kind] = _count(number, f" of {kind}")
    return cards


_resources = partial(_by_kind, resource_called, "{ore: 3, grain: 2}")
_development = partial(_by_kind, _card_called, "{knight: 1, victory_point: 1}")
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
WholeCount = Annotated[Whole, Field(ge=0, le=MAX_COUNT)]
Resources = Annotated[dict[str, Count], BeforeValidator(partial(_resources, False))]
Development = Annotated[dict[str, Count], BeforeValidator(partial(_development, False))]
Hand = Annotated[Count | dict[str, Count] | None, BeforeValidator(partial(_resources, True))]
DevelopmentHand = Annotated[Count | dict[str, Count] | None, BeforeValidator(partial(_development, True))]
Cards = int | Mapping[str, int] | None


def total(cards: Cards) -> int:
    return sum(cards.values()) if isinstance(cards, Mapping) else cards or 0


def count_of(cards: Cards, kind: str) -> int:
    """Cards that are only counted are left out."""
    return cards.get(kind, 0) if isinstance(cards, Mapping) else 0


def by_kind(cards: Cards, kinds: Sequence[str] = RESOURCES) -> list[int]:
    return [count_of(cards, kind) for kind in kinds]


def by_name(counts: Sequence[int]) -> dict[str, int]:
    """Resources of which there are none are left out."""
    return {resource: count for resource, count in zip(RESOURCES, counts, strict=True) if count}


class Standing(Model):
    """What the board doesn't show about a player."""

    hand: Hand = None
    """Resource cards held: a count, or a mapping such as {ore: 3, grain: 2}."""
    points: WholeCount | None = None
    """Victory points on show. By default, those of the player's buildings and awards."""
    development_cards: DevelopmentHand = None
    """Those in hand: a count, or a mapping such as {knight: 1, victory_point: 1}."""
    just_bought: Development = Field(default={})
    """Those of them that were bought this turn."""
    knights: Annotated[Whole, Field(ge=0, le=100)] = 0
    """Knights played."""
    discard: WholeCount = 0
    """Cards still to be discarded for the 7 that was just rolled."""


class Transfer(Model):
    """Resource cards changing hands."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    giver: Name = Field(alias="from")
    to: Name
    cards: Resources


Transfers = Annotated[tuple[Transfer, ...], Field(min_length=1, max_length=20)]


class Trade(Model):
    name: Name
    transfers: Transfers
    """They all happen at once."""


class Turn(Model):
    """How far the turn has got."""

    rolled: bool = False
    """Whether the dice have been rolled."""
    card_played: bool = False
    """Whether a development card has been played."""
    move_robber: bool = False
    """Whether the robber must be moved now, after a 7 or a knight."""
    free_roads: Annotated[Whole, Field(ge=0, le=2)] = 0
    """Roads still to be laid for Road Building."""
    refusals: WholeCount = 0
    """How many of the mover's offers have been declined."""
    trades_made: WholeCount = 0
    """How many of them have ended in a trade."""
    offer: Transfers | None = None
    """An offer that is waiting for its answer."""
    accepted_by: Annotated[tuple[Name, ...], Field(max_length=MAX_PLAYERS)] = ()
    """Who has said yes, if it went round the table. Once its partner has, the mover picks one or none."""
    builder: Name | None = None
    """With 5 or 6 players, who is building now that the mover's turn has ended."""


def given_by(name: str, transfers: Sequence[Transfer]) -> list[int]:
    given = [each.cards for each in transfers if each.giver == name]
    return [sum(cards.get(resource, 0) for cards in given) for resource in RESOURCES]
