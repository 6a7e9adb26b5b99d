"""Advice on one screen: who is winning, what to do now and why, each trade's verdict, and what to offer."""

from collections.abc import Iterator, Sequence

from boardmath.catan.advice.advice import AdvisedMove, CatanAdvice, JudgedTrade, Opening
from boardmath.catan.advice.counsel import Counsel, Goal, counsel_in
from boardmath.catan.advice.judge import WAYS_IN_WORDS
from boardmath.catan.advice.printing.drawing import drawn
from boardmath.catan.board.checks.board import supplied_harbors
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import (
    action_in_words,
    cards_in_words,
    path_named,
    place_in_words,
    site_in_words,
    site_named,
    trade_in_words,
)
from boardmath.catan.engine.arranging import USUAL_HAND
from boardmath.catan.engine.umpire import Umpire
from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import listed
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
from boardmath.play.steward import Action

_WAITS_FOR = {
    phases.FIRST_SETTLEMENTS: "settle", phases.FIRST_ROADS: "lay a road", phases.BEFORE_ROLL: "roll",
    phases.DISCARDING: "discard", phases.MOVING_ROBBER: "move the robber",
    phases.REPLYING: "answer the offer", phases.FREE_ROADS: "lay a free road",
}  # fmt: skip


def in_words(advice: CatanAdvice, *, full: bool) -> Parts:
    yield Heading(advice.board.title or advice.board.name)
    yield who_is_winning(advice.judge, advice.names)
    yield chances_grid(advice.names, advice.chances, score=advice.points)
    opening = next((each for each in advice.openings if each.seat == advice.at_hand), None)
    later = [] if advice.moves or opening else Counsel(advice, advice.at_hand).plan()
    named = advice.moves[0].steps if advice.moves else later
    yield from drawn(advice.setup, advice.names, _places(advice, opening) if opening else named)
    yield Heading("What to do now")
    yield from _now(advice, opening, later)
    may_offer = advice.searches and advice.setup.state["phase"] == phases.AFTER_ROLL and bool(advice.moves)
    if advice.trades or may_offer:
        yield Heading("Trades")
    yield from (_trade(advice, each) for each in advice.trades)
    yield from (_offer(advice, each) for each in advice.offers[: None if full else 1])
    if may_offer and not advice.offers and not advice.board.turn.offer:
        offer, name = "other offer" if advice.trades else "offer", advice.names[advice.actor]
        yield f"The search found no {offer} that surely helps {name} and suits the other side."
    if full:
        yield from _openings(advice)
        for counsel in counsel_in(advice):
            yield from _counsel(advice, counsel)
        yield Heading("How this was worked out")
    yield " ".join(notes(advice))


def notes(advice: CatanAdvice) -> Iterator[str]:
    board, names = advice.board, advice.names
    yield method(advice.judge, advice.strategy.describe())
    if not advice.setup.island.harbors:
        yield "The island has no harbors."
    elif "harbors" not in board.model_fields_set:
        yield f"No harbors are listed, so {supplied_harbors(advice.setup.island)}."
    if advice.is_drafting:
        return
    if not board.ways.can_trade:
        yield "No offer is suggested: this version of Catanatron may have no trades between players."
    if unstated := [name for name in names if board.standing(name).hand is None]:
        each = " each" if unstated[1:] else ""
        yield f"No hand is given for {listed(unstated)}, so they are dealt {USUAL_HAND} cards{each}."
    if roadless := [each.name for each in board.position().players if not each.roads]:
        yield f"No roads are given for {listed(roadless)}, so they start with none."
    if not board.robber.hex and advice.setup.island.first_desert is not None:
        yield "The robber is taken to be on the desert; `robber.hex` changes that."
    if not board.to_move:
        yield f"{names[0]} is taken to be next; `to_move` changes that."


def steps_in_words(advice: CatanAdvice, steps: Sequence[Action]) -> str:
    return ", then ".join(action_in_words(advice.setup.island, each) for each in steps)


def _places(advice: CatanAdvice, opening: Opening) -> list[Action]:
    """Those that are still to be taken."""
    island, state = advice.setup.island, advice.setup.state
    sites = [site_named(island, at) for at, _ in opening.picks if not phases.has(state["built"], at)]
    return sites + [
        path_named(island, at)
        for _, at in opening.picks
        if at is not None and not phases.has(state["laid"], at)
    ]


