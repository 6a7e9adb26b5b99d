"""Written advice with the article's measures: NPVs, deeds, paths and orders of approach."""

from collections.abc import Sequence

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import listed
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice, PricedSale
from boardmath.monopoly.advice.printing import in_words, phrases
from boardmath.monopoly.advice.printing.phrases import points
from boardmath.monopoly.studies.trades.acceptance import npv_fair
from boardmath.monopoly.studies.trades.approaches import Target
from boardmath.monopoly.studies.trades.deeds import DeedValue
from boardmath.monopoly.studies.trades.measures import Measures
from boardmath.monopoly.studies.trades.paths import DEPTH, Path

_DEEDS_SHOWN = 8


def full_words(advice: MonopolyAdvice, *, brief: bool, searched: bool) -> Parts:
    return in_words.in_words(advice, _Asides(advice), brief=brief, searched=searched)


class _Asides(Measures, in_words.Asides):
    def on_trade(self, trade: JudgedTrade) -> dict[str, list[str]]:
        everyone = self.advice.everyone
        two_player, n_body = [""] * len(everyone), [""] * len(everyone)
        for me in trade.traders:
            two_player[me], n_body[me] = (
                "accept" if yes else "refuse" for yes in self.acceptance(trade, me)[:2]
            )
        gains = [self.advice.money(each) for each in self.npv_gains(trade)]
        return {"NPV gain": gains, "2-player rule": two_player, "N-body rule": n_body}

    def on_price(self, priced: PricedSale) -> list[str]:
        advice, sale, floor = self.advice, priced.sale, priced.pricing.seller_break_even
        if (fair := npv_fair(self.projector, sale)) is None:
            return ["No price in reach is NPV-fair."]
        words = f"At the NPV-fair price, {phrases.payment(advice, sale, fair)}"
        if floor and (tax := advice.economy.rounded(floor.value) - advice.economy.rounded(fair)) > 0:
            words += f", so {advice.names[sale.seller]}'s denial and position tax is {advice.money(tax)}"
        return [f"{words}."]

    def sections(self) -> Parts:
        yield from _deeds(self.advice, self.deeds)
        yield Heading("Looking up to three trades ahead")
        for me, paths in self.paths.items():
            yield from _paths(self.advice, me, paths)
        yield "These paths assume partners who go by the two-player rule. A sharper one may ask for more."
        if self.targets:
            yield from _approaches(self.advice, self.targets)


def _deeds(advice: MonopolyAdvice, deeds: Sequence[DeedValue]) -> Parts:
    mine = [each for each in deeds if each.owner in advice.advised]
    mine = [each for each in mine if each.verdict or each.advice not in ("built", "keep")]
    mine.sort(key=lambda each: (each.advice != "sell", -max(each.denial.values())))
    rows = []
    for deed in mine[:_DEEDS_SHOWN]:
        rival, sale = max(deed.denial, key=deed.denial.__getitem__), str(deed.advice)
        if deed.verdict and deed.buyer is not None:
            change = points(deed.verdict.changes[deed.owner])
            sale += f": {change} if {advice.names[deed.buyer]} pays {advice.money(deed.price or 0)}"
        denies = f"{deed.denial[rival]:.1f} to {advice.names[rival]}"
        rows.append([advice.economy.deeds[deed.at].name, advice.names[deed.owner], denies, sale])
    if rows:
        yield Heading("The deeds that matter most")
        yield Grid(["deed", "owner", "EPT denied", "sell it to build?"], rows)
        yield "A sale's figure is the owner's change in points. The buyer may well refuse that price."


def _paths(advice: MonopolyAdvice, me: int, paths: Sequence[Path]) -> Parts:
    name, good = advice.names[me], [path for path in paths if path.passes("worthwhile", me)]

    def described(path: Path) -> str:
        steps = (
            phrases.deal_in_words(advice.position, s.parent.state, s.deal) for s in path.steps() if s.parent
        )
        return f"({points(path.impact(me))} points): {', then '.join(steps)}."

    def reach(depth: int) -> str:
        states = [advice.state, *(path.state for path in good if len(path.steps()) <= depth)]
        return f"{max(advice.reach.at_cash(state, me) for state in states):.0f}"

    if good:
        best = max(good, key=lambda path: path.impact(me).value)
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
        buyer, name = target.buyer, advice.economy.sets[target.set_index].name
        at_once = [advice.names[buyer], name, points(target.verdict.changes[buyer]), "all at once"]
        for order in target.orders(guess)[:shown]:
            in_turn = ["", "", "", " then ".join(advice.names[each.player] for each in order.sellers)]
            cost, refused = (
                order.information_cost[0],
                f", {order.p_refused:.0%} refused" if order.p_refused else "",
            )
            prices = [advice.money(target.list_price + cost), advice.money(cost) + refused]
            rows.append((at_once if order.at_once else in_turn) + prices)
    yield Heading("Buying a set from several players")
    yield Grid(
        ["buyer", "set", "points at list price", "approach", "expect to pay", "cost of showing your hand"],
        rows,
    )
    yield (
        "One offer to all at once reveals nothing. Otherwise, each later seller guesses the plan "
        f"{guess:.0%} of the time, and then raises the price."
    )
