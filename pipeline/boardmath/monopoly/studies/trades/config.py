"""A trade study as a config: how mid-game positions are drawn, and how closely their trades are judged."""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardmath.core.config import Config, Number, Problem, Whole
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.settings import (
    NO_TRADE,
    Rounds,
    StrategyChoice,
    too_much_play,
    unadvisable,
)
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.play.tournaments import Seed

TableSize = Annotated[Whole, Field(ge=3, le=MAX_PLAYERS)]


class TradeStudy(Config):
    """Positions drawn from simulated games, each with an NPV-fair trade that completes a color group."""

    references: ClassVar = {"board": Board}

    type: Literal["monopoly-trade-study"] = "monopoly-trade-study"
    board: Board
    positions: Annotated[Whole, Field(ge=1, le=5000)] = 200
    """Half are for fitting the N-body rule, and half for testing it."""
    players: Annotated[tuple[TableSize, ...], Field(min_length=1, max_length=20)] = (4,)
    """The numbers of players, taken in turn."""
    first_round: Rounds = 15
    """A position is drawn after a random round, from this one to `last_round`."""
    last_round: Rounds = 40
    full_groups: Annotated[Whole, Field(ge=0, le=100)] = 1
    """The fewest color groups already in one hand. With none, games without trades seldom end."""
    drawn_with: StrategyChoice = NO_TRADE
    """How everyone plays up to the position."""
    strategy: StrategyChoice = NO_TRADE
    """How everyone plays on from it."""
    precision: Annotated[Number, Field(ge=0.002, le=0.2)] = 0.02
    """Each NPV-fair trade is played until the acceptor's interval is within ± this."""
    max_rounds: Rounds = 500
    """A game that lasts this long goes to the highest net worth."""
    seed: Seed = 1

    @property
    def side_games(self) -> int:
        """For each of a position's other offers. These are only ever averaged over many positions."""
        return math.ceil(4 / self.precision)

    @property
    def impact_games(self) -> int:
        return math.ceil(1 / self.precision)

    def problems(self) -> Iterator[Problem]:
        yield from unadvisable(self.board)
        if self.last_round < self.first_round:
            yield Problem(("last_round",), f"this comes before `first_round`, which is {self.first_round}")
        games = math.ceil(8 / self.precision**2) + len(self.board.groups()) * self.impact_games
        yield from too_much_play(self.positions * games * max(self.players) * self.max_rounds, ("precision",))
