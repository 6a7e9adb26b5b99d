"""The settings that single boards and generated sets share."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from boardmath.catan.board.components import MAX_PLAYERS
from boardmath.core.config import Model, Name, Number, Whole

MAX_WEIGHT = 1000
MAX_COST = 100


def _check_self_weight(value: object) -> object:
    # One plain message, in place of one for each half of the union.
    is_weight = isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= MAX_WEIGHT
    if not is_weight and value != "players_without_income":
        raise ValueError(f"expected a number from 0 to {MAX_WEIGHT}, or players_without_income")
    return value


Weight = Annotated[Number, Field(ge=0, le=MAX_WEIGHT)]
SelfWeight = Annotated[Weight | Literal["players_without_income"], BeforeValidator(_check_self_weight)]


class RobberRules(Model):
    """How the robber moves, and how a move is scored."""

    threat: Annotated[dict[Name, Weight], Field(max_length=MAX_PLAYERS)] = Field(default={})
    """How much it matters to block each player: 1 where not listed."""
    self_weight: SelfWeight = 1.0
    """How much the mover minds blocking itself: a number, or how many players the hex leaves out."""
    scarcity: Literal["tiles", "unoccupied_tiles", "none"] = "tiles"
    """Divide by the resource's hexes, by those that the mover doesn't touch, or by nothing."""
    knight_chance: Annotated[Number, Field(ge=0, le=1)] = 0.0
    """The chance, before each roll, that a knight moves the robber."""
    friendly: bool = False
    """Whether rivals with under 3 points are spared, unless no other hex is legal."""


class Pieces(Model):
    """Each player's pieces in all, on the board or not."""

    settlements: Annotated[Whole, Field(ge=2, le=12)] = 5
    cities: Annotated[Whole, Field(ge=0, le=12)] = 4
    roads: Annotated[Whole, Field(ge=2, le=60)] = 15


class Expansion(Model):
    """How far to look ahead."""

    max_cost: Annotated[Whole, Field(ge=0, le=MAX_COST)] = MAX_COST
    """The most resource cards that a plan on the expansion frontier may cost. 100 buys every piece."""
