"""Advice as a friend at the table would give it: the answer first, and then the reasons."""

from collections.abc import Sequence

from boardmath.core.intervals import Estimate
from boardmath.core.words import listed, money
from boardmath.monopoly.trades.maths.advice import Advice, JudgedTrade, PricedSale
from boardmath.monopoly.trades.maths.play_outs import Verdict
from boardmath.monopoly.trades.maths.standing import knockout
from boardmath.monopoly.trades.printing import phrases
from boardmath.monopoly.trades.printing.ahead import further_ahead
from boardmath.monopoly.trades.printing.phrases import Grid, Heading, Parts, points


def in_words(advice: Advice, *, brief: bool, searched: bool) -> Parts:
    yield from _answer(advice, searched)
    yield from _standings(advice)
    for trade in advice.trades:
        yield from _trade(advice, trade, [] if brief else advice.prices)
    if searched:
        yield from _search(advice)
    if not brief:
        yield from further_ahead(advice)
    yield from _method(advice, searched)


def _answer(advice: Advice, searched: bool) -> Parts:
    names, me, best = advice.names, advice.player, advice.favorite
    rates = [advice.as_it_stands.win_rate(each).value for each in advice.everyone]
    yield Heading(advice.position.title or advice.position.name)
    if me in (None, best):
        yield f"{names[best]} is the favorite, and wins {rates[best]:.0%} of games from here."
    elif me is not None:
        favorite = f"{names[best]} is the favorite, at {rates[best]:.0%}."
        yield f"{names[me]} wins {rates[me]:.0%} of games from here. {favorite}"
    for trade in advice.trades:
        yield f"{trade.trade.name}: {_ruling(advice, trade)}"
    if searched and advice.search.suggestions:
        top = advice.search.suggestions[0]
        terms = phrases.deal_in_words(advice.position, advice.state, top.deal)
        yield f"The best trade to offer: {terms}. {_effects(advice, top.verdict, top.traders)}"
    elif searched:
        whose = "" if me is None else f" for {names[me]}"
        yield f"There is no trade to suggest{whose}: none was found that every party gains from."


def _ruling(advice: Advice, trade: JudgedTrade) -> str:
    me, changes = advice.player, trade.verdict.changes
    effects = _effects(advice, trade.verdict, trade.traders)
    if me is not None and me in trade.traders:
        _, low, high = changes[me]
        return f"{'take it' if low > 0 else 'turn it down' if high < 0 else 'too close to call'}. {effects}"
    if losers := [advice.names[each] for each in trade.traders if changes[each].high < 0]:
        return f"a loss for {listed(losers)}. {effects}"
    all_gain = all(changes[each].low > 0 for each in trade.traders)
    return f"{'good for every party' if all_gain else 'too close to call'}. {effects}"


def _effects(advice: Advice, verdict: Verdict, traders: Sequence[int]) -> str:
    def effect(me: int, unit: str) -> str:
        change = verdict.changes[me]
        if change.low <= 0 <= change.high:
            return f"{advice.names[me]} sees no clear change"
        verb = "gains" if change.value > 0 else "loses"
        return f"{advice.names[me]} {verb} {100 * abs(change.value):.1f}{unit}"

    shown = list(dict.fromkeys([*traders, *([] if advice.player is None else [advice.player])]))
    first = next((each for each in shown if verdict.changes[each].low * verdict.changes[each].high > 0), None)
    return listed(effect(each, " points of win chance" if each == first else "") for each in shown) + "."


def _chance(rate: Estimate) -> str:
    return f"{rate.value:.1%} ±{100 * rate.margin:.1f}"


def _standings(advice: Advice) -> Parts:
    state, reach = advice.state, advice.appraiser.reach
    yield Heading("Where everyone stands")
    yield Grid(
        ["player", "wins", "race", "cash", "EPT now", "within reach", "ceiling"],
        [
            [
                advice.names[me],
                _chance(advice.as_it_stands.win_rate(me)),
                advice.race_states[me].replace("_", " "),
                money(state.players[me].cash, advice.currency),
                round(advice.economy.ept(state, me), 1),
                round(reach.at_cash(state, me), 1),
                round(reach.ceiling(state, me), 1),
            ]
            for me in advice.everyone
        ],
    )
    yield "EPT is the rent from one opponent's turn. The race assumes average rolls; the wins allow for luck."
    for me in advice.advised:
        plan, name = advice.plans[me], advice.names[me]
        keep = f"{money(plan.reserve, advice.currency)} in reserve"
        if plan.changes:
            steps = phrases.changes_in_words(advice.economy, state, plan.changes)
            outlay = f"{'takes' if plan.cost >= 0 else 'frees'} {money(abs(plan.cost), advice.currency)}"
            yield f"{name} should {steps}. That {outlay} and lifts EPT to {plan.ept:.1f}. Keep {keep}."
        else:
            yield f"{name} has nothing to build now, and should aim to keep {keep}."
    yield from _knockouts(advice)


