"""What `--full` adds to the answer: everyone's income and moves, bids, trades' figures and the search."""

from collections.abc import Mapping, Sequence
from functools import partial

from boardmath.core.parts import Grid, Heading, Parts
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.judge import Pricing
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.standing import knockout, turns_covered
from boardmath.monopoly.advice.tables import rows
from boardmath.play.judge.phrases import method, points
from boardmath.play.judge.sitting import Figures, Spread

_BIDS_SHOWN = 28


def standings(advice: MonopolyAdvice) -> Parts:
    state, reach, everyone = advice.state, advice.reach, advice.everyone
    yield Heading("Where everyone stands")
    yield Grid.by_column({
        "player": advice.names,
        "race": [each.replace("_", " ") for each in advice.race_states],
        "cash": [advice.money(each.cash) for each in state.players],
        "EPT now": [round(advice.economy.ept(state, me), 1) for me in everyone],
        "within reach": [round(reach.at_cash(state, me), 1) for me in everyone],
        "ceiling": [round(reach.ceiling(state, me), 1) for me in everyone],
    })  # fmt: skip
    yield "EPT is the rent from one opponent's turn."
    yield from _knockouts(advice)
    yield Heading("The moves that were judged")
    for me in advice.advised:
        for rank, move in enumerate(advice.decision(me).moves):
            after, words = advice.plan(me, rank).after, phrases.move_in_words(advice, me, rank)
            yield (
                f"{advice.names[me]} wins {_then(advice, move.change, me)} "
                f"({points(move.change[me])}): {words}. "
                f"EPT is then {advice.economy.ept(after, me):.1f}, with "
                f"{advice.money(after.players[me].cash)} in reserve."
            )


def _then(advice: MonopolyAdvice, change: Figures, me: int) -> str:
    return f"{advice.judge.chance_after(change, me).value:.1%}"


def _knockouts(advice: MonopolyAdvice) -> Parts:
    me = advice.favorite if advice.player is None else advice.player
    ept, name = advice.economy.ept(advice.plan(me).after, me), advice.names[me]
    for rival in (each for each in advice.everyone if each != me):
        played = knockout(advice.bankrupt_in, me, rival)
        turns = turns_covered(advice.state.players[rival].cash, ept)
        if played.rounds and turns is not None:
            yield (
                f"{advice.names[rival]}'s cash covers {turns:,.0f} turns of {name}'s rent. They go out "
                f"before {name} in {played.chance.value:.0%} of games, typically in round {played.rounds[1]}."
            )


def bids(advice: MonopolyAdvice) -> Parts:
    limits, deeds = advice.bids, advice.economy.deeds
    keenest = sorted(limits, key=lambda at: -max(limits[at].values()) / max(1, deeds[at].price))
    shown = sorted(keenest[:_BIDS_SHOWN])
    if table := [
        [deeds[at].name, *map(advice.money, [deeds[at].price, *limits[at].values()])] for at in shown
    ]:
        yield Heading("The most to pay for the bank's deeds")
        yield Grid(["deed", "price", *(advice.names[me] for me in advice.advised)], table)
        yield "Above that, it is better to let the keenest rival have it."


def _changes(advice: MonopolyAdvice, changes: Spread) -> dict[str, Sequence[str]]:
    return {
        "player": advice.names,
        "points": [points(each) for each in changes.main.each],
        "range": [
            " to ".join(f"{round(100 * end):+}" for end in changes.range(me)) for me in advice.everyone
        ],
    }


def trade(advice: MonopolyAdvice, judged: JudgedTrade, more_columns: Mapping[str, Sequence[str]]) -> Parts:
    yield Heading(f"Trade: {judged.name}")
    yield f"{phrases.terms(advice, judged.deal) or 'Nothing changes hands'}."
    reach = (
        [advice.reach.at_cash(each, me) for each in (advice.state, judged.after)] for me in advice.everyone
    )
    yield Grid.by_column({
        **_changes(advice, judged.changes),
        "then wins": [_then(advice, judged.changes.main, me) for me in advice.everyone],
        "EPT in reach": [f"{before:.0f} to {after:.0f}" for before, after in reach],
        **more_columns,
    })  # fmt: skip


def price(advice: MonopolyAdvice, sale: Pricing) -> str:
    seller, buyer = advice.names[sale.seller], advice.names[sale.buyer]
    paid = partial(phrases.estimated_payment, advice, sale)
    floor, cap = sale.seller_break_even, sale.buyer_break_even
    if floor is None:
        asks = f"{seller} loses at any price that {buyer} can pay"
    elif floor.value > min(sale.curve):
        asks = f"{seller} breaks even where {paid(floor)}"
    else:
        asks = f"{seller} loses nothing at any price"
    if cap is None:
        offers = f"{buyer} loses at any price"
    elif cap.value < max(sale.curve):
        offers = f"{buyer} breaks even where {paid(cap)}"
    else:
        offers = f"{buyer} loses nothing even paying all their cash"
    nash = f"At the Nash price, {paid(sale.nash)}" if sale.nash else "No price suits both"
    return f"{asks}, and {offers}. {nash}."


def search(advice: MonopolyAdvice) -> Parts:
    found = rows.search(advice)
    if not found["considered"] or len(advice.names) == 2:
        return
    yield Heading("The search for trades")
    more = "" if found["is_complete"] else " (there are more, too many to list)"
    yield (
        f"Of {found['considered']:,} exchanges{more}, {found['dominated']:,} were pruned as no gain. "
        "Of the rest, "
        f"{found['raced']} were played, and {found['finalists']} priced and measured on fresh dice."
    )
    for offer in advice.offers:
        yield f"{phrases.terms(advice, offer.deal)}. Against a refusal:"
        yield Grid.by_column(_changes(advice, offer.changes))


def how(advice: MonopolyAdvice) -> Parts:
    yield Heading("How this was worked out")
    yield (
        f"{method(advice.judge, phrases.strategies(advice))} {phrases.round_limit(advice)} A range "
        "also covers "
        "tables that trade expertly, freely and reluctantly."
    )
