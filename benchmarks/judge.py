"""How true the judge is, against long play-outs, and how quick. No seed here had a part in tuning it.

python benchmarks/judge.py chances GAME [FOLDER]    # its chances and their bounds, at both efforts
python benchmarks/judge.py decisions GAME [FOLDER]  # what its advised move loses, and what `expert`'s does
python benchmarks/judge.py speed GAME               # quick chances, in whole games among experts

GAME is monopoly or catan. The first two take 6 to 15 minutes each. With a FOLDER, each position's result is
kept there, and a stopped run resumes.
"""

import json
import sys
import time
from functools import partial
from itertools import count, islice
from pathlib import Path
from timeit import timeit

import numpy as np
from drawn import catan_positions, monopoly_positions

from boardmath.catan.advice import judge as catan
from boardmath.catan.engine import simulator as catan_games
from boardmath.catan.engine import state as phases
from boardmath.catan.judge import case as catan_case
from boardmath.core.intervals import Z, average
from boardmath.core.sharing import Threads
from boardmath.games import CATALOG
from boardmath.monopoly.advice import judge as monopoly
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.record import LEAVE, STAY
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.judge import case as monopoly_case
from boardmath.play.judge.docket import MAX_TRIALS, PLAN

SEED = 2501
DECISIONS = 200
CHOOSING, MEASURING, CHECKING = 8, 9, 10
"""Ranges of dice that the judge never uses."""


class Monopoly:
    """The last two boards had no part in training."""

    boards = (("us-classic", 80), ("markovopoly", 35), ("euler-four-sided", 35))
    efforts, long_games = (monopoly.QUICK, 20_000 / monopoly.PLAIN_GAMES), 1500
    moves, rounds, heats, final, measure = monopoly_case.MOVES, 20, 100, 300, 500

    def positions(self):
        for name, positions in self.boards:
            board = CATALOG.builtin(name)
            yield from (
                (name, (board, state)) for _, state in islice(monopoly_positions(board, SEED), positions)
            )

    def decisions(self):
        boards = [CATALOG.builtin(name) for name, _ in self.boards]
        streams = [monopoly_positions(board, SEED + 1) for board in boards]
        for turn in count():
            which = (0, 1, 0, 2)[turn % 4]
            yield boards[which], next(streams[which])[1]

    def judge(self, position, effort, seed):
        board, state = position
        return monopoly.MonopolyJudge(board, [EXPERT] * len(state.players)).put(state, effort, seed)

    def decider(self, position):
        return position[1].to_move

    def simulator(self, position, weigh_luck=True):
        board, state = position
        return Simulator(board, [EXPERT] * len(state.players), weigh_luck=weigh_luck), state

    def whole_games(self):
        return Simulator(CATALOG.builtin("us-classic"), [EXPERT] * 4), None

    def candidates(self, judge, me):
        """A prisoner who can pay has each plan with both choices."""
        lines, listed = judge.case["lines"], int(judge.docket["hearing"]["line_count"])
        plans = [each.copy() for each in lines[judge.docket["hearing"]["lines"][:listed]]]
        player, fine = judge.state.players[me], judge.board.rules.jail_fine
        for plan in list(plans) if player.jail_tries is not None else ():
            if player.jail_cards or plan["start"]["cash"][me] >= fine:
                plans.append(plan.copy())
                plans[-1]["move"]["jail"] = LEAVE + STAY - plan["move"]["jail"]
        return list({self.key(each["move"]): each for each in plans}.values())

    def key(self, move):
        return int(move["jail"]), move["steps"][: move["count"]].tobytes()

    def keys(self, judge, me, candidates):
        return self.key(judge.case["decisions"][me]["moves"][0]), [
            self.key(each["move"]) for each in candidates
        ]


