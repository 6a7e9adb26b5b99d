"""Putting one question to a strategy, outside a game. The answer comes from the code that plays games."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from boardmath.core.compiled import compiled
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import decisions, events
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.record import BANK, MAX_PLAYERS, NOBODY, Game
from boardmath.monopoly.engine.rules import business, debts, opening, turn
from boardmath.monopoly.engine.rules.deeds import raisable
from boardmath.monopoly.engine.rules.trades import HAGGLING_STEPS
from boardmath.monopoly.engine.state import Deal, GameState, changes_in
from boardmath.monopoly.engine.state_record import new_record, read_offer, write_offer, write_start
from boardmath.monopoly.exact.layouts import standing

BUY, BID, LEAVE_JAIL, BUILD, RAISE_CASH, ACCEPT, PROPOSE = range(7)

_ACTIONS = {events.BUILD: "build", events.SELL: "sell", events.MORTGAGE: "mortgage", events.LIFT: "lift"}


class Step(NamedTuple):
    """One dealing with the bank."""

    action: str
    position: int
    cash: int
    """The change in the player's cash."""
    houses: int
    """What stands on the deed afterwards. A hotel counts as five."""


class Decider:
    """One strategy on one board, which is solved once. It takes one question at a time."""

    def __init__(self, board: Board, strategy: Strategy) -> None:
        self._record = new_record(board, [strategy] * MAX_PLAYERS)
        self._game = self._record[0]
        self._game["logging"] = self._game["is_question"] = True  # the log tells what was built
        self._supply = self._game.rules.houses, self._game.rules.hotels

    def ask(self, state: GameState, question: int, me: int, subject: int = 0) -> int:
        """Compiled code trusts the state. Houses may be uneven or too many, but only on full groups."""
        self._game.rules.houses, self._game.rules.hotels = map(max, self._supply, standing(state.buildings))
        write_start(self._game, state)
        return _answer(self._record, question, me, subject)

    def steps(self) -> list[Step]:
        """What the player did for the last question, if that was BUILD or RAISE_CASH."""
        logged = self._game["events"][: self._game["event_count"]].tolist()
        houses, steps = self._game["start"]["houses"].copy(), []
        for kind, _, at, amount in logged:
            houses[at] = amount if kind == events.SELLS_DOWN_TO else houses[at] + (kind == events.BUILD)
            if kind in _ACTIONS:
                cash = amount if kind in (events.SELL, events.MORTGAGE) else -amount
                steps.append(Step(_ACTIONS[kind], at, cash, int(houses[at])))
        return steps

    def accepts(self, state: GameState, me: int, deal: Deal) -> bool:
        write_offer(self._game.offers[0], deal)
        return bool(self.ask(state, ACCEPT, me))

    def proposals(self, state: GameState, me: int) -> list[Deal]:
        self._game.offers["jail_cards"] = self._game.offers["slack"] = 0  # as the engine leaves them
        offers = self._game.offers[: self.ask(state, PROPOSE, me)]
        deals = [each for offer in offers for each in _haggled(read_offer(offer), offer.slack.tolist(), me)]
        return [deal for deal in deals if all(state.players[p].cash + n >= 0 for p, n in deal.cash.items())]


def _haggled(top: Deal, slack: list[int], me: int) -> list[Deal]:
    """An offer with room for haggling, at each price that haggling could reach, from the opening one up."""
    if not any(slack):
        return [top]
    deals: list[Deal] = []
    for cuts in zip(*(_cuts(0 if each == me else slack[each]) for each in range(BANK)), strict=True):
        cash = [top.cash.get(each, 0) - cut for each, cut in enumerate(cuts)]
        cash[me] += sum(cuts)
        deal = replace(top, cash=changes_in(cash))
        if deal not in deals:
            deals.append(deal)
    return deals


def _cuts(slack: int) -> list[int]:
    """All of the slack, then every sum of its half, its quarter and so on, down to nothing."""
    parts = [(slack >> halvings, 0) for halvings in range(1, HAGGLING_STEPS)]
    return [slack, *map(sum, product(*parts))]


@compiled
def _answer(games: list[Game], question: int, me: int, subject: int) -> int:
    game = games[0]
    opening.set_out(game, 0, 0)
    game.offer_count = 0
    # Building comes before the next roll. The other questions come in a turn, which may be a rival's.
    if game.start.to_move == NOBODY or question in (BUY, LEAVE_JAIL, PROPOSE):
        game.mover = me
    elif question != BUILD:
        game.mover = game.start.to_move
    if question == BUY:
        return int(decisions.buy(game, me, subject) and game.squares[subject].price <= raisable(game, me))
    if question == BID:
        return min(int(decisions.bid(game, me, subject)), raisable(game, me))
    if question == LEAVE_JAIL:
        return int(turn.can_buy_way_out(game, me) and decisions.leave_jail(game, me))
    if question == RAISE_CASH:
        return int(debts.raise_cash(game, me, subject, BANK))
    if question == ACCEPT:
        return int(decisions.accept(game, me, game.offers[0]))
    if question == PROPOSE:
        decisions.propose(game, me)
        return game.offer_count
    business.manage(game, me)
    return 0
