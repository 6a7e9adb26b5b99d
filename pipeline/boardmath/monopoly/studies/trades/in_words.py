"""Written advice in full: the answer, its details, and then the article's measures."""

from collections.abc import Sequence

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import listed
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.judge import Pricing
from boardmath.monopoly.advice.printing import details, phrases
from boardmath.monopoly.advice.printing.in_words import answer
from boardmath.monopoly.studies.trades.approaches import Target
from boardmath.monopoly.studies.trades.deeds import DeedValue
from boardmath.monopoly.studies.trades.measures import Measures
from boardmath.monopoly.studies.trades.paths import DEPTH, Path
from boardmath.monopoly.studies.trades.trajectory import stakes
from boardmath.play.judge.phrases import points

_DEEDS_SHOWN = 8


def full_words(advice: MonopolyAdvice, *, brief: bool) -> Parts:
    measures = Measures(advice)
    yield from answer(advice)
    yield from details.standings(advice)
    yield from details.bids(advice)
    for trade in advice.trades:
        yield from details.trade(advice, trade, _rules_of_thumb(measures, trade))
        yield from (
            f"{details.price(advice, sale)} {_fair_price(measures, trade, sale)}" for sale in trade.prices
        )
    if advice.searches:
        yield from details.search(advice)
    if not brief:
        yield from _deeds(advice, measures.deeds)
        yield Heading("Looking up to three trades ahead")
        for me, paths in measures.paths.items():
            yield from _paths(advice, me, paths)
        yield "These paths assume partners who go by the two-player rule. A sharper one may ask for more."
        yield from _approaches(advice, measures.targets)
    yield from details.how(advice)


def _rules_of_thumb(measures: Measures, trade: JudgedTrade) -> dict[str, list[str]]:
    advice = measures.advice
    gains = measures.projector.gains(advice.state, trade.deal)
    two_player, n_body = [""] * len(gains), [""] * len(gains)
    for me in trade.traders:
        rulings = stakes(gains, me, trade.traders).rulings(advice.position)
        two_player[me] = "accept" if rulings["two_player_accepts"] else "refuse"
        n_body[me] = "accept" if rulings["n_body_accepts"] else "refuse"
    return {"NPV gain": [*map(advice.money, gains)], "2-player rule": two_player, "N-body rule": n_body}


def _fair_price(measures: Measures, trade: JudgedTrade, sale: Pricing) -> str:
    advice, floor = measures.advice, sale.seller_break_even
    if (fair := measures.npv_fair(trade, sale)) is None:
        return "No price in reach is NPV-fair."
    words = f"At the NPV-fair price, {phrases.payment(advice, sale, fair)}"
    if floor and (tax := advice.economy.rounded(floor.value) - advice.economy.rounded(fair)) > 0:
        words += f", so {advice.names[sale.seller]}'s denial and position tax is {advice.money(tax)}"
    return f"{words}."


def _deeds(advice: MonopolyAdvice, deeds: Sequence[DeedValue]) -> Parts:
    mine = [each for each in deeds if each.owner in advice.advised]
    mine = [each for each in mine if each.change or each.advice not in ("built", "keep")]
    mine.sort(key=lambda each: (each.advice != "sell", -max(each.denial.values())))
    rows = []
    for deed in mine[:_DEEDS_SHOWN]:
        rival, sale = max(deed.denial, key=deed.denial.__getitem__), str(deed.advice)
        if deed.change and deed.buyer is not None:
            change = points(deed.change)
            sale += f": {change} if {advice.names[deed.buyer]} pays {advice.money(deed.price or 0)}"
        denies = f"{deed.denial[rival]:.1f} to {advice.names[rival]}"
        rows.append([advice.economy.deeds[deed.at].name, advice.names[deed.owner], denies, sale])
    if rows:
        yield Heading("The deeds that matter most")
        yield Grid(["deed", "owner", "EPT denied", "sell it to build?"], rows)
        yield "A sale's figure is the owner's change in points. The buyer may well refuse that price."


def _paths(advice: MonopolyAdvice, me: int, paths: Sequence[Path]) -> Parts:
    name, good = advice.names[me], [path for path in paths if path.passes("worthwhile")]

    def described(path: Path) -> str:
        steps = (step.terms(advice.position) for step in path.steps())
        return f"({points(path.impact)} points): {', then '.join(steps)}."

    def reach(depth: int) -> str:
        states = [advice.state, *(path.state for path in good if len(path.steps()) <= depth)]
        return f"{max(advice.reach.at_cash(state, me) for state in states):.0f}"

    if good:
        best = max(good, key=lambda path: path.impact.value)
        now, *later = map(reach, range(DEPTH + 1))
        yield (
            f"{name}'s EPT within reach goes from {now} to {listed(later)} with one, two and three "
            f"trades. The best path {described(best)}"
        )
    else:
        yield f"{name} has no path that the others would accept and that surely adds win chance."
    if dead := [path for path in paths if path.dead_end and path.agreed and len(path.steps()) == 1]:
        yield f"A dead end for {name} {described(dead[0])}"


def _approaches(advice: MonopolyAdvice, targets: Sequence[Target]) -> Parts:
    guess, shown, rows = advice.position.guess_probability, 3 if advice.player is None else 7, []
    for target in targets:
        at_once = [advice.names[target.buyer], target.color_group, points(target.impact), "all at once"]
        for order in target.orders(guess)[:shown]:
            in_turn = ["", "", "", " then ".join(advice.names[each.player] for each in order.sellers)]
            cost = order.information_cost.value
            refused = f", {order.p_refused:.0%} refused" if order.p_refused else ""
            prices = [advice.money(target.list_price + cost), advice.money(cost) + refused]
            rows.append((at_once if order.at_once else in_turn) + prices)
    if not rows:
        return
    columns = ["buyer", "set", "points at list price", "approach", "expect to pay"]
    yield Heading("Buying a set from several players")
    yield Grid([*columns, "cost of showing your hand"], rows)
    yield (
        "One offer to all at once reveals nothing. Otherwise, each later seller guesses the plan "
        f"{guess:.0%} of the time, and then raises the price."
    )
