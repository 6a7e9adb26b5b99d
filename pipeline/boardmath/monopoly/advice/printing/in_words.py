"""Advice as a friend at the table would give it: the answer first, and then the reasons."""

from collections.abc import Iterator, Sequence
from functools import partial

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import listed
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.play_outs import SHORT_ROUNDS
from boardmath.monopoly.advice.prices import Pricing
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.printing.phrases import points
from boardmath.monopoly.advice.standing import knockout, turns_covered
from boardmath.play.advice import AS_STATED, Spread

MOST_TRADES = 3
_BIDS_SHOWN = 28


class Asides:
    """What a study may add to the advice. By default, nothing."""

    def on_trade(self, trade: JudgedTrade) -> dict[str, list[str]]:
        """More columns for its grid, with a cell for each player."""
        return {}

    def on_price(self, found: Pricing) -> list[str]:
        return []

    def sections(self) -> Parts:
        yield from ()


def in_words(advice: MonopolyAdvice, asides: Asides | None = None, *, brief: bool, searched: bool) -> Parts:
    asides = asides or Asides()
    yield from _answer(advice, searched)
    yield from _standings(advice)
    yield from _bids(advice)
    for trade in advice.trades:
        prices = [] if brief else advice.prices[trade.name]
        yield from _trade(advice, trade, asides)
        yield from (" ".join([_price(advice, each), *asides.on_price(each)]) for each in prices)
    if searched:
        yield from _search(advice)
    if not brief:
        yield from asides.sections()
    yield from _method(advice, searched)


def _answer(advice: MonopolyAdvice, searched: bool) -> Parts:
    """Who is winning and what to do, in a player's words."""
    yield Heading(advice.position.title or advice.position.name)
    yield _who_is_winning(advice)
    if advice.disagreement:
        yield "The evaluator disagrees with games played here, so every game was played to the end."
    elif advice.quick and not advice.glance.is_familiar():
        yield "The evaluator learnt on boards unlike this one. Leave out --quick to play games on it."
    for trade in advice.trades[:MOST_TRADES]:
        yield f"{trade.name}: {_ruling(advice, trade)}"
    to_move = advice.state.to_move
    for me in advice.advised if advice.player is not None or to_move is None else [to_move]:
        if steps := list(_at_hand(advice, me)):
            yield f"{advice.names[me]} should {'; '.join(steps)}."
    if searched and advice.search.suggestions:
        top = advice.search.suggestions[0]
        terms = phrases.terms(advice, top.deal)
        gains = (f"{advice.names[me]} {100 * top.verdict.changes[me].value:+.0f}" for me in top.traders)
        yield f"The best trade to offer: {terms} ({listed(gains)} points)."
    elif searched:
        whose = "" if advice.player is None else f" for {advice.names[advice.player]}"
        other = " other" if advice.trades else ""
        yield f"The search found no{other} trade{whose} that surely helps every party."


def _who_is_winning(advice: MonopolyAdvice) -> str:
    names, best, rates = advice.names, advice.favorite, [each.value for each in advice.win_rates]
    me = best if advice.player is None else advice.player
    low, high = advice.win_ranges[me].range
    chance = f"{rates[me]:.0%} ({low:.0%} to {high:.0%}{'' if advice.quick else ', by how people play'})"
    if me != best:
        return f"{names[me]}'s chance is {chance}. {names[best]} is the favorite, at {rates[best]:.0%}."
    others = sorted((each for each in advice.everyone if each != me), key=lambda each: -rates[each])
    rest = ", ".join(f"{names[each]} {rates[each]:.0%}" for each in others)
    return f"{names[me]} is the favorite, at {chance}. {rest}."


def _ruling(advice: MonopolyAdvice, trade: JudgedTrade) -> str:
    ranges = advice.ranges(trade)
    shown = advice.advised if advice.player in trade.traders else trade.traders
    sentences = [_party(advice, trade, me, ranges[me]) for me in shown]
    if advice.player is not None and advice.player not in trade.traders:
        sentences.append(f"For {advice.names[advice.player]} it is {_points(ranges[advice.player])}.")
    return " ".join(sentences)


def _points(change: Spread) -> str:
    return f"{100 * change.main.value:+.{0 if abs(change.main.value) > 0.03 else 1}f} points"


def _party(advice: MonopolyAdvice, trade: JudgedTrade, me: int, change: Spread) -> str:
    name, turning = advice.names[me], advice.turning_price(trade, me)
    turns = f" It turns where {phrases.estimated_payment(advice, *turning)}." if turning else ""
    ruling, gain = change.ruling, _points(change)
    good, bad = _ways(change.gains), _ways(change.losses)
    if ruling == "depends":
        return f"For {name} it depends ({gain}): good if people trade {good}, bad if {bad}.{turns}"
    if not good and not bad:
        return f"For {name} it is too close to call ({gain}).{turns}"
    if (ruling == "accept") == (change.main.value > 0):
        return f"{name} should {ruling} ({gain}).{turns}"
    return f"{name} should {ruling} ({gain}, but {'good' if good else 'bad'} if people trade {good or bad})."


