"""A game in progress as a config: who owns what, and the trades to be judged."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, product
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from boardmath.core.config import Config, Model, Name, Number, Whole
from boardmath.core.words import listed, money
from boardmath.monopoly.board.config import HOTEL, MAX_SQUARES, Board
from boardmath.monopoly.board.names import find_deed, find_player, find_square
from boardmath.monopoly.engine.config.settings import EXPERT, Cash, Rounds, Strategy, StrategyChoice
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.monopoly.engine.state import (
    Deal,
    GameState,
    PlayerState,
    changes_in,
    jail_card_decks,
    jail_cards_in_words,
)
from boardmath.play.tournaments import Games, Seed

# As fitted by the built-in study, mid-game-trades.
PROPOSER_COUPLING, BYSTANDER_COUPLING = 0.25, -0.5

Coupling = Annotated[Number, Field(ge=-100, le=100)]


def _building_count(value: Any) -> Any:
    if value is None:
        return 0
    if isinstance(value, str):
        if re.fullmatch(r"(?i)(1 |a )?hotel", value.strip()):
            return HOTEL
        if houses := re.fullmatch(r"(?i)([0-4])( ?houses?)?", value.strip()):
            return int(houses[1])
    if type(value) is not int or not 0 <= value <= HOTEL:
        raise ValueError(f"expected 0 to 4 houses, or 'hotel', not {value!r}")
    return value


Buildings = Annotated[
    int,
    BeforeValidator(
        _building_count, json_schema_input_type=Annotated[int, Field(ge=0, le=HOTEL)] | Literal["hotel"]
    ),
]


def _unbuilt(owns: Any) -> Any:
    """A list of names is those deeds with no houses."""
    is_list = isinstance(owns, list) and all(isinstance(name, str) for name in owns)
    return dict.fromkeys(owns, 0) if is_list else owns


Holdings = Annotated[
    dict[Name, Buildings],
    Field(max_length=MAX_SQUARES),
    BeforeValidator(_unbuilt, json_schema_input_type=dict[Name, Buildings] | list[Name]),
]


class Player(Model):
    name: Name
    cash: Cash
    owns: Holdings = Field(default={})
    """Each deed, with its houses or `hotel`, or a list of bare deeds. Names can be shortened."""
    mortgaged: Annotated[tuple[Name, ...], Field(max_length=MAX_SQUARES)] = ()
    """Which of those deeds are mortgaged."""
    at: Annotated[int, Field(strict=True)] | Name | None = None
    """The token's square, by name or position. By default position 0, or the jail for a prisoner."""
    in_jail: bool = False
    jail_tries: Annotated[Whole, Field(ge=0, le=20)] = 0
    """The throws for doubles that a prisoner has already missed."""
    jail_cards: Annotated[Whole, Field(ge=0, le=1000)] = 0
    """Get Out of Jail Free cards held."""
    misses_turn: bool = False
    """A `miss_turn` card has taken away their next turn."""
    strategy: StrategyChoice | None = None
    """How this player plays on. By default, the position's `strategy`."""


