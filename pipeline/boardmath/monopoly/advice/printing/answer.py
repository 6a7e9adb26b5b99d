"""The first lines of advice: who is winning and what to do, in a player's words."""

from collections.abc import Iterator, Sequence

from boardmath.core.parts import Heading, Parts
from boardmath.core.words import listed
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.printing import phrases
from boardmath.play.advice import AS_STATED, Spread

MOST_TRADES = 3


def answer(advice: MonopolyAdvice, searched: bool) -> Parts:
    yield Heading(advice.position.title or advice.position.name)
    yield _who_is_winning(advice)
    if advice.disagreement:
        yield "The evaluator disagrees with games played here, so every game was played to the end."
    elif advice.quick and not advice.glance.is_familiar():
        yield "The evaluator learnt on boards unlike this one. Leave out --quick to play games on it."
    for trade in advice.trades[:MOST_TRADES]:
        yield f"{trade.trade.name}: {ruling(advice, trade)}"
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
        yield f"There is no trade to suggest{whose}: none was found that every party gains from."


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


def ruling(advice: MonopolyAdvice, trade: JudgedTrade) -> str:
    ranges = advice.ranges(trade.deal, trade.verdict)
    shown = [advice.player] if advice.player in trade.traders else trade.traders
    sentences = [_party(advice, trade, me, ranges[me]) for me in shown if me is not None]
    if advice.player is not None and advice.player not in trade.traders:
        sentences.append(f"For {advice.names[advice.player]} it is {_points(ranges[advice.player])}.")
    return " ".join(sentences)


def _points(change: Spread) -> str:
    return f"{100 * change.main.value:+.{0 if abs(change.main.value) > 0.03 else 1}f} points"


def _party(advice: MonopolyAdvice, trade: JudgedTrade, me: int, change: Spread) -> str:
    name, turning = advice.names[me], advice.turning_price(trade, me)
    turns = f"; it turns where {phrases.payment(advice, *turning)}" if turning else ""
    accepts = change.ruling == "accept"
    if change.ruling != "depends" and accepts != (change.main.value > 0) and (change.gains or change.losses):
        why = (
            f"good if people trade {_ways(change.gains)}"
            if accepts
            else f"bad if people trade {_ways(change.losses)}"
        )
        return f"{name} should {change.ruling} ({_points(change)}, but {why})."
    if change.ruling != "depends":
        close = "" if change.gains or change.losses else "just about "
        return f"{name} should {close}{change.ruling} ({_points(change)}{turns})."
    return (
        f"For {name} it depends ({_points(change)}{turns}): "
        f"good if people trade {_ways(change.gains)}, bad if {_ways(change.losses)}."
    )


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
