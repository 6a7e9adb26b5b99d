"""The public way to ask for a Monopoly player's decisions."""

import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import Field

from boardmath.core.config import Model, Name
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.monopoly.advice.chances import KEPT_BOARDS
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.names import find_deed
from boardmath.monopoly.engine import asking
from boardmath.monopoly.engine.asking import Decider, Step
from boardmath.monopoly.engine.config.from_values import overdraft, position_from
from boardmath.monopoly.engine.config.position import Position, Trade
from boardmath.monopoly.engine.config.position_checks import offer_problems
from boardmath.monopoly.engine.config.settings import Cash, Strategy
from boardmath.monopoly.engine.record import MAX_OFFER_DEEDS
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.engine.strays import razed, set_aside, sold_one, strays
from boardmath.play.positions import GivenPosition, load_as, read


class _Arguments(Model):
    """Checks a call's arguments as a config's values are checked."""

    player: Name = "anyone"
    deed: Annotated[int, Field(strict=True)] | Name = 0
    amount: Cash = 0


class Bot:
    """Makes each decision of a Monopoly player, as a strategy would in a simulated game.

    Every method takes a position (a file, a built-in name, or a dict with a position file's keys) and the
    name of the player who is to decide. Answers depend on nothing else, so one bot can serve many players,
    games and threads. An impossible position or question raises InputError.
    """

    __module__ = "boardmath"  # so that a pickle names only the public API

    def __init__(self, strategy: str = "expert", **parameters: Any) -> None:
        """The strategy and its parameters are those of a tournament config."""
        self._strategy = validated(Strategy, {"strategy": strategy, **parameters})
        self._board_at = lru_cache(KEPT_BOARDS)(partial(load_as, Board))
        self._decider_for = lru_cache(KEPT_BOARDS)(
            lambda board_json: Decider(Board.model_validate_json(board_json), self._strategy)
        )
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<Bot: {self._strategy.describe()}>"

    def __getstate__(self) -> dict[str, Any]:
        return self._strategy.model_dump()

    def __setstate__(self, state: dict[str, Any]) -> None:
        Bot.__init__(self, **state)

    def buy(self, position: GivenPosition, player: str, deed: str | int) -> bool:
        """Whether to buy an unowned deed at its printed price. That may take `raise_cash`."""
        return bool(self._ask_about_deed(asking.BUY, position, player, deed))

    def bid(self, position: GivenPosition, player: str, deed: str | int) -> int:
        """The most to pay for an unowned deed at auction, or 0 to pass. That may take `raise_cash`."""
        return self._ask_about_deed(asking.BID, position, player, deed)

    def jail(self, position: GivenPosition, player: str) -> str:
        """How a prisoner starts their turn: "card", "pay" or "roll"."""
        now, state, me = self._read(position, player)
        if not now.players[me].in_jail:
            raise InputError(f"{now.players[me].name} isn't in jail")
        with self._lock:
            leaves = self._decider(now).ask(razed(now.board, state), asking.LEAVE_JAIL, me)
        return "roll" if not leaves else "card" if now.players[me].jail_cards else "pay"

    def build(self, position: GivenPosition, player: str) -> list[dict[str, Any]]:
        """What to build, mortgage and lift now: steps with an `action`, `property`, `cash` and `houses`."""
        now, state, me = self._read(position, player)
        with self._lock:
            decider = self._decider(now)
            decider.ask(set_aside(now.board, state), asking.BUILD, me)
            return written_steps(now.board, decider.steps())

    def raise_cash(self, position: GivenPosition, player: str, amount: int) -> list[dict[str, Any]] | None:
        """What to mortgage and sell to have the amount in hand, as `build`'s steps. None if too little."""
        now, state, me = self._read(position, player)
        amount = validated(_Arguments, {"amount": amount}).amount
        amount += overdraft(position["players"][me]) if isinstance(position, Mapping) else 0
        sales: list[Step] = []
        with self._lock:
            decider = self._decider(now)
            while not decider.ask(set_aside(now.board, state), asking.RAISE_CASH, me, amount):
                if not (own := [at for at in strays(now.board, state) if state.owners[at] == me]):
                    return None
                state, sale = sold_one(now.board, state, max(own, key=state.buildings.__getitem__))
                sales.append(sale)
            return written_steps(now.board, [*sales, *decider.steps()])

    def accept(self, position: GivenPosition, player: str, transfers: Sequence[Mapping[str, Any]]) -> bool:
        """Whether to take part in a trade, given as a position file's transfers."""
        now, state, me = self._read(position, player)
        trade = validated(Trade, {"name": "offer", "transfers": transfers})
        refuse_any(offer_problems(now, trade.transfers))
        if all(me not in map(now.player_index, (each.giver, each.to)) for each in trade.transfers):
            raise InputError(f"{now.players[me].name} has no part in this trade")
        deal = now.deal(trade.transfers)
        if len(deal.deeds) > MAX_OFFER_DEEDS:
            raise InputError(
                f"a bot can judge a trade of up to {MAX_OFFER_DEEDS} deeds, not {len(deal.deeds)}"
            )
        with self._lock:
            return self._decider(now).accepts(razed(now.board, state), me, deal)

    def propose(self, position: GivenPosition, player: str) -> list[list[dict[str, Any]]]:
        """Trades to offer, each as a list of transfers. Put them in order, and stop when one is accepted."""
        now, state, me = self._read(position, player)
        with self._lock:
            deals = self._decider(now).proposals(set_aside(now.board, state), me)
        return [
            [transfer.model_dump(exclude_none=True) for transfer in now.transfers(deal, state)]
            for deal in deals
        ]

    def _ask_about_deed(self, question: int, position: GivenPosition, player: str, deed: str | int) -> int:
        now, state, me = self._read(position, player)
        at = _deed_position(now.board, validated(_Arguments, {"deed": deed}).deed)
        if (owner := state.owners[at]) is not None:
            raise InputError(
                f"{now.board.squares[at].name} isn't for sale: {now.players[owner].name} owns it"
            )
        with self._lock:
            return self._decider(now).ask(razed(now.board, state), question, me, at)

    def _read(self, position: GivenPosition, player: str) -> tuple[Position, GameState, int]:
        now = read(position, Position, partial(position_from, load_board=self._board_at))
        return now, now.state(), now.player_index(validated(_Arguments, {"player": player}).player)

    def _decider(self, position: Position) -> Decider:
        return self._decider_for(position.board.model_dump_json())


def _deed_position(board: Board, deed: str | int) -> int:
    if isinstance(deed, str):
        return find_deed(board, deed)
    if deed not in board.deeds():
        raise InputError(f"there is no deed at position {deed}")
    return deed


def written_steps(board: Board, steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [
        {"action": action, "property": board.squares[at].name, "cash": cash, "houses": houses}
        for action, at, cash, houses in steps
    ]
