"""What `boardmath advise` prints for a Catan position."""

from collections.abc import Iterator
from typing import Any

from boardmath.catan.advice.advice import CatanAdvice, Judged, JudgedTrade
from boardmath.catan.advice.counsel import Counsel, Goal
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
from boardmath.catan.engine.from_board import USUAL_HAND
from boardmath.core.intervals import cells
from boardmath.core.parts import Grid, Heading, Parts
from boardmath.core.words import counted, listed

ROBBERIES_SHOWN = 3


def advice_in_words(advice: CatanAdvice, *, searched: bool) -> Parts:
    yield Heading(advice.board.title or advice.board.name)
    rows = [
        (name, points, _chance(each), f"{each.range[0]:.0%} to {each.range[1]:.0%}")
        for name, points, each in zip(advice.names, _points(advice), advice.chances, strict=True)
    ]
    shown = 4 if advice.games else 3
    yield Grid(["player", "points", "wins", "range"][:shown], [row[:shown] for row in rows])
    yield from notes(advice)
    if advice.is_drafting:
        yield from _openings(advice)
    for trade in advice.trades:
        yield Heading(f"Trade: {trade.trade.name}")
        yield f"{trade_in_words(trade.trade.transfers)}."
        yield _effects(advice, trade)
    for counsel in advice.counsel:
        yield from _counsel(advice, counsel)
    if searched and advice.board.ways.can_trade and any(each.knows_hand for each in advice.counsel):
        yield Heading("What to offer")
        for trade in advice.suggestions:
            yield f"{trade.trade.name}."
            yield _effects(advice, trade)
        if not advice.suggestions:
            yield "No offer of one or two cards for one would help both sides."


def notes(advice: CatanAdvice) -> Iterator[str]:
    board, names = advice.board, advice.names
    if advice.games:
        main, *others = (f"`{way}`" for way in (advice.strategies[0].describe(), *advice.other_ways))
        yield (
            f"From {counted(advice.games, 'game')} among {main} players, with seed {advice.seed}. "
            f"Intervals are 95%. The range takes in the evaluator, {listed(others)}."
        )
    else:
        yield "From the evaluator, looking a few rounds ahead. It supposes that all play as `expert` does."
    if not advice.setup.island.harbors:
        yield "The island has no harbors."
    elif "harbors" not in board.model_fields_set:
        yield f"No harbors are listed, so {supplied_harbors(advice.setup.island)}."
    if advice.counsel and not board.ways.can_trade:
        yield "No offer is suggested: this version of Catanatron may have no trades between players."
    if advice.is_drafting:
        return
    if unstated := [name for name in names if board.standing(name).hand is None]:
        yield f"No hand is given for {listed(unstated)}, so they are dealt {USUAL_HAND} cards each."
    if roadless := [each.name for each in board.position().players if not each.roads]:
        yield f"No roads are given for {listed(roadless)}, so they start with none."
    if not board.robber.hex and advice.setup.island.first_desert is not None:
        yield "The robber is taken to be on the desert; `robber.hex` changes that."
    if not board.to_move:
        yield f"{names[0]} is taken to be next; `to_move` changes that."


def _points(advice: CatanAdvice) -> list[int]:
    return list(advice.setup.state["players"]["points"][: len(advice.names)].tolist())


def _chance(judged: Judged) -> str:
    return f"{judged.value:5.1%}" + (f" ±{100 * judged.played.main.margin:.1f}" if judged.played else "")


def _openings(advice: CatanAdvice) -> Parts:
    island, seat = advice.setup.island, None
    for opening, judged in advice.openings:
        if opening.seat != seat:
            seat = opening.seat
            yield Heading(f"Openings for {advice.names[seat]}, in seat {seat + 1}")
        played = f"; in games, {_chance(judged).strip()}" if judged.played else ""
        yield f"{opening.rank}. Wins {judged.instant:.1%} by the evaluator{played}."
        rows = [
            (site_in_words(island, at), "" if road is None else place_in_words(path_named(island, road)))
            for at, road in opening.picks
        ]
        yield Grid(["settlement", "road"], rows)
    yield "Each pair supposes that earlier seats take their first line, and that later ones reply as experts."


def _effects(advice: CatanAdvice, trade: JudgedTrade) -> Grid:
    rows = [
        (
            name,
            f"{100 * each.instant:+.1f}",
            *([f"{100 * each.value:+.1f} ±{100 * each.played.main.margin:.1f}"] if each.played else []),
            each.verdict if name in trade.parties else "",
        )
        for name, each in zip(advice.names, trade.changes, strict=True)
    ]
    return Grid(["player", "points of win chance", *["in games"] * bool(advice.games), "verdict"], rows)


