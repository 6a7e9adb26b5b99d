"""Advice as a friend at the table would give it: the answer first, and then the reasons."""

from functools import partial

from boardmath.core.intervals import Estimate
from boardmath.core.parts import Grid, Heading, Parts
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice, PricedSale
from boardmath.monopoly.advice.play_outs import SHORT_ROUNDS
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.printing.answer import MOST_TRADES, answer, ruling
from boardmath.monopoly.advice.printing.phrases import points
from boardmath.monopoly.advice.standing import knockout
from boardmath.play.advice import Spread

_BIDS_SHOWN = 28


class Asides:
    """What a study may add to the advice. By default, nothing."""

    def on_trade(self, trade: JudgedTrade) -> dict[str, list[str]]:
        """More columns for its grid, with a cell for each player."""
        return {}

    def on_price(self, priced: PricedSale) -> list[str]:
        return []

    def sections(self) -> Parts:
        yield from ()


def in_words(advice: MonopolyAdvice, asides: Asides | None = None, *, brief: bool, searched: bool) -> Parts:
    asides = asides or Asides()
    yield from answer(advice, searched)
    yield from _standings(advice)
    yield from _bids(advice)
    for trade in advice.trades:
        prices = [] if brief else advice.prices_of(trade)
        yield from _trade(advice, trade, asides)
        yield from (" ".join([_price(advice, each), *asides.on_price(each)]) for each in prices)
    if searched:
        yield from _search(advice)
    if not brief:
        yield from asides.sections()
    yield from _method(advice, searched)


def _range(spread: Spread, form: str) -> str:
    return " to ".join(format(100 * each, form) for each in spread.range)


def _chance(rate: Estimate) -> str:
    return f"{rate.value:.1%} ±{100 * rate.margin:.1f}"


def _standings(advice: MonopolyAdvice) -> Parts:
    state, reach = advice.state, advice.reach
    yield Heading("Where everyone stands")
    yield Grid(
        ["player", "wins", "range", "race", "cash", "EPT now", "within reach", "ceiling"],
        [
            [
                advice.names[me],
                _chance(advice.win_rates[me]),
                _range(advice.win_ranges[me], ".0f"),
                advice.race_states[me].replace("_", " "),
                advice.money(state.players[me].cash),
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
        keep = f"{advice.money(plan.reserve)} in reserve"
        if plan.changes:
            steps = phrases.changes_in_words(advice.economy, state, plan.changes)
            outlay = f"{'takes' if plan.cost >= 0 else 'frees'} {advice.money(abs(plan.cost))}"
            yield f"{name} should {steps}. That {outlay} and lifts EPT to {plan.ept:.1f}. Keep {keep}."
        else:
            yield f"{name} has nothing to build now, and should aim to keep {keep}."
        if me in advice.jail_gains:
            yield f"Leaving jail now is worth {100 * advice.jail_gains[me]:+.1f} points to {name}."
    if not advice.quick:
        yield from _knockouts(advice)


def _bids(advice: MonopolyAdvice) -> Parts:
    bids, deeds = advice.bids, advice.economy.deeds
    keenest = sorted(bids, key=lambda at: -max(bids[at].values()) / max(1, deeds[at].price))
    rows = [
        [deeds[at].name, *map(advice.money, [deeds[at].price, *bids[at].values()])]
        for at in sorted(keenest[:_BIDS_SHOWN])
    ]
    if rows:
        yield Heading("The most to pay for the bank's deeds")
        yield Grid(["deed", "price", *(advice.names[me] for me in advice.advised)], rows)
        yield "Above that, it is better to let the keenest rival have it."


def _knockouts(advice: MonopolyAdvice) -> Parts:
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


def _trade(advice: MonopolyAdvice, trade: JudgedTrade, asides: Asides) -> Parts:
    yield Heading(f"Trade: {trade.trade.name}")
    yield f"{phrases.terms(advice, trade.deal) or 'Nothing changes hands'}."
    if all(trade is not each for each in advice.trades[:MOST_TRADES]):
        yield ruling(advice, trade)
    at_cash = advice.reach.at_cash
    columns = {
        "player": advice.names,
        "points": [points(each) for each in trade.verdict.changes],
        "range": [_range(each, "+.0f") for each in advice.ranges(trade.deal, trade.verdict)],
        "then wins": [f"{each:.1%}" for each in advice.win_rates_after(trade.verdict)],
        "EPT in reach": [
            f"{at_cash(advice.state, me):.0f} to {at_cash(trade.after, me):.0f}" for me in advice.everyone
        ],
        **asides.on_trade(trade),
    }
    yield Grid(list(columns), list(zip(*columns.values(), strict=True)))


def _price(advice: MonopolyAdvice, priced: PricedSale) -> str:
    sale, found = priced.sale, priced.pricing
    seller, buyer = advice.names[sale.seller], advice.names[sale.buyer]
    paid = partial(phrases.payment, advice, sale)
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
    return f"{asks}, and {offers}: {nash}."


def _search(advice: MonopolyAdvice) -> Parts:
    found = advice.search
    yield Heading("Trades to offer")
    if len(advice.names) == 2:
        yield "With two players, one's gain is the other's loss, so no trade can help both."
        return
    for rank, each in enumerate(found.suggestions, 1):
        yield f"{rank}. {phrases.terms(advice, each.deal)}."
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


def _method(advice: MonopolyAdvice, searched: bool) -> Parts:
    yield Heading("How this was worked out")
    if advice.quick:
        yield "By the evaluator alone, for a table of experts. Its error seldom exceeds the ± and the ranges."
        return
    position, games = advice.position, advice.as_it_stands
    playing = phrases.strategies(position)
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
