"""Deals, prices and building plans in words."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from boardmath.core.intervals import Estimate
from boardmath.core.words import listed, money
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.economy import MORTGAGED, Economy
from boardmath.monopoly.advice.judge import Pricing
from boardmath.monopoly.advice.standing import building_stages
from boardmath.monopoly.board.config import Board, buildings_in_words
from boardmath.monopoly.engine.config.position import Position, transfers_in_words
from boardmath.monopoly.engine.state import Deal, GameState
from boardmath.monopoly.exact.income import DeedSet, deed_sets
from boardmath.play.judge import phrases
from boardmath.play.judge.prices import about
from boardmath.play.judge.sitting import Reason

_in_full = partial(listed, most=sys.maxsize)


def strategies(advice: MonopolyAdvice) -> str:
    """The one strategy that everyone plays, or each player's."""
    described: list[str] = [each.describe() for each in advice.strategies]
    if len(set(described)) == 1:
        return described[0]
    return "; ".join(f"{name}: {each}" for name, each in zip(advice.names, described, strict=True))


def set_in_words(deeds: DeedSet) -> str:
    return {"railroad": "the railroads", "utility": "the utilities"}.get(deeds.kind, deeds.name)


def readers_for(board: Board, currency: str | None) -> phrases.Readers:
    """For the facts in the judge's reasons."""
    sets = deed_sets(board)
    return {
        "money": lambda amount: money(amount, currency),
        "square": lambda at: board.squares[at].name,
        "group": lambda index: set_in_words(sets[index]),
    }


def why(advice: MonopolyAdvice, reasons: Sequence[Reason], subject: str = "it") -> str:
    position = advice.position
    return phrases.why(
        reasons,
        advice.names,
        readers_for(position.board, position.currency or position.board.currency),
        subject,
    )


def round_limit(advice: MonopolyAdvice) -> str:
    return (
        f"{advice.win_rates.unfinished:.1%} of the position's whole games hit the "
        f"{advice.position.max_rounds:,}-round limit and went to the richest player."
    )


def deal_in_words(position: Position, state: GameState, deal: Deal) -> str:
    """Who gives what to whom. `state` is the one before the deal."""
    return transfers_in_words(
        position.with_state(state).transfers(deal), position.currency or position.board.currency
    )


def terms(advice: MonopolyAdvice, deal: Deal) -> str:
    return deal_in_words(advice.position, advice.state, deal)


def changes_in_words(economy: Economy, state: GameState, levels: Mapping[int, int]) -> str:
    """What to do to reach these levels, in an order that is legal, or nothing if there are none."""
    board = economy.board

    def names(positions: Iterable[int]) -> str:
        return _in_full(board.squares[at].name for at in positions)

    steps = []
    if mortgages := [at for at, level in levels.items() if level == MORTGAGED]:
        steps.append(f"mortgage {names(mortgages)}")
    if lifts := [at for at in levels if at in state.mortgaged]:
        steps.append(f"pay off {names(lifts)}")
    for stage in building_stages(economy, state, levels):
        builds = []
        for group in stage:
            streets = board.groups()[group]
            for level in sorted({levels[at] for at in streets if levels.get(at, 0) > 0}, reverse=True):
                chosen = [at for at in streets if levels.get(at) == level]
                where = f"each {group} street" if chosen == streets else names(chosen)
                builds.append(f"{buildings_in_words(level)} on {where}")
        steps.append(f"build up to {_in_full(builds)}")
    return ", then ".join(steps)


def move_in_words(advice: MonopolyAdvice, me: int, rank: int = 0) -> str:
    leaves, player = advice.decision(me).moves[rank].leaves_jail, advice.state.players[me]
    building = changes_in_words(advice.economy, advice.state, advice.plan(me, rank).changes)
    if leaves is None:
        return building or ("build nothing" if advice.economy.full_groups(advice.state, me) else "play on")
    jail = "stay in jail" if not leaves else f"{'use a card' if player.jail_cards else 'pay'} to leave jail"
    return f"{jail}; {building}" if building else jail


def payment(advice: MonopolyAdvice, sale: Pricing, price: float) -> str:
    """A price, said the way that the money goes."""
    price = _round_price(advice, sale, price)
    return f"{advice.names[sale.seller if price < 0 else sale.buyer]} pays {advice.money(abs(price))}"


def estimated_payment(advice: MonopolyAdvice, sale: Pricing, price: Estimate) -> str:
    """With its interval, in the same payer's money."""
    way = -1 if _round_price(advice, sale, price.value) < 0 else 1
    low, high = sorted(way * _round_price(advice, sale, end) for end in (price.low, price.high))
    return f"{payment(advice, sale, price.value)} (likely {advice.money(low)} to {advice.money(high)})"


def _round_price(advice: MonopolyAdvice, sale: Pricing, price: float) -> int:
    return about(price, advice.economy.price_step, sale.stated, min(sale.curve), max(sale.curve))
