"""Advice as a friend at the table would give it: the answer first, and then the reasons."""

from collections.abc import Sequence

from boardmath.core.intervals import Estimate
from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import money
from boardmath.monopoly.advice.advice import Advice, JudgedTrade, PricedSale
from boardmath.monopoly.advice.play_outs import SHORT_ROUNDS
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.printing.ahead import further_ahead
from boardmath.monopoly.advice.printing.answer import MOST_TRADES, answer, ruling
from boardmath.monopoly.advice.printing.phrases import points
from boardmath.monopoly.advice.standing import knockout
from boardmath.monopoly.advice.ways import Spread

_BIDS_SHOWN = 28


def in_words(advice: Advice, *, brief: bool, searched: bool) -> Parts:
    yield from answer(advice, searched)
    yield from _standings(advice)
    yield from _bids(advice)
    for trade in advice.trades:
        yield from _trade(advice, trade, [] if brief else advice.prices)
    if searched:
        yield from _search(advice)
    if not brief:
        yield from further_ahead(advice)
    yield from _method(advice, searched)


def _range(spread: Spread, form: str) -> str:
    return " to ".join(format(100 * each, form) for each in spread.range)


def _chance(rate: Estimate) -> str:
    return f"{rate.value:.1%} ±{100 * rate.margin:.1f}"


def _standings(advice: Advice) -> Parts:
    state, reach = advice.state, advice.appraiser.reach
    yield Heading("Where everyone stands")
    yield Grid(
        ["player", "wins", "range", "race", "cash", "EPT now", "within reach", "ceiling"],
        [
            [
                advice.names[me],
                _chance(advice.win_rates[me]),
                _range(advice.win_ranges[me], ".0f"),
                advice.race_states[me].replace("_", " "),
                money(state.players[me].cash, advice.currency),
                round(advice.economy.ept(state, me), 1),
                round(reach.at_cash(state, me), 1),
                round(reach.ceiling(state, me), 1),
            ]
            for me in advice.everyone
        ],
    )
    yield "EPT is the rent from one opponent's turn."
    for me in advice.advised:
        plan, name = advice.plans[me], advice.names[me]
        keep = f"{money(plan.reserve, advice.currency)} in reserve"
        if plan.changes:
            steps = phrases.changes_in_words(advice.economy, state, plan.changes)
            outlay = f"{'takes' if plan.cost >= 0 else 'frees'} {money(abs(plan.cost), advice.currency)}"
            yield f"{name} should {steps}. That {outlay} and lifts EPT to {plan.ept:.1f}. Keep {keep}."
        else:
            yield f"{name} has nothing to build now, and should aim to keep {keep}."
        if me in advice.jail_gains:
            yield f"Leaving jail now is worth {100 * advice.jail_gains[me]:+.1f} points to {name}."
    if not advice.quick:
        yield from _knockouts(advice)


