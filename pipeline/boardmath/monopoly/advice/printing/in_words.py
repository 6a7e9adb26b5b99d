"""Advice on one screen: who is winning, what to do now and why, each trade's verdict, and what to offer."""

from boardmath.core.parts import Heading, Parts
from boardmath.core.words import listed
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.judge import WAYS_IN_WORDS, Offer
from boardmath.monopoly.advice.printing import phrases
from boardmath.play.judge.phrases import (
    chances_grid,
    gain_if_any,
    method,
    outcome,
    points,
    runner_up,
    verdict,
    who_is_winning,
)

OFTEN_UNFINISHED = 0.05


def in_words(advice: MonopolyAdvice) -> Parts:
    yield from answer(advice)
    is_limited = advice.win_rates.unfinished >= OFTEN_UNFINISHED
    yield method(advice.judge, phrases.strategies(advice)) + (
        f" {phrases.round_limit(advice)}" if is_limited else ""
    )


def answer(advice: MonopolyAdvice) -> Parts:
    yield Heading(advice.position.title or advice.position.name)
    refused = f", if {'the trade below is' if len(advice.trades) == 1 else 'the trades below are'} refused"
    yield who_is_winning(advice.judge, advice.names, refused if advice.trades else "")
    yield chances_grid(advice.names, advice.chances)
    yield Heading("What to do now")
    is_for_all = advice.player is None and advice.state.to_move is None
    for me in advice.everyone if is_for_all else [advice.at_hand]:
        yield from _now(advice, me, with_next_best=not is_for_all)
    if advice.trades or advice.searches:
        yield Heading("Trades")
    for trade in advice.trades:
        yield _trade(advice, trade)
    for offer in advice.offers:
        yield _offer(advice, offer)
    if advice.searches and not advice.offers:
        yield _no_offer(advice)


def _now(advice: MonopolyAdvice, me: int, with_next_best: bool) -> Parts:
    (best, *others), is_close, _, why = advice.decision(me)
    name, at = advice.names[me], advice.state.players[me].at
    gain = gain_if_any(advice.judge, best.change, me)
    words = f"{name} should {phrases.move_in_words(advice, me)}{gain}. Why: {phrases.why(advice, why)}."
    yield words + (" Another plan is as good." if is_close and not with_next_best else "")
    if others and with_next_best:
        yield runner_up(advice.judge, phrases.move_in_words(advice, me, 1), others[0].change, me, is_close)
    if at in advice.bids:
        deed = advice.economy.deeds[at]
        yield f"{name} should pay up to {advice.money(advice.bids[at][me])} for {deed.name}."


def _trade(advice: MonopolyAdvice, trade: JudgedTrade) -> str:
    changes, sentences = trade.changes, []
    is_planned = trade.name in advice.trades_after_plan
    is_party = advice.player in trade.traders
    for me in sorted(trade.traders, key=lambda each: each != advice.player):
        words = verdict(advice.names[me], changes, me, outcome(advice.judge, changes.main, me), WAYS_IN_WORDS)
        if is_planned and me == advice.at_hand:
            sentences += [f"Without the plan above: {words}", *_after_plan(advice, trade)]
        elif is_party and me != advice.player:
            sentences.append(words)
        else:
            sentences += [words, *_turn(advice, trade, me)]
    if advice.player is not None and not is_party:
        sentences.append(
            f"For {advice.names[advice.player]} it is {outcome(advice.judge, changes.main, advice.player)}."
        )
    if len(trade.prices) == 1 and (sale := trade.prices[0]).nash and sale.suits_both and not is_planned:
        sentences.append(f"Both gain where {phrases.payment(advice, sale, sale.nash.value)}.")
    return f"{trade.name}: {' '.join(sentences)} {phrases.why(advice, trade.why, 'It')}."


def _turn(advice: MonopolyAdvice, trade: JudgedTrade, me: int) -> list[str]:
    if not (turning := trade.turning_price(me)):
        return ["The games can't tell at what price that turns."] * trade.is_vague(me)
    part = f" for {advice.names[me]}'s part" if len(trade.traders) > 2 else ""
    return [f"That turns where {phrases.estimated_payment(advice, *turning)}{part}."]


def _after_plan(advice: MonopolyAdvice, trade: JudgedTrade) -> list[str]:
    me, later = advice.at_hand, advice.trades_after_plan[trade.name]
    name, gain = advice.names[me], advice.decision(me).moves[0].change[me]
    if later is None:
        better = "the plan" if gain.value > trade.changes.main[me].value else "the trade"
        return [
            *_turn(advice, trade, me),
            f"The plan rules it out, and {better} gives {name} the higher figure.",
        ]
    figures = f"{points(later.changes.main[me])} points"
    return [
        f"After the plan: {verdict(name, later.changes, me, figures, WAYS_IN_WORDS)}",
        *_turn(advice, later, me),
    ]


def _offer(advice: MonopolyAdvice, offer: Offer) -> str:
    main, me, name = offer.changes.main, offer.offerer, advice.names[offer.offerer]
    parties = sorted(offer.changes.verdicts, key=lambda each: each != me)
    close = {
        each: " (too close to call)" if offer.changes.verdicts[each] == "close" else "" for each in parties
    }
    gains = listed(f"{advice.names[each]} {points(main[each])}{close[each]}" for each in parties)
    words = (
        f"The best offer for {name}: {phrases.terms(advice, offer.deal)}. "
        f"{phrases.why(advice, offer.why, 'It')}. "
        f"Against a refusal, the points are {gains}."
    )
    if offer.is_expected:
        words += f" {name}'s chance above already counts on some such deal."
    return words


def _no_offer(advice: MonopolyAdvice) -> str:
    if len(advice.names) == 2:
        return "With two players, one's gain is the other's loss, so no trade can help both."
    offer = "other offer" if advice.trades else "offer"
    if advice.player is None:
        return (
            f"The search found no {offer} that surely helps both sides. --player NAME looks further for one."
        )
    name = advice.names[advice.player]
    return f"The search found no {offer} that surely helps {name} and suits the other side."