def _now(advice: CatanAdvice, opening: Opening | None, later: Sequence[Action]) -> Parts:
    me, state = advice.at_hand, advice.setup.state
    name, actor = advice.names[me], advice.names[advice.actor]
    if Umpire(advice.setup).now["phase"] == phases.OVER:
        yield f"The game is over: {advice.names[state['mover']]} has won."
    elif advice.moves:
        yield from _best_moves(advice, *advice.moves[:2])
    elif me == advice.actor or state["players"][me]["to_discard"]:
        yield f"Give {name}'s hand by resource to see what to build, offer and discard."
    else:
        yield f"The turn waits for {actor} to {_WAITS_FOR.get(state['phase'], 'build or trade')}."
    if opening and (not advice.moves or len(advice.moves[0].script) > len(advice.moves[0].steps)):
        sites = (site_in_words(advice.setup.island, at) for at, _ in opening.picks)
        yield f"If the others draft as experts do, {name}'s best pair is {listed(sites)}."
    if later:
        is_mid_turn = me == state["mover"] and state["has_rolled"]
        when = "when it is time to build" if is_mid_turn else f"once {name} has rolled"
        yield f"With this hand, {when}: {steps_in_words(advice, later)}."


def _best_moves(advice: CatanAdvice, best: AdvisedMove, second: AdvisedMove | None = None) -> Parts:
    me, is_answer = (
        advice.at_hand,
        bool(advice.board.turn.offer),
    )  # an answer's figures are those of the trade
    may_trade = advice.trades and not is_answer and advice.setup.state["phase"] == phases.AFTER_ROLL
    first = "If nobody trades, " if advice.offers or may_trade else ""
    gain = "" if is_answer else gain_if_any(advice.judge, best.change, me)
    words = steps_in_words(advice, best.steps)
    yield f"{first}{advice.names[me]} should {words}{gain}. Why: {advice.why_best}."
    if second and not is_answer:
        words = steps_in_words(advice, second.steps)
        yield runner_up(advice.judge, words, second.change, me, advice.decision.is_close)


def _trade(advice: CatanAdvice, judged: JudgedTrade) -> str:
    trade, changes, why = judged
    parties = sorted(changes.verdicts, key=lambda me: me != advice.at_hand)
    verdicts = (
        verdict(advice.names[me], changes, me, f"{points(changes.main[me])} points", WAYS_IN_WORDS)
        for me in parties
    )
    return f"{trade.name}: {trade_in_words(trade.transfers)}. {' '.join(verdicts)} {advice.why(why, 'It')}."


def _offer(advice: CatanAdvice, judged: JudgedTrade) -> str:
    (trade, changes, why), me = judged, advice.actor
    partner = advice.names.index(trade.transfers[0].to)
    unseen = "" if advice.knows_hand(partner) else f", if {advice.names[partner]} has it"
    answer = verdict(advice.names[partner], changes, partner, points(changes.main[partner]), WAYS_IN_WORDS)
    return (
        f"{'The best' if judged is advice.offers[0] else 'Another'} offer for {advice.names[me]}: "
        f"{trade.name}{unseen} "
        f"({points(changes.main[me])} points against a refusal). "
        f"{advice.why(why, 'It')}. {answer}"
    )


def _openings(advice: CatanAdvice) -> Parts:
    island = advice.setup.island
    for opening in advice.openings:
        if opening.rank == 1:
            yield Heading(f"Openings for {advice.names[opening.seat]}, in seat {opening.seat + 1}")
        why = advice.why(opening.why)
        yield f"{opening.rank}. {outcome(advice.judge, opening.change, opening.seat)}: {why}."
        rows = [
            (site_in_words(island, at), "" if road is None else place_in_words(path_named(island, road)))
            for at, road in opening.picks
        ]
        yield Grid(["settlement", "road"], rows)
    if advice.openings:
        yield "Each pair supposes that the other seats draft as experts do."


def _goal(goal: Goal) -> tuple[str, ...]:
    *roads, last = goal.steps
    what = "development card"
    if "hex" in last:
        what = f"{last['action'].removeprefix('build ')} at {place_in_words(last)}"
    if roads:
        what += f", with {'roads' if roads[1:] else 'a road'} on {listed(map(place_in_words, roads))}"
    return what, cards_in_words(goal.lacking) or "nothing", f"{goal.turns:.1f}", points(goal.gain)


def _counsel(advice: CatanAdvice, counsel: Counsel) -> Parts:
    name, me = advice.names[counsel.me], counsel.me
    yield Heading(f"Later, for {name}")
    if not advice.setup.state["players"][me]["to_discard"] and (discard := counsel.discard()):
        yield f"On a 7, discard {cards_in_words(discard)}."
    if (plan := counsel.plan()) and not (
        me == advice.at_hand and advice.moves and plan == advice.moves[0].steps
    ):
        yield f"With this hand, when it is time to build: {steps_in_words(advice, plan)}."
    if goals := counsel.goals():
        yield (
            "What to save for, by gain for the wait. Turns are the mean wait, and points are its worth "
            "if it were free:"
        )
        yield Grid(["purchase", "lacking", "turns", "points"], [_goal(each) for each in goals])
    yield (
        "The robber's moves that were judged:" if counsel.must_rob else "What a 7 or a knight would be worth:"
    )
    rows = [(steps_in_words(advice, [action]), points(change[me])) for action, change in counsel.robberies]
    yield Grid(["move", "points"], rows)