def _knockouts(advice: Advice) -> Parts:
    me = advice.favorite if advice.player is None else advice.player
    ept, name = advice.plans[me].ept, advice.names[me]
    for rival in (each for each in advice.everyone if each != me):
        played = knockout(advice.bankrupt_in, me, rival)
        if played.rounds and ept > 1e-9:
            turns = advice.state.players[rival].cash / ept
            yield (
                f"{advice.names[rival]}'s cash covers {turns:,.0f} turns of {name}'s rent. They go out "
                f"before {name} in {played.chance.value:.0%} of games, typically in round {played.rounds[1]}."
            )


def _trade(advice: Advice, trade: JudgedTrade, prices: Sequence[PricedSale]) -> Parts:
    position, verdict, reach = advice.position, trade.verdict, advice.appraiser.reach

    def rules(me: int) -> list[str]:
        stakes = trade.stakes(me)
        balance = stakes.n_body_balance(position.proposer_coupling, position.bystander_coupling)
        return ["accept" if yes else "refuse" for yes in (stakes.two_player_accepts(), balance >= 0)]

    yield Heading(f"Trade: {trade.trade.name}")
    yield f"{phrases.deal_in_words(position, advice.state, trade.deal) or 'Nothing changes hands'}."
    yield Grid(
        ["player", "points", "then wins", "EPT within reach", "NPV gain", "two-player rule", "N-body rule"],
        [
            [
                advice.names[me],
                points(verdict.changes[me]),
                f"{verdict.win_rates[me]:.1%}",
                f"{reach.at_cash(advice.state, me):.0f} to {reach.at_cash(trade.after, me):.0f}",
                money(trade.npv_gains[me], advice.currency),
                *(rules(me) if me in trade.traders else ["", ""]),
            ]
            for me in advice.everyone
        ],
    )
    yield from (_price(advice, each) for each in prices if each.trade == trade.trade.name)


def _price(advice: Advice, priced: PricedSale) -> str:
    sale, found = priced.sale, priced.pricing
    seller, buyer = advice.names[sale.seller], advice.names[sale.buyer]

    def sum_of(price: int) -> str:
        return money(advice.economy.rounded(price), advice.currency)

    floor, cap = found.seller_break_even, found.buyer_break_even
    if floor is None:
        asks = f"{seller} loses at any price that {buyer} can pay"
    elif floor.value > sale.lowest:
        asks = f"{seller} breaks even at about {sum_of(floor.value)}"
    else:
        asks = f"{seller} loses nothing at any price"
    if cap is None:
        offers = f"{buyer} loses at any price"
    elif cap.value < sale.highest:
        offers = f"{buyer} can pay up to about {sum_of(cap.value)}"
    else:
        offers = f"{buyer} loses nothing even paying all their cash"
    nash = f"the Nash price is {sum_of(found.nash.value)}" if found.nash else "no price suits both"
    fair = "No price in reach is NPV-fair"
    if priced.npv_fair is not None:
        fair = f"The NPV-fair price is {sum_of(priced.npv_fair)}"
        if floor:
            tax = advice.economy.rounded(floor.value) - advice.economy.rounded(priced.npv_fair)
            fair += f", so {seller}'s denial and position tax is {sum_of(tax)}"
    lowest = min(each or 0 for each in (floor and floor.value, cap and cap.value, priced.npv_fair))
    minus = f" A minus means that {seller} pays." if lowest < 0 else ""
    return f"{asks}, and {offers}: {nash}. {fair}.{minus}"


def _search(advice: Advice) -> Parts:
    found = advice.search
    yield Heading("Trades to offer")
    if len(advice.names) == 2:
        yield "With two players, one's gain is the other's loss, so no trade can help both."
        return
    for rank, each in enumerate(found.suggestions, 1):
        yield f"{rank}. {phrases.deal_in_words(advice.position, advice.state, each.deal)}."
    if found.suggestions:
        rows = [[rank, *map(points, each.verdict.changes)] for rank, each in enumerate(found.suggestions, 1)]
        yield Grid(["trade", *advice.names], rows)
    if not found.considered:
        yield "There are no deeds that could be traded."
        return
    more = "" if found.is_complete else " (there are more, too many to list)"
    yield (
        f"Of {found.considered:,} exchanges{more}, {found.dominated:,} were pruned as dominated "
        f"({found.dominated / found.considered:.0%}). Of the rest, {found.raced} were played, "
        f"{found.finalists} were measured again on fresh dice, and {len(found.suggestions) or 'none'} "
        f"helped every party there. That took {found.games:,} games."
    )


def _method(advice: Advice, searched: bool) -> Parts:
    position = advice.position
    playing = phrases.strategies(advice.names, position.strategies())
    shares = [each.verdict.unfinished for each in advice.trades]
    shares += [each.verdict.unfinished for each in advice.search.suggestions] if searched else []
    after = f" (at most {max(shares):.1%} after a trade)" if shares else ""
    yield Heading("How this was worked out")
    yield (
        f"The position was played to the end {position.games:,} times (seed {position.seed}; strategy: "
        f"{playing}), and each trade on the same dice with and without it. "
        f"{advice.as_it_stands.unfinished:.1%} of games hit the {position.max_rounds:,}-round limit and "
        f"went to the richest player{after}. ± marks a 95% interval."
    )
    if all(each.strategy == "no-trade" for each in position.strategies()):
        yield (
            "Nobody trades again in those games, so a kept deed fetches nothing later. "
            "To allow for that, try --strategy growth."
        )
