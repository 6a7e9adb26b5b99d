"""The one investment that a player facing bankruptcy may make."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardmath.wheeler_dealer.bets import Bet
from boardmath.wheeler_dealer.exchange import Exchange


@dataclass(frozen=True)
class Band:
    """The best bet for a range of cash and a range of shortfall. Both ends count, and None is no end."""

    cash_from: int
    cash_to: int | None
    shortfall_from: int
    shortfall_to: int | None
    bet: Bet | None


def bands(exchange: Exchange) -> Iterator[Band]:
    """A bet saves a player if it wins and its gain covers the shortfall: what they owe beyond their cash.

    So the best is the likeliest of those that they can pay for and that gain enough.
    """
    bets = sorted(exchange.bets(), key=lambda bet: (-bet.p_win, -bet.gain, bet.stake))
    minimum = exchange.last_ditch_minimum
    ladders: dict[int, list[Bet]] = {0: []}
    latest: list[Bet] = []
    for cash in sorted({max(minimum, bet.stake) for bet in bets}):
        if (ladder := _ladder([bet for bet in bets if bet.stake <= cash])) != latest:
            ladders[cash] = latest = ladder
    ends = [*(cash - 1 for cash in list(ladders)[1:]), None]
    for (cash, ladder), end in zip(ladders.items(), ends, strict=True):
        covered = 0
        for bet in ladder:
            yield Band(cash, end, covered + 1, bet.gain, bet)
            covered = bet.gain
        yield Band(cash, end, covered + 1, None, None)


def _ladder(likeliest_first: list[Bet]) -> list[Bet]:
    """The bets that gain more than every likelier one."""
    ladder: list[Bet] = []
    for bet in likeliest_first:
        if bet.p_win and bet.gain > (ladder[-1].gain if ladder else 0):
            ladder.append(bet)
    return ladder