class Transfer(Model):
    """One deed, an amount of cash, or some jail cards, changing hands."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    giver: Name = Field(alias="from")
    to: Name
    property: Name | None = None
    cash: Cash | None = None
    jail_cards: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    """How many Get Out of Jail Free cards."""


def transfers_of(
    deal: Deal, board: Board, names: Sequence[str], owners: Sequence[int | None]
) -> tuple[Transfer, ...]:
    written: list[dict[str, Any]] = [
        {"from": names[owner], "to": names[taker], "property": board.squares[position].name}
        for position, taker in deal.deeds.items()
        if (owner := owners[position]) is not None
    ]
    for key, owed in ("jail_cards", dict(deal.jail_cards)), ("cash", dict(deal.cash)):
        for payer, payee in product(owed, owed):
            if (amount := min(-owed[payer], owed[payee])) > 0:
                owed[payer], owed[payee] = owed[payer] + amount, owed[payee] - amount
                written.append({"from": names[payer], "to": names[payee], key: amount})
    return tuple(map(Transfer.model_validate, written))


def transfers_in_words(transfers: Iterable[Transfer], currency: str | None) -> str:
    """Who gives what to whom."""
    gifts: dict[tuple[str, str], list[str]] = {}
    for each in transfers:
        gift = jail_cards_in_words(each.jail_cards) if each.jail_cards else money(each.cash or 0, currency)
        gifts.setdefault((each.giver, each.to), []).append(each.property or gift)
    clauses = []
    while gifts:
        giver, taker = next(iter(gifts))
        given, returned = gifts.pop((giver, taker)), gifts.pop((taker, giver), None)
        in_return = f" for {listed(returned, most=sys.maxsize)}" if returned else ""
        clauses.append(f"{giver} gives {listed(given, most=sys.maxsize)} to {taker}{in_return}")
    return "; ".join(clauses)


class Trade(Model):
    name: Name
    transfers: Annotated[tuple[Transfer, ...], Field(min_length=1, max_length=100)]
    """They all happen at once."""


class Position(Config):
    """A game in progress. Deeds that nobody owns are still for sale."""

    references: ClassVar = {"board": Board}

    type: Literal["monopoly-position"] = "monopoly-position"
    board: Board
    players: Annotated[tuple[Player, ...], Field(min_length=2, max_length=MAX_PLAYERS)]
    """In the order of play."""
    to_move: Name | None = None
    """Whose turn it is. By default, each player's in turn over the simulated games."""
    jackpot: Cash = 0
    """What is on Free Parking, under that house rule."""
    trades: Annotated[tuple[Trade, ...], Field(max_length=50)] = ()
    """Each is judged on its own, against not trading."""
    strategy: StrategyChoice = EXPERT
    """How players with no strategy of their own play on."""
    games: Games = 20_000
    """How many times the position is played to the end."""
    max_rounds: Rounds = 500
    """A game that lasts this long goes to the highest net worth."""
    seed: Seed = 1
    guess_probability: Annotated[Number, Field(ge=0, le=1)] = 0.5
    """The chance that a seller who has seen an earlier purchase guesses which group it is for."""
    proposer_coupling: Coupling = PROPOSER_COUPLING
    """In the N-body rule: how much the proposer's gain counts against accepting."""
    bystander_coupling: Coupling = BYSTANDER_COUPLING
    """In the N-body rule: how much the bystanders' gains count toward accepting."""

    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def strategies(self) -> list[Strategy]:
        return [player.strategy or self.strategy for player in self.players]

    def player_index(self, name: str) -> int:
        return find_player(self.names(), name)

    def state(self) -> GameState:
        """The position as the simulator takes it."""
        size = len(self.board.squares)
        owners: list[int | None] = [None] * size
        buildings, spare_cards = [0] * size, cycle(jail_card_decks(self.board))
        for index, player in enumerate(self.players):
            for name, count in player.owns.items():
                position = find_deed(self.board, name)
                owners[position], buildings[position] = index, count
        return GameState(
            players=tuple(self._player_state(player, spare_cards) for player in self.players),
            owners=tuple(owners),
            buildings=tuple(buildings),
            mortgaged=frozenset(find_deed(self.board, name) for p in self.players for name in p.mortgaged),
            to_move=None if self.to_move is None else self.player_index(self.to_move),
            pot=self.jackpot,
        )

    def _player_state(self, player: Player, spare_cards: Iterator[int]) -> PlayerState:
        return PlayerState(
            cash=player.cash,
            at=(self.board.jail or 0) if player.in_jail else find_square(self.board, player.at or 0),
            jail_tries=player.jail_tries if player.in_jail else None,
            jail_cards=tuple(next(spare_cards) for _ in range(player.jail_cards)),
            misses_turn=player.misses_turn,
        )

    def deal(self, transfers: Sequence[Transfer]) -> Deal:
        """The transfers with names looked up, and each player's cash and jail cards netted."""
        deeds, cash, cards = {}, [0] * len(self.players), [0] * len(self.players)
        for transfer in transfers:
            taker = self.player_index(transfer.to)
            if transfer.property is not None:
                deeds[find_deed(self.board, transfer.property)] = taker
            for changes, amount in (cash, transfer.cash), (cards, transfer.jail_cards):
                changes[taker] += amount or 0
                changes[self.player_index(transfer.giver)] -= amount or 0
        return Deal(deeds, changes_in(cash), changes_in(cards))

    def transfers(self, deal: Deal, state: GameState | None = None) -> tuple[Transfer, ...]:
        """A deal as it would be written in a position file. Passing `self.state()` saves finding it again."""
        return transfers_of(deal, self.board, self.names(), (state or self.state()).owners)

    def after(self, transfers: Sequence[Transfer]) -> "Position":
        """The position once the transfers are made and any interest is paid. It lists no trades."""
        return self.with_state(self.state().after(self.deal(transfers), self.board))

    def with_state(self, state: GameState) -> "Position":
        """These players and settings in another state, with no trades. Bankrupt players are left out."""
        squares, players = self.board.squares, []
        for index, (player, now) in enumerate(zip(self.players, state.players, strict=True)):
            deeds = state.deeds_of(index)
            changes = {
                "cash": now.cash,
                "owns": {squares[at].name: state.buildings[at] for at in deeds},
                "mortgaged": tuple(squares[at].name for at in deeds if at in state.mortgaged),
                "at": now.at,
                "in_jail": now.jail_tries is not None,
                "jail_tries": now.jail_tries or 0,
                "jail_cards": len(now.jail_cards),
                "misses_turn": now.misses_turn,
            }
            if not now.bankrupt:
                players.append(player.model_copy(update=changes))
        to_move = None if state.to_move is None else self.players[state.to_move].name
        return self.model_copy(
            update={"players": tuple(players), "to_move": to_move, "jackpot": state.pot, "trades": ()}
        )
