"""The advice that looks beyond the trades on the table: deeds, paths and orders of approach."""

from collections.abc import Sequence

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import listed, money
from boardmath.monopoly.advice.advice import Advice
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.printing.phrases import points
from boardmath.monopoly.studies.trades.approaches import Order, Target
from boardmath.monopoly.studies.trades.paths import DEPTH, Path

_DEEDS_SHOWN = 8


def further_ahead(advice: Advice) -> Parts:
    yield from _deeds(advice)
    yield from _paths(advice)
    yield from _approaches(advice)


def _deeds(advice: Advice) -> Parts:
    mine = [each for each in advice.deeds if each.owner in advice.advised]
    mine = [each for each in mine if each.verdict or each.advice not in ("built", "keep")]
    mine.sort(key=lambda each: (each.advice != "sell", -max(each.denial.values())))
    rows = []
    for deed in mine[:_DEEDS_SHOWN]:
        rival, sale = max(deed.denial, key=deed.denial.__getitem__), str(deed.advice)
        if deed.verdict and deed.buyer is not None:
            change = points(deed.verdict.changes[deed.owner])
            sale += f": {change} if {advice.names[deed.buyer]} pays {money(deed.price or 0, advice.currency)}"
        denies = f"{deed.denial[rival]:.1f} to {advice.names[rival]}"
        rows.append([advice.economy.deeds[deed.at].name, advice.names[deed.owner], denies, sale])
    if rows:
        yield Heading("The deeds that matter most")
        yield Grid(["deed", "owner", "EPT denied", "sell it to build?"], rows)
        yield "A sale's figure is the owner's change in points. The buyer may well refuse that price."


def _paths(advice: Advice) -> Parts:
    def in_words(path: Path) -> str:
        steps = (
            phrases.deal_in_words(advice.position, s.parent.state, s.deal) for s in path.steps() if s.parent
        )
        return ", then ".join(steps)

    yield Heading("Looking up to three trades ahead")
    for me, paths in advice.paths.items():
        name = advice.names[me]
        good = [path for path in paths if path.passes("worthwhile", me)]
        if good:
            best = max(good, key=lambda path: path.impact(me).value)
            now, *later = (f"{_reach(advice, me, good, depth):.0f}" for depth in range(DEPTH + 1))
            yield (
                f"{name}'s EPT within reach goes from {now} to {listed(later)} with one, two and three "
                f"trades. The best path ({points(best.impact(me))} points): {in_words(best)}."
            )
        else:
            yield f"{name} has no path that the others would accept and that surely adds win chance."
        if dead := [path for path in paths if path.dead_end and path.agreed and len(path.steps()) == 1]:
            yield f"A dead end for {name} ({points(dead[0].impact(me))} points): {in_words(dead[0])}."
    yield "These paths assume partners who go by the two-player rule. A sharper one may ask for more."


def _reach(advice: Advice, me: int, paths: Sequence[Path], depth: int) -> float:
    states = [advice.state, *(path.state for path in paths if len(path.steps()) <= depth)]
    return max(advice.appraiser.reach.at_cash(state, me) for state in states)


def _approaches(advice: Advice) -> Parts:
    if advice.targets:
        yield Heading("Buying a set from several players")
        guess, shown = advice.position.guess_probability, 3 if advice.player is None else 7
        prices = ["expect to pay", "cost of showing your hand"]
        rows = [_approach(advice, t, order) for t in advice.targets for order in t.orders(guess)[:shown]]
        yield Grid(["buyer", "set", "points at list price", "approach", *prices], rows)
        yield (
            "One offer to all at once reveals nothing. Otherwise, each later seller guesses the plan "
            f"{guess:.0%} of the time, and then raises the price."
        )


def _approach(advice: Advice, target: Target, order: Order) -> list[str]:
    cost, first = order.information_cost[0], order.at_once
    return [
        advice.names[target.buyer] if first else "",
        advice.economy.sets[target.set_index].name if first else "",
        points(target.verdict.changes[target.buyer]) if first else "",
        "all at once" if first else " then ".join(advice.names[each.player] for each in order.sellers),
        money(target.list_price + cost, advice.currency),
        money(cost, advice.currency) + (f", {order.p_refused:.0%} refused" if order.p_refused else ""),
    ]