def _bids(advice: Advice) -> Parts:
    keenest = sorted(
        advice.bids, key=lambda at: -max(advice.bids[at].values()) / max(1, advice.economy.deeds[at].price)
    )
    rows = [
        [
            advice.economy.deeds[at].name,
            *(
                money(each, advice.currency)
                for each in (advice.economy.deeds[at].price, *advice.bids[at].values())
            ),
        ]
        for at in sorted(keenest[:_BIDS_SHOWN])
    ]
    if rows:
        yield Heading("The most to pay for the bank's deeds")
        yield Grid(["deed", "price", *(advice.names[me] for me in advice.advised)], rows)
        yield "Above that, it is better to let the keenest rival have it."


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
    if all(trade is not each for each in advice.trades[:MOST_TRADES]):
        yield ruling(advice, trade)
    ranges, rates = advice.ranges(trade.deal, verdict), advice.win_rates_after(verdict)
    yield Grid(
        [
            "player",
            "points",
            "range",
            "then wins",
            "EPT in reach",
            "NPV gain",
            "2-player rule",
            "N-body rule",
        ],
        [
            [
                advice.names[me],
                points(verdict.changes[me]),
                _range(ranges[me], "+.0f"),
                f"{rates[me]:.1%}",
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

    def paid(price: int) -> str:
        return phrases.payment(advice.economy, advice.names, advice.currency, sale, price)

    floor, cap = found.seller_break_even, found.buyer_break_even
    if floor is None:
        asks = f"{seller} loses at any price that {buyer} can pay"
    elif floor.value > sale.lowest:
        asks = f"{seller} breaks even where {paid(floor.value)}"
    else:
        asks = f"{seller} loses nothing at any price"
    if cap is None:
        offers = f"{buyer} loses at any price"
    elif cap.value < sale.highest:
        offers = f"{buyer} breaks even where {paid(cap.value)}"
    else:
        offers = f"{buyer} loses nothing even paying all their cash"
    nash = f"at the Nash price, {paid(found.nash.value)}" if found.nash else "no price suits both"
    fair = "No price in reach is NPV-fair"
    if priced.npv_fair is not None:
        fair = f"At the NPV-fair price, {paid(priced.npv_fair)}"
        tax = floor and advice.economy.rounded(floor.value) - advice.economy.rounded(priced.npv_fair)
        if tax and tax > 0:
            fair += f", so {seller}'s denial and position tax is {money(tax, advice.currency)}"
    return f"{asks}, and {offers}: {nash}. {fair}."


def _search(advice: Advice) -> Parts:
    found = advice.search
    yield Heading("Trades to offer")
    if len(advice.names) == 2:
        yield "With two players, one's gain is the other's loss, so no trade can help both."
        return
    for rank, each in enumerate(found.suggestions, 1):
        yield f"{rank}. {phrases.deal_in_words(advice.position, advice.state, each.deal)}."
    if found.suggestions:
        rows = [
            [rank, advice.names[me], points(spread.main), _range(spread, "+.0f"), spread.ruling]
            for rank, each in enumerate(found.suggestions, 1)
            for me, spread in enumerate(advice.ranges(each.deal, each.verdict))
            if me in each.traders
        ]
        yield Grid(["trade", "party", "points", "range", "verdict"], rows)
    if not found.considered:
        yield "There are no deeds that could be traded."
        return
    more = "" if found.is_complete else " (there are more, too many to list)"
    helped = "seemed to help" if advice.quick else "surely helped"
    measured = f"{found.finalists} were measured on fresh dice, and " if found.games else ""
    yield (
        f"Of {found.considered:,} exchanges{more}, {found.dominated:,} were pruned as dominated "
        f"({found.dominated / found.considered:.0%}). Of the rest, {found.raced} were tried, {measured}"
        f"{len(found.suggestions) or 'none'} {helped} every party."
    )


def _method(advice: Advice, searched: bool) -> Parts:
    yield Heading("How this was worked out")
    if advice.quick:
        yield "By the evaluator alone, for a table of experts. Its error seldom exceeds the ± and the ranges."
        return
    position, games = advice.position, advice.as_it_stands
    playing = phrases.strategies(advice.names, position.strategies())
    shares = [each.verdict.unfinished for each in advice.trades]
    shares += [each.verdict.unfinished for each in advice.search.suggestions] if searched else []
    is_short = advice.play_outs is not advice.to_the_end
    after = f" (at most {max(shares):.1%} after a trade)" if shares and not is_short else ""
    luck = ", with the luck taken out" if advice.to_the_end.weighs_luck else ""
    short = (
        f", for {SHORT_ROUNDS} rounds and then by the evaluator" if is_short and not advice.precision else ""
    )
    yield (
        f"The position was played to the end {len(games):,} times{luck} (seed {position.seed}; strategy: "
        f"{playing}), and each trade on the same dice with and without it{short}. "
        f"{games.unfinished:.1%} of games hit the {position.max_rounds:,}-round limit and went to the "
        f"richest player{after}. ± marks a 95% interval, from the dice. A range also covers tables "
        "that trade expertly, freely and reluctantly. Bids and jail go by the evaluator."
    )
