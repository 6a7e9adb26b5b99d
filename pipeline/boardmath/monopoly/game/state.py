"""A moment in a game, as a small immutable value with no names in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from boardmath.monopoly.board import Board


@dataclass(frozen=True)
class PlayerState:
    cash: int
    at: int = 0
    jail_tries: int | None = None
    """The throws that a prisoner has missed so far. None for a free player."""
    jail_cards: tuple[int, ...] = ()
    """For each card held, the index of its deck among the board's."""
    bankrupt: bool = False
    has_passed_go: bool = True
    """The speed die is thrown only after that."""


@dataclass(frozen=True)
class Deal:
    """What a trade moves. Players are indexes."""

    deeds: Mapping[int, int] = field(default_factory=dict)
    """The new owner, by the deed's position."""
    cash: Mapping[int, int] = field(default_factory=dict)
    """The change in cash, by player. The changes add up to 0."""


@dataclass(frozen=True)
class GameState:
    """The order of the cards is no part of it: each game shuffles the decks afresh."""

    players: tuple[PlayerState, ...]
    """In the order of play."""
    owners: tuple[int | None, ...]
    """By position: an index into `players`, or None."""
    buildings: tuple[int, ...]
    """By position: houses, or 5 for a hotel."""
    mortgaged: frozenset[int] = frozenset()
    to_move: int | None = None
    """With None, the first move goes to each player in turn over the games."""
    pot: int = 0
    """The Free Parking jackpot."""

    def deeds_of(self, player: int) -> list[int]:
        return [position for position, owner in enumerate(self.owners) if owner == player]

    def after(self, deal: Deal, board: Board) -> "GameState":
        """The state once a deal is done, and the interest on its mortgaged deeds is paid.

        Nothing is checked: cash can come out negative, and such a state can't be played.
        """
        cash = [player.cash + deal.cash.get(index, 0) for index, player in enumerate(self.players)]
        for position in self.mortgaged.intersection(deal.deeds):
            if deal.deeds[position] != self.owners[position]:
                cash[deal.deeds[position]] -= mortgage_interest(board.deeds()[position].price)
        return replace(
            self,
            players=tuple(
                replace(player, cash=each) for player, each in zip(self.players, cash, strict=True)
            ),
            owners=tuple(deal.deeds.get(position, owner) for position, owner in enumerate(self.owners)),
        )


def mortgage_interest(price: int) -> int:
    """A tenth of half the price, rounded up."""
    return (price // 2 + 9) // 10


def opening_state(board: Board, players: int) -> GameState:
    """The speed die comes with two thirds more cash: $1,000 on top of $1,500."""
    cash = board.rules.starting_cash
    cash += 2 * cash // 3 if board.rules.speed_die else 0
    size = len(board.squares)
    return GameState((PlayerState(cash, has_passed_go=False),) * players, (None,) * size, (0,) * size)