def _ways(ways: Sequence[str]) -> str:
    return listed(("as the file says" if way == AS_STATED else way for way in ways), "or")


def _at_hand(advice: MonopolyAdvice, me: int) -> Iterator[str]:
    player, plan = advice.state.players[me], advice.plans[me]
    if me in advice.jail_gains:
        way_out = "use a card" if player.jail_cards else "pay"
        yield f"{way_out} to leave jail" if advice.jail_gains[me] > 0 else "stay in jail"
    if player.at in advice.bids:
        limit = advice.money(advice.bids[player.at][me])
        yield f"pay up to {limit} for {advice.economy.deeds[player.at].name}"
    if plan.changes:
        yield phrases.changes_in_words(advice.economy, advice.state, plan.changes)


def _range(spread: Spread, form: str) -> str:
    return " to ".join(format(100 * each, form) for each in spread.range)


def _standings(advice: MonopolyAdvice) -> Parts:
    state, reach = advice.state, advice.reach
    yield Heading("Where everyone stands")
    yield Grid(
        ["player", "wins", "range", "race", "cash", "EPT now", "within reach", "ceiling"],
        [
            [
                advice.names[me],
                f"{rate.value:.1%} ±{100 * rate.margin:.1f}",
                _range(advice.win_ranges[me], ".0f"),
                advice.race_states[me].replace("_", " "),
                advice.money(state.players[me].cash),
                round(advice.economy.ept(state, me), 1),
                round(reach.at_cash(state, me), 1),
                round(reach.ceiling(state, me), 1),
            ]
            for me, rate in enumerate(advice.win_rates)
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
        turns = turns_covered(advice.state.players[rival].cash, ept)
        if played.rounds and turns is not None:
            yield (
                f"{advice.names[rival]}'s cash covers {turns:,.0f} turns of {name}'s rent. They go out "
                f"before {name} in {played.chance.value:.0%} of games, typically in round {played.rounds[1]}."
            )


def _trade(advice: MonopolyAdvice, trade: JudgedTrade, asides: Asides) -> Parts:
    yield Heading(f"Trade: {trade.name}")
    yield f"{phrases.terms(advice, trade.deal) or 'Nothing changes hands'}."
    if all(trade is not each for each in advice.trades[:MOST_TRADES]):
        yield _ruling(advice, trade)
    at_cash = advice.reach.at_cash
    columns = {
        "player": advice.names,
        "points": [points(each) for each in trade.verdict.changes],
        "range": [_range(each, "+.0f") for each in advice.ranges(trade)],
        "then wins": [f"{each:.1%}" for each in advice.win_rates_after(trade.verdict)],
        "EPT in reach": [
            f"{at_cash(advice.state, me):.0f} to {at_cash(trade.after, me):.0f}" for me in advice.everyone
        ],
        **asides.on_trade(trade),
    }
    yield Grid.by_column(columns)


def _price(advice: MonopolyAdvice, found: Pricing) -> str:
    sale = found.sale
    seller, buyer = advice.names[sale.seller], advice.names[sale.buyer]
    paid = partial(phrases.estimated_payment, advice, sale)
    floor, cap = found.seller_break_even, found.buyer_break_even
    if floor is None:
        asks = f"{seller} loses at any price that {buyer} can pay"
    elif floor.value > sale.lowest:
        asks = f"{seller} breaks even where {paid(floor)}"
    else:
        asks = f"{seller} loses nothing at any price"
    if cap is None:
        offers = f"{buyer} loses at any price"
    elif cap.value < sale.highest:
        offers = f"{buyer} breaks even where {paid(cap)}"
    else:
        offers = f"{buyer} loses nothing even paying all their cash"
    nash = f"At the Nash price, {paid(found.nash)}" if found.nash else "No price suits both"
    return f"{asks}, and {offers}. {nash}."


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
            for me, spread in enumerate(advice.ranges(each))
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
    shares = [each.verdict.unfinished for each in advice.trades]
    shares += [each.verdict.unfinished for each in advice.search.suggestions] if searched else []
    is_short = advice.stops_short
    after = f" (at most {max(shares):.1%} after a trade)" if shares and not is_short else ""
    luck = ", with the luck taken out" if advice.to_the_end.weighs_luck else ""
    short = (
        f", for {SHORT_ROUNDS} rounds and then by the evaluator" if is_short and not advice.precision else ""
    )
    yield (
        f"The position was played to the end {len(games):,} times{luck} (seed {position.seed}; strategy: "
        f"{phrases.strategies(advice)}), and each trade on the same dice with and without it{short}. "
        f"{games.unfinished:.1%} of games hit the {position.max_rounds:,}-round limit and went to the "
        f"richest player{after}. ± marks a 95% interval, from the dice. A range also covers tables "
        "that trade expertly, freely and reluctantly. Bids and jail go by the evaluator."
    )