class Catan:
    """Every island is newly shuffled, so training saw none of them."""

    efforts, long_games = (catan.QUICK, catan.USUAL), 1500
    moves, rounds, heats, final, measure = catan_case.MOVES, 8, 100, 250, 400

    def positions(self):
        for name, seats, positions in ("catan-random", (4, 4, 3), 85), ("catan-random-5-6", (5,), 15):
            drawn = catan_positions(CATALOG.builtin(name), SEED, seats=seats)
            yield from ((name, each) for each in islice(drawn, positions))

    def decisions(self):
        moments = (phases.AFTER_ROLL,) * 6 + (phases.MOVING_ROBBER, phases.MOVING_ROBBER, phases.DISCARDING)
        return catan_positions(CATALOG.builtin("catan-random"), SEED + 1, moments)

    def judge(self, position, effort, seed):
        return catan.CatanJudge(position, effort, seed)

    def decider(self, position):
        return int(position.state["actor"])

    def simulator(self, position):
        return catan_games.Simulator([catan.EXPERT] * position.seats, weigh_luck=True), position

    def whole_games(self):
        return catan_games.Simulator([catan.EXPERT] * 4), CATALOG.builtin("catan-random")

    def candidates(self, judge, me):
        return [each.copy() for each in judge.case["lines"][: judge.docket["hearing"]["line_count"]]]

    def key(self, script):
        return script["moves"][: script["count"]].tobytes()

    def keys(self, judge, me, candidates):
        advised = judge.case["decisions"][me]["scripts"][0]
        return self.key(advised), [self.key(each["script"]) for each in candidates]


def kept(folder, name, work):
    file = folder and Path(folder, f"{name}.json")
    if file and file.exists():
        return json.loads(file.read_text())
    found = work()
    if file:
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(found))
    return found


def points(values):
    found = average(values)
    return f"{100 * found.value:.2f} ({100 * found.low:.2f} to {100 * found.high:.2f})"


def played_out(game, position, number):
    simulator, start = game.simulator(position)
    outcomes = simulator.play(start, game.long_games, seed=SEED + 10_000 + number)
    players = np.arange(len(simulator.strategies))
    scores = (outcomes["winner"][:, None] == players) - outcomes["luck"][:, players].astype(float)
    return [scores.mean(axis=0).tolist(), (scores.var(axis=0) / len(scores)).tolist()]


def chances(game, folder=None):
    def rows(numbered):
        number, (board, position) = numbered
        truth, noise = kept(
            folder, f"{type(game).__name__}-{number}", partial(played_out, game, position, number)
        )
        found = [game.judge(position, effort, SEED + number).weigh_chances().main for effort in game.efforts]
        still_in = (me for me in range(len(truth)) if truth[me] or noise[me])
        return [(board, number, truth[me], noise[me], *(each[me] for each in found)) for me in still_in]

    found = [row for each in Threads().map(rows, enumerate(game.positions())) for row in each]
    print(f"Against {game.long_games:,} whole games of each position, seed {SEED}. Errors are in points.")
    for board in [*dict.fromkeys(row[0] for row in found), "all"]:
        _, numbers, truth, noise, *efforts = map(
            np.array, zip(*(r for r in found if board in (r[0], "all")), strict=True)
        )
        print(
            f"{board}: {len(set(numbers))} positions; the games' own error is "
            f"{100 * np.sqrt(2 / np.pi * noise).mean():.2f}"
        )
        for name, (value, low, high) in zip(("quick", "default"), (each.T for each in efforts), strict=True):
            errors, arms = abs(value - truth), np.where(truth > value, high - value, value - low)
            by_position = [errors[numbers == each].mean() for each in set(numbers)]
            held = np.mean(errors <= np.sqrt(arms**2 + Z**2 * noise))
            print(
                f"  {name}: mean {points(by_position)}, 95% within {100 * np.quantile(errors, 0.95):.1f}, "
                f"bounds hold {held:.1%}"
            )


