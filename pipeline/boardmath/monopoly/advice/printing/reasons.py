"""Why a move or a trade does what the judge found, in the game's terms. The facts are exact."""

from collections.abc import Iterator

from boardmath.core.words import counted, listed
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.standing import Plan, next_bills, rents_of
from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.engine.state import Deal, GameState

LIKELY = 0.05
"""A landing that is less likely than this is no reason for anything."""


def for_move(advice: MonopolyAdvice, me: int) -> str:
    plan, leaves = advice.plan(me), advice.decision(me).moves[0].leaves_jail
    reasons = [] if leaves is None else [_for_jail(advice, plan.after, me, leaves)]
    reasons += (
        _for_building(advice, plan, me) if plan.changes else [] if reasons else [_for_waiting(advice, me)]
    )
    reasons += _for_holding(advice, plan, me)
    return "; ".join(reasons)


def _danger(advice: MonopolyAdvice, state: GameState, me: int) -> str | None:
    """The set of a rival's on which the player's next turn can be expected to cost most."""
    economy, costs = advice.economy, dict[int, float]()
    bills = [each for each in next_bills(economy, state, me) if state.buildings[each.at] and each.landings]
    for each in bills:
        costs[economy.set_of[each.at]] = costs.get(economy.set_of[each.at], 0) + each.amount * each.landings
    worst = [each for each in bills if economy.set_of[each.at] == max(costs, key=costs.__getitem__)]
    if (chance := sum(each.landings for each in worst)) < LIKELY:
        return None
    owner, rent = (
        advice.names[state.owners[worst[0].at] or 0],
        advice.money(max(each.amount for each in worst)),
    )
    return (
        f"about {min(1, chance):.0%} of turns from here land on {owner}'s "
        f"{economy.set_with(worst[0].at).name}, "
        f"for up to {rent}, and {advice.names[me]} would have {advice.money(state.players[me].cash)}"
    )


def _for_jail(advice: MonopolyAdvice, state: GameState, me: int, leaves: bool) -> str:
    if not leaves:
        return (
            _danger(advice, state, me)
            or "a prisoner pays no rent, and doubles may still bring a free way out"
        )
    means, fine = advice.economy.worth(state, me), advice.position.board.rules.jail_fine
    if means < fine:
        return (
            f"{advice.names[me]} couldn't raise the {advice.money(fine)} fine once the tries at doubles "
            "run out"
        )
    unsold = sum(state.owners[at] is None for at in advice.economy.deeds)
    return (
        f"the bank still has {counted(unsold, 'deed')} to sell"
        if unsold
        else "moving brings the salary nearer"
    )


def _for_building(advice: MonopolyAdvice, plan: Plan, me: int) -> Iterator[str]:
    economy, state = advice.economy, advice.state
    before, after = rents_of(economy, state, me), rents_of(economy, plan.after, me)
    best = max(plan.changes, key=lambda at: after.get(at, 0) - before.get(at, 0))
    name, rent = economy.deeds[best].name, advice.money(after.get(best, 0))
    if best not in before:
        yield (
            f"{name} earns again, at {rent} a landing" if best in after else "the cash is of more use in hand"
        )
        return
    streets, misses = economy.set_with(best).positions, 1.0
    for rival in advice.everyone:
        if rival != me and state.players[rival].jail_tries is None:
            misses *= max(
                0, 1 - sum(b.landings for b in next_bills(economy, plan.after, rival) if b.at in streets)
            )
    soon = (
        f", and a rival is about {1 - misses:.0%} likely to land on {economy.set_with(best).name} within "
        "a round"
    )
    yield (
        f"{name}'s rent rises from {advice.money(before[best])} to "
        f"{rent}{soon if 1 - misses > LIKELY else ''}"
    )


def _for_holding(advice: MonopolyAdvice, plan: Plan, me: int) -> Iterator[str]:
    economy, after = advice.economy, plan.after
    needy = [
        advice.names[rival]
        for rival in advice.everyone
        if rival != me and any(min(each.levels) < HOTEL - 1 for each in economy.full_groups(after, rival))
    ]
    had, left = economy.stock(advice.state)[0], economy.stock(after)[0]
    if needy and had > left == 0:
        yield f"it takes the bank's last {counted(had, 'house')}, so {listed(needy)} can't build"
    elif (
        needy
        and left < HOTEL - 1
        and any(min(each.levels) == HOTEL - 1 for each in economy.full_groups(after, me))
    ):
        yield f"a hotel would hand back houses that {listed(needy)} could use"


def _for_waiting(advice: MonopolyAdvice, me: int) -> str:
    groups = advice.economy.full_groups(advice.state, me)
    if not groups:
        return f"{advice.names[me]} has no full group to build on"
    if all(min(each.levels) == HOTEL for each in groups):
        return "every street that can have a hotel has one"
    if not advice.economy.stock(advice.state)[0] and all(min(each.levels) != HOTEL - 1 for each in groups):
        return "the bank has no houses"
    if len(advice.decision(me).moves) == 1:
        return (
            f"{advice.money(advice.state.players[me].cash)} and spare deeds won't pay for a building that "
            "helps"
        )
    return _danger(advice, advice.state, me) or "no plan that was tried does better than keeping the cash"


def for_trade(advice: MonopolyAdvice, deal: Deal) -> str:
    """The end of a sentence that starts with "It"."""
    economy, after, reasons = advice.economy, advice.after(deal), []
    purses = []
    completed = economy.completed(advice.state, after)
    for me, name in enumerate(advice.names):
        whole = [economy.sets[index] for index, owner in completed if owner == me]
        growing = [
            economy.sets[each.set_index]
            for each in economy.full_groups(after, me)
            if min(each.levels) < HOTEL
        ]
        if whole:
            builds = any(each.kind == "street" for each in whole)
            purse = f", who then has {advice.money(after.players[me].cash)} to build with" if builds else ""
            reasons.append(f"completes {listed(each.name for each in whole)} for {name}{purse}")
        elif growing and deal.cash.get(me, 0) > 0:
            purses.append(
                f"gives {name} {advice.money(deal.cash[me])} toward {listed(each.name for each in growing)}"
            )
    first, *rest = reasons + purses or ["completes no group"]
    return first + (f". It {'; it '.join(rest)}" if rest else "")
