"""Expected-value play, round by round, in compiled code. `trajectory` sets it up and explains it."""

import numpy as np
from numpy.typing import NDArray

from boardmath.core.compiled import compiled, jitable
from boardmath.core.markov import Floats

Ints = NDArray[np.int64]

# A step is a deed to keep unmortgaged, or one building.
COST, REFUND, GAIN, RATE, HOUSES, HOTELS, SET, IS_SPARE, IS_DEED, HELD = range(10)
CASH, EPT, WORTH, BUILDINGS, IS_IN = range(5)
MORTGAGE_MARGIN = 2.0
"""A deed is mortgaged to build only if the buildings earn this many times as much, dollar for dollar."""


@compiled
def project(steps: Floats, starts: Ints, stock: Floats, pay: Floats, reserve: float, out: Floats) -> None:
    """Fills `out[round, player]`, given the cash and IS_IN of round 0. Changes `steps` and `stock`."""
    players = out.shape[1]
    for me in range(players):
        _take_stock(steps, starts[me], starts[me + 1], out[0, me])
    for t in range(1, len(out)):
        rents, salary = 0.0, pay[t]
        for me in range(players):
            now = out[t, me]
            now[CASH], now[IS_IN] = out[t - 1, me, CASH], out[t - 1, me, IS_IN]
            if now[IS_IN]:
                now[CASH] -= _build(steps, starts[me], starts[me + 1], stock, now[CASH] - reserve)
                _take_stock(steps, starts[me], starts[me + 1], now)
                rents += now[EPT]
        # Nobody pays more than they have, so a bankruptcy creates no money.
        paid = 0.0
        for me in range(players):
            paid += _share_paid(out[t, me], rents, salary)
        for me in range(players):
            now = out[t, me]
            if now[IS_IN]:
                share = _share_paid(now, rents, salary)
                now[CASH] += salary + now[EPT] * (paid - share) - share * (rents - now[EPT])
                now[CASH] += _sell(steps, starts[me], starts[me + 1], stock, -now[CASH], share < 1)
                if share < 1 or now[CASH] < 0:
                    now[CASH], now[IS_IN] = 0.0, 0.0
                _take_stock(steps, starts[me], starts[me + 1], now)


@jitable
def _share_paid(now: Floats, rents: float, salary: float) -> float:
    owed, means = rents - now[EPT], max(0.0, now[WORTH] + salary)
    return 0.0 if not now[IS_IN] else 1.0 if owed <= means else float(means / owed)


@jitable
def _take_stock(steps: Floats, first: int, end: int, now: Floats) -> None:
    now[EPT], now[WORTH], now[BUILDINGS] = 0.0, now[CASH], 0.0
    for s in range(first, end):
        if steps[s, HELD]:
            now[EPT] += steps[s, GAIN]
            now[WORTH] += steps[s, REFUND]
            now[BUILDINGS] += 1 - steps[s, IS_DEED]


@jitable
def _build(steps: Floats, first: int, end: int, stock: Floats, budget: float) -> float:
    """Buys steps in order until one is too dear. Returns the cash spent, net of mortgages."""
    spent = 0.0
    for s in range(first, end):
        if steps[s, HELD] or steps[s, GAIN] < 0 or _is_blocked(steps, first, s, stock):
            continue
        loans, last = 0.0, end
        while loans < steps[s, COST] + spent - budget and last > s + 1:
            last -= 1
            loans += steps[last, REFUND] * _may_mortgage(steps, last, s)
        if loans < steps[s, COST] + spent - budget:
            break
        for spare in range(last, end):
            if _may_mortgage(steps, spare, s):
                steps[spare, HELD] = 0
        spent += steps[s, COST] - loans
        _hold(steps, s, stock, 1)
    return spent


@jitable
def _may_mortgage(steps: Floats, spare: int, wanted: int) -> bool:
    earns_less = MORTGAGE_MARGIN * steps[spare, RATE] < steps[wanted, RATE]
    return bool(steps[spare, HELD] and steps[spare, IS_SPARE] and not steps[wanted, IS_SPARE] and earns_less)


@jitable
def _is_blocked(steps: Floats, first: int, s: int, stock: Floats) -> bool:
    """Whether a building needs what the bank lacks, or the step before it in its group."""
    if steps[s, IS_DEED]:
        return False
    if steps[s, HOUSES] > stock[0] or steps[s, HOTELS] > stock[1]:
        return True
    for before in range(s - 1, first - 1, -1):
        if steps[before, SET] == steps[s, SET]:
            return not steps[before, HELD]
    return False


@jitable
def _sell(steps: Floats, first: int, end: int, stock: Floats, debt: float, everything: bool) -> float:
    """Gives up steps from the last, until the debt is met. Returns what that raises."""
    raised = 0.0
    for s in range(end - 1, first - 1, -1):
        if steps[s, HELD] and (everything or raised < debt):
            # A hotel that the bank can't break into houses takes more of its group down with it.
            for lower in range(s, first - 1, -1):
                if steps[lower, HELD] and steps[lower, SET] == steps[s, SET]:
                    raised += steps[lower, REFUND]
                    _hold(steps, lower, stock, 0)
                    if stock[0] >= 0:
                        break
    return raised


@jitable
def _hold(steps: Floats, s: int, stock: Floats, held: int) -> None:
    steps[s, HELD] = held
    stock[0] -= (2 * held - 1) * steps[s, HOUSES]
    stock[1] -= (2 * held - 1) * steps[s, HOTELS]
