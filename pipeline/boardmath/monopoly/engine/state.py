"""A moment in a game, as a small immutable value with no names in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from boardmath.monopoly.board.config import HOTEL, Board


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
    misses_turn: bool = False
    """A card has taken away their next turn."""


@dataclass(frozen=True)
class Deal:
    """What a trade moves. Players are indexes."""

    deeds: Mapping[int, int] = field(default_factory=dict)
    """The new owner, by the deed's position."""
    cash: Mapping[int, int] = field(default_factory=dict)
    """The change in cash, by player. The changes add up to 0."""
    jail_cards: Mapping[int, int] = field(default_factory=dict)
    """The change in jail cards held, likewise."""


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

    def check(self, board: Board) -> None:
        """Compiled code trusts its indexes, so a state that can't be must stop here, with a ValueError."""
        size, players = len(board.squares), self.players
        if not len(self.owners) == len(self.buildings) == size:
            raise ValueError("the state is for another board")
        still_in = solvent(self)
        owned = {position for position, owner in enumerate(self.owners) if owner is not None}
        cards = Counter(deck for player in players for deck in player.jail_cards)
        sound = {
            "owners": bool(still_in) and {*self.owners, self.to_move} <= {None, *still_in},
            "deeds": self.mortgaged <= owned <= board.deeds().keys(),
            "cash": min(self.pot, *(player.cash for player in players)) >= 0,
            "places": all(0 <= p.at < size and (p.jail_tries is None or p.at == board.jail) for p in players),
            "missed turns": not any(
                p.misses_turn and (p.jail_tries is not None or not board.has_card("miss_turn"))
                for p in players
            ),
            "jail cards": not cards or cards <= Counter(jail_card_decks(board)),
            "buildings": self.is_soundly_built(board),
        }
        if wrong := [what for what, holds in sound.items() if not holds]:
            raise ValueError(f"the state has impossible {' and '.join(wrong)}")

    def is_soundly_built(self, board: Board) -> bool:
        unchecked = {position for position, count in enumerate(self.buildings) if count}
        for streets in board.groups().values() if unchecked else ():
            counts, owners = [self.buildings[at] for at in streets], {self.owners[at] for at in streets}
            is_even = max(0, max(counts) - 1) <= min(counts) and max(counts) <= HOTEL
            if is_even and len(owners) == 1 and None not in owners and self.mortgaged.isdisjoint(streets):
                unchecked -= set(streets)
        hotels, rules = self.buildings.count(HOTEL), board.rules
        is_stocked = hotels <= rules.hotels and sum(self.buildings) - HOTEL * hotels <= rules.houses
        return not unchecked and (is_stocked or rules.unlimited_houses)

    def after(self, deal: Deal, board: Board) -> "GameState":
        """The state once a deal is done, and the interest on its mortgaged deeds is paid.

        Nothing is checked: cash can come out negative, and such a state can't be played.
        """
        cash = [player.cash + deal.cash.get(index, 0) for index, player in enumerate(self.players)]
        for position in self.mortgaged.intersection(deal.deeds):
            if deal.deeds[position] != self.owners[position]:
                cash[deal.deeds[position]] -= mortgage_interest(board.deeds()[position].price)
        holdings = zip(self.players, cash, self._jail_cards_after(deal), strict=True)
        players = (replace(player, cash=each, jail_cards=cards) for player, each, cards in holdings)
        owners = (deal.deeds.get(position, owner) for position, owner in enumerate(self.owners))
        return replace(self, players=tuple(players), owners=tuple(owners))

    def _jail_cards_after(self, deal: Deal) -> list[tuple[int, ...]]:
        """Givers and takers are matched in the players' order, and the earliest deck's card goes first."""
        hands = [player.jail_cards for player in self.players]
        changes = sorted(deal.jail_cards.items())
        givers = (player for player, change in changes for _ in range(-change))
        takers = (player for player, change in changes for _ in range(change))
        for giver, taker in zip(givers, takers, strict=True):
            card, *kept = sorted(hands[giver])
            hands[giver], hands[taker] = tuple(kept), tuple(sorted([*hands[taker], card]))
        return hands


def changes_in(amounts: Iterable[int]) -> dict[int, int]:
    """An amount for each player in turn, as a `Deal` holds them."""
    return {player: amount for player, amount in enumerate(amounts) if amount}


def solvent(state: GameState) -> list[int]:
    return [index for index, player in enumerate(state.players) if not player.bankrupt]


def mortgage_interest(price: int) -> int:
    """A tenth of half the price, rounded up."""
    return (price // 2 + 9) // 10


def opening_state(board: Board, players: int) -> GameState:
    """The speed die comes with two thirds more cash: $1,000 on top of $1,500."""
    cash = board.rules.starting_cash
    cash += 2 * cash // 3 if board.rules.speed_die else 0
    size = len(board.squares)
    return GameState((PlayerState(cash, has_passed_go=False),) * players, (None,) * size, (0,) * size)


def jail_cards_in_words(count: int) -> str:
    return "a jail card" if count == 1 else f"{count} jail cards"


def jail_card_decks(board: Board) -> list[int]:
    """For each jail card on the board, the index of its deck."""
    cards = ((index, card) for index, deck in enumerate(board.decks.values()) for card in deck)
    return [index for index, card in cards if card.action == "jail_free" for _ in range(card.copies)]