def play_lines(judge, lines, me, dice, games, rounds=0):
    """A row of scores for each game. With no `rounds`, games are played to the end."""
    hearing, found = judge.docket["hearing"], []
    for place, line in enumerate(lines):
        judge.case["lines"][place], hearing["lines"][place] = line, place
    hearing["line_count"], hearing["way"], hearing["dice"] = len(lines), 0, dice
    hearing["rounds"], hearing["all_long_from"] = rounds or 2, 1
    for first in range(0, games, MAX_TRIALS // len(lines)):
        batch = min(games - first, MAX_TRIALS // len(lines))
        hearing["played"], hearing["batch_long"] = first, 0 if rounds else batch
        judge.play(range(batch * len(lines)))
        found.append(judge.docket["trials"]["early" if rounds else "late"][: batch * len(lines), me].copy())
    return np.concatenate(found).reshape(games, len(lines))


def listed(game, position, number):
    """The judge, with every candidate that it lists. `expert`'s is the first."""
    judge, me = game.judge(position, game.efforts[1], SEED + number), game.decider(position)
    judge.docket["matter"], judge.docket["subject"] = game.moves, me
    judge.call(PLAN)
    return judge, me, game.candidates(judge, me)


def losses(game, position, number):
    """A far larger search picks its best move. Whole games on other dice set it against the two others."""
    judge, me, candidates = listed(game, position, number)
    usual, judge.docket["effort"] = judge.docket["effort"], game.efforts[0]
    judge.weigh_chances()
    judge.docket["effort"] = usual
    judge.ask(game.moves, me)
    advised, keys = game.keys(judge, me, candidates)
    heats = play_lines(judge, candidates, me, CHOOSING, game.heats, game.rounds).mean(axis=0)
    few = list(dict.fromkeys([keys.index(advised), *np.argsort(-heats)[:3].tolist()]))
    final = play_lines(judge, [candidates[each] for each in few], me, CHOOSING + 4, game.final, game.rounds)
    trio = [few[np.argmax(game.final * final.mean(axis=0) + game.heats * heats[few])], keys.index(advised), 0]

    def measured(dice, games):
        different = list(dict.fromkeys(trio))
        if len(different) == 1:
            return [0.0, 0.0]
        means = play_lines(judge, [candidates[each] for each in different], me, dice, games).mean(axis=0)
        return [float(means[0] - means[different.index(each)]) for each in trio[1:]]

    first = measured(MEASURING, game.measure)
    # The worst of many noisy figures is mostly noise, so a large one is measured again.
    return {
        "losses": first,
        "again": measured(CHECKING, 4 * game.measure) if first[0] > 0.03 else first,
        "lines": trio,
    }


def decisions(game, folder=None):
    real = (each for each in enumerate(game.decisions()) if len(listed(game, each[1], each[0])[2]) > 1)

    def judged(numbered):
        name = f"{type(game).__name__}-decision-{numbered[0]}"
        return kept(folder, name, partial(losses, game, numbered[1], numbered[0]))

    found = list(Threads().map(judged, islice(real, DECISIONS)))
    advised, expert = np.array([each["losses"] for each in found]).T
    print(f"{len(found)} decisions with a choice, seed {SEED + 1}. Losses are in points.")
    print(
        f"  the advised move: mean {points(advised)}, "
        f"worst {100 * max(each['again'][0] for each in found):.1f}"
    )
    print(f"  expert's move: mean {points(expert)}, worst {100 * max(expert):.1f}")
    print(
        f"  the advice was the larger search's best in "
        f"{np.mean([len(set(each['lines'][:2])) == 1 for each in found]):.0%}"
    )


def speed(game, positions=60):
    simulator, start = game.whole_games()
    judges = [game.judge(each, game.efforts[0], SEED) for _, each in islice(game.positions(), positions)]
    for judge in judges:
        judge.call(PLAN)  # makes its table, which `win_chances` keeps
    simulator.play(start, 1, seed=SEED)
    began = time.perf_counter()
    simulator.play(start, 10 * positions, seed=SEED)
    whole = (time.perf_counter() - began) / 10 / positions
    times = [timeit(judge.weigh_chances, number=1) for judge in judges]
    for name, quick in ("median", np.median(times)), ("mean", np.mean(times)), ("slowest", max(times)):
        print(
            f"Quick chances, {name}: {1000 * quick:.0f} ms, or {quick / whole:.1f} games among four experts."
        )


if __name__ == "__main__":
    job, name, *rest = sys.argv[1:]
    {"chances": chances, "decisions": decisions, "speed": speed}[job](
        {"monopoly": Monopoly, "catan": Catan}[name](), *rest
    )
