"""The judge's figures in words, as both games' advice gives them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from boardmath.core.intervals import Estimate, cells
from boardmath.core.parts import Grid
from boardmath.core.words import counted, listed
from boardmath.play.judge.docket import SEATS
from boardmath.play.judge.reasons import PHRASES
from boardmath.play.judge.sitting import Figures, Judge, Reason, Spread

Readers = Mapping[str, Callable[[int], str]]


def points(change: Estimate) -> str:
    return f"{round(100 * change.value, 1) + 0.0:+.1f} ±{100 * change.margin:.1f}"


def chance(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ±{100 * estimate.margin:.1f}"


def outcome(judge: Judge, change: Figures, me: int) -> str:
    """A change, and the chance that it leaves. A line that is the position itself has no margin."""
    after = f"{judge.chance_after(change, me).value:.1%}"
    return f"{points(change[me])} points, to {after}" if change[me].margin else f"{after}, as in the table"


def gain_if_any(judge: Judge, change: Figures, me: int) -> str:
    return f" ({outcome(judge, change, me)})" if round(change[me].value, 3) > 0 else ""


def runner_up(judge: Judge, move: str, change: Figures, me: int, is_close: bool) -> str:
    return f"{'Close behind' if is_close else 'Next best'}: {move} ({outcome(judge, change, me)})."


def who_is_winning(judge: Judge, names: Sequence[str], condition: str = "") -> str:
    best, chances = judge.favorite, judge.chances().main
    if level := sorted(players_in(judge.docket["level"]), key=lambda me: -chances[me].value):
        return f"It is close between {listed(names[me] for me in [best, *level])}{condition}."
    figure = "over 99%" if chances[best].value > 0.995 else f"{chances[best].value:.0%}"
    return f"{names[best]} is the favorite, at {figure}{condition}."


def players_in(bits: int) -> list[int]:
    return [me for me in range(SEATS) if bits >> me & 1]


def why(reasons: Sequence[Reason], names: Sequence[str], readers: Readers, subject: str = "it") -> str:
    """`readers` put the game's own kinds of fact in words."""
    readers = {
        "number": str,
        "percent": "{}%".format,
        "player": names.__getitem__,
        "players": lambda bits: listed(names[me] for me in players_in(bits)),
        "owners": lambda bits: listed(f"{names[me]}'s" for me in players_in(bits)),
        **readers,
    }
    clauses = [_filled(PHRASES[kind], list(facts), readers) for kind, facts in reasons]
    runs = groupby(clauses, key=lambda each: each.startswith("…"))
    joined = ([f"{subject} {listed(each[1:] for each in run)}"] if follows else run for follows, run in runs)
    return "".join(each if each.startswith(",") else f"; {each}" for run in joined for each in run)[2:]


def _filled(words: str, facts: list[int], readers: Readers) -> str:
    def read(slot: re.Match[str]) -> str:
        fact, name = facts.pop(0), slot[1]
        if name.startswith("#"):
            return counted(fact, name[1:])
        return name.split("|")[fact] if "|" in name else readers[name](fact)

    return re.sub(r"\{(.*?)}", read, words)


def chances_grid(names: Sequence[str], chances: Spread, **columns: Sequence[Any]) -> Grid:
    """`columns` come after the names."""
    ends = (dict.fromkeys(f"{end:.0%}" for end in chances.range(me)) for me in range(len(names)))
    ranges = map(" to ".join, ends)
    wins = [chance(each) for each in chances.main.each]
    return Grid.by_column({"player": names, **columns, "wins": wins, "by how people play": [*ranges]})


def verdict(name: str, changes: Spread, me: int, figures: str, ways: dict[str, str]) -> str:
    """`ways` says each way of playing on as the end of a sentence that has come to "if"."""

    def if_(names: Iterable[str]) -> str:
        return listed((ways.get(each, "people play as stated") for each in names), "or")

    (good, bad), found = changes.clear_ways(me), changes.verdicts[me]
    if found == "depends":
        return f"For {name} it depends ({figures}): good if {if_(good)}, bad if {if_(bad)}."
    if found == "close":
        return f"For {name} it is too close to call ({figures})."
    return f"{name} should {found} ({figures})."


def method(judge: Judge, players: str) -> str:
    """One line on where the figures come from."""
    docket = judge.docket
    whole = " The evaluator disagrees with games played here, so all were played to the end."
    return (
        f"From {counted(int(docket['games_played']), 'game')}, long and short (strategy: {players}; "
        f"seed {docket['seed']}). "
        f"A point is 1% of win chance, and ± marks a 95% interval.{whole if docket['disagreement'] else ''}"
    )


def change_as_json(changes: Spread, me: int) -> dict[str, Any]:
    by_way = {way: each[me].value for way, each in changes.by_way.items()}
    return cells("mean", changes.main[me], "ci") | {"range": list(changes.range(me)), "by_way": by_way}


def move_as_json(judge: Judge, words: str, steps: Sequence[Any], change: Figures, me: int) -> dict[str, Any]:
    gain = cells("win_change", change[me], "change")
    return {"words": words, "steps": steps} | cells("win_rate", judge.chance_after(change, me), "ci") | gain
