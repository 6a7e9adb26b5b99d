"""Advice as the JSON that `boardmath advise --json` prints."""

from typing import Any

from boardmath.catan.advice.advice import CatanAdvice, JudgedTrade
from boardmath.catan.advice.counsel import Counsel, counsel_in
from boardmath.catan.advice.printing.in_words import notes, steps_in_words
from boardmath.catan.engine.actions import path_named, site_named
from boardmath.core.intervals import cells
from boardmath.play.judge.phrases import change_as_json, move_as_json

Values = dict[str, Any]


def as_json(advice: CatanAdvice) -> Values:
    island, judge, chances, me = advice.setup.island, advice.judge, advice.chances, advice.at_hand

    def pick(site: int, road: int | None) -> Values:
        laid = None if road is None else path_named(island, road)
        return {"settlement": site_named(island, site), "road": laid, "touches": island.describe(site)}

    moves = [
        {"player": advice.names[me]}
        | move_as_json(judge, steps_in_words(advice, each.steps), each.steps, each.change, me)
        for each in advice.moves
    ]
    if moves:
        moves[0] |= {"why": advice.why_best, "is_close": advice.decision.is_close}
    plans = [_plan(advice, each) for each in counsel_in(advice)]
    return {
        "players": [
            {"name": name, "points": advice.points[seat]}
            | cells("win_rate", chances.main[seat], "ci")
            | {"win_range": chances.range(seat)}
            for seat, name in enumerate(advice.names)
        ],
        "moves": moves,
        "trades": [_trade(advice, each) for each in advice.trades],
        "suggestions": [
            _trade(advice, each) | {"player": advice.names[advice.actor]} for each in advice.offers
        ],
        "openings": [
            {"player": advice.names[each.seat], "seat": each.seat + 1, "rank": each.rank}
            | {"picks": [pick(*one) for one in each.picks]}
            | cells("win_rate", judge.chance_after(each.change, each.seat), "ci")
            for each in advice.openings
        ],
        "plans": plans,
        "games": chances.main.games,
        "seed": advice.seed,
        "notes": list(notes(advice)),
    }


def _trade(advice: CatanAdvice, judged: JudgedTrade) -> Values:
    return judged.trade.model_dump() | {
        "win_change": {name: change_as_json(judged.changes, me) for me, name in enumerate(advice.names)},
        "verdict": {advice.names[me]: verdict for me, verdict in judged.changes.verdicts.items()},
    }


def _plan(advice: CatanAdvice, counsel: Counsel) -> Values:
    return {
        "player": advice.names[counsel.me],
        "steps": counsel.plan(),
        "save_for": [goal._asdict() | cells("gain", goal.gain) for goal in counsel.goals()],
        "discard": counsel.discard(),
        "robber": [
            {"hex": action["hex"], "steal_from": action["steal_from"]}
            | cells("win_rate", advice.judge.chance_after(change, counsel.me), "ci")
            | cells("win_change", change[counsel.me], "change")
            for action, change in counsel.robberies
        ],
    }