def _goal(goal: Goal) -> tuple[str, ...]:
    *roads, last = goal.steps
    what = "development card"
    if "hex" in last:
        what = f"{last['action'].removeprefix('build ')} at {place_in_words(last)}"
    if roads:
        what += f", with {'roads' if roads[1:] else 'a road'} on {listed(map(place_in_words, roads))}"
    return what, cards_in_words(goal.lacking) or "nothing", f"{goal.turns:.1f}", f"{100 * goal.gain:+.1f}"


def _when(advice: CatanAdvice, me: int) -> str:
    """A plan is for the part of a turn in which its player builds."""
    state = advice.setup.state
    if state["mover"] == me and advice.board.turn.offer:
        return "If the offer comes to nothing"
    if state["mover"] == me and state["phase"] in (phases.DISCARDING, phases.MOVING_ROBBER):
        dice = "" if state["has_rolled"] else " and the dice are rolled"
        return f"With this hand, once the robber has moved{dice}"
    is_now = state["actor"] == me and state["phase"] not in (phases.BEFORE_ROLL, phases.REPLYING)
    return "Now" if is_now else "With this hand, once the dice are rolled"


def _counsel(advice: CatanAdvice, counsel: Counsel) -> Parts:
    name, island, state = advice.names[counsel.me], advice.setup.island, advice.setup.state
    yield Heading(f"Advice for {name}, by the evaluator")
    is_due = state["players"][counsel.me]["to_discard"] > 0
    if discard := counsel.discard():
        yield f"{'Discard' if is_due else 'On a 7, discard'} {cards_in_words(discard)}."
    if not counsel.knows_hand:
        yield f"Give {name}'s hand by resource to see what to build, offer and discard."
    elif not is_due:
        steps = ", then ".join(action_in_words(island, each) for each in counsel.plan())
        yield f"{_when(advice, counsel.me)}: {steps}."
    if goals := counsel.goals():
        yield "What to save for, by gain for the wait. Turns are the mean wait, and points are of win chance:"
        yield Grid(["purchase", "lacking", "turns", "points"], [_goal(each) for each in goals])
    is_now = state["mover"] == counsel.me and state["phase"] == phases.MOVING_ROBBER
    yield "Move the robber to:" if is_now else "With a 7 or a knight, move the robber to:"
    yield Grid(
        ["hex", "tile", "steal from", f"{name} then wins"],
        [
            (str(list(island.shape.cells[at])), str(island.tiles[at]), victim or "", f"{chance:.1%}")
            for at, victim, chance in counsel.robberies()[:ROBBERIES_SHOWN]
        ],
    )


def advice_as_json(advice: CatanAdvice, *, searched: bool) -> dict[str, Any]:
    island = advice.setup.island

    def figures(name: str, judged: Judged) -> dict[str, Any]:
        estimate = judged.played.main if judged.played else (judged.instant, None, None)
        return cells(name, estimate, "ci") | {"evaluator": judged.instant}

    def trade(each: JudgedTrade) -> dict[str, Any]:
        changes = dict(zip(advice.names, each.changes, strict=True))
        return each.trade.model_dump() | {
            "win_change": {
                name: figures("mean", one) | {"range": one.range} for name, one in changes.items()
            },
            "verdict": {name: changes[name].verdict for name in each.parties},
        }

    def pick(site: int, road: int | None) -> dict[str, Any]:
        laid = None if road is None else path_named(island, road)
        return {"settlement": site_named(island, site), "road": laid, "touches": island.describe(site)}

    return {
        "players": [
            {"name": name, "points": points} | figures("win_rate", each) | {"win_range": each.range}
            for name, points, each in zip(advice.names, _points(advice), advice.chances, strict=True)
        ],
        "trades": [trade(each) for each in advice.trades],
        "suggestions": [trade(each) for each in (advice.suggestions if searched else ())],
        "openings": [
            {"player": advice.names[each.seat], "seat": each.seat + 1, "rank": each.rank}
            | {"picks": [pick(*one) for one in each.picks]}
            | figures("win_rate", judged)
            for each, judged in advice.openings
        ],
        "plans": [
            {
                "player": advice.names[each.me],
                "steps": each.plan(),
                "save_for": [goal._asdict() for goal in each.goals()],
                "discard": each.discard(),
                "robber": [
                    {"hex": island.shape.cells[at], "steal_from": victim, "win_rate": chance}
                    for at, victim, chance in each.robberies()
                ],
            }
            for each in advice.counsel
        ],
        "games": advice.games,
        "seed": advice.seed,
        "notes": list(notes(advice)),
    }
