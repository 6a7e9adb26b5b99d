"""How true the evaluator is, and how strong `expert` is. No seed here had a part in training.

python benchmarks/expert.py accuracy [WEIGHTS]     # against long play-outs, on five boards
python benchmarks/expert.py dealt [WEIGHTS]        # the same, with deeds dealt at random
python benchmarks/expert.py calibration [WEIGHTS]  # by tenth
python benchmarks/expert.py matches [WEIGHTS]      # against the other strategies, and among themselves
python benchmarks/expert.py reply [WEIGHTS]        # a search for the best reply to three experts
python benchmarks/expert.py farming [WEIGHTS]      # what the worst offer that it accepts costs it

WEIGHTS is a file that `boardmath train monopoly` wrote. By default, the shipped weights.
"""

import sys
import time
from bisect import bisect_left
from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np
from drawn import dealt as deal_at_random

from boardmath.core.intervals import average, rate, steadied
from boardmath.core.sharing import Threads
from boardmath.games import CATALOG
from boardmath.monopoly.engine.asking import Decider
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, solvent
from boardmath.monopoly.evaluator.estimates import Evaluator
from boardmath.monopoly.evaluator.tables import write_weights
from boardmath.monopoly.evaluator.weights import shipped_weights, weights_in
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.studies.mid_game import drawn, scores

SEED = 77
MID_GAME = range(10, 31)
DRAWN_BY = ["expert", "growth", "no-trade"]
CLASSIC = CATALOG.builtin("us-classic")
WEIGHTS = weights_in(Path(sys.argv[2])) if len(sys.argv) > 2 else shipped_weights()


def table(strategies, board=CLASSIC, **options):
    return Simulator(board, strategies, weights=[WEIGHTS] * len(strategies), **options)


def positions(board, count, seed):
    """Of four players, from games among each kind of player in turn."""
    tables = [table([each] * 4, board) for each in DRAWN_BY]
    return [(number, drawn(tables[number % len(tables)], seed, number, MID_GAME)) for number in range(count)]


def points(estimate):
    return f"{100 * estimate.value:.2f} ({100 * estimate.low:.2f} to {100 * estimate.high:.2f})"


def accuracy():
    for name, count, games in (
        ("us-classic", 300, 150),
        ("made-up-village", 90, 80),
        ("made-up-metropolis", 90, 80),
        ("euler-four-sided", 60, 80),
        ("markovopoly", 60, 80),
    ):
        board = CATALOG.builtin(name)
        judge, playing = Evaluator(board, WEIGHTS), table([EXPERT] * 4, board, weigh_luck=True)
        gaps, noise, plain, steady, scaled = zip(
            *Threads().map(partial(_compared, judge, playing, games), positions(board, count, SEED)),
            strict=True,
        )
        print(f"{name}: {count} positions, {games} games each, seed {SEED}")
        print(f"  mean error {points(average(gaps))} points; the games' own is {100 * np.mean(noise):.2f}")
        print("  by who drew:", *(f"{by} {100 * np.mean(gaps[n::3]):.2f}" for n, by in enumerate(DRAWN_BY)))
        print(f"  95% of errors are within {np.quantile(np.concatenate(scaled), 0.95):.3f} × √(p(1 − p))")
        print(f"  taking out the luck divides the games needed by {sum(plain) / sum(steady):.1f}")


def dealt(count=150, games=200):
    random, judge, found = np.random.default_rng(SEED), Evaluator(CLASSIC, WEIGHTS), []
    for players in 3, 4:
        states = enumerate([deal_at_random(CLASSIC, players, random) for _ in range(count // 2)])
        playing = table([EXPERT] * players, weigh_luck=True)
        found += Threads().map(partial(_compared, judge, playing, games), states)
    gaps, noise, *_ = zip(*found, strict=True)
    print(f"{count} positions of three and four players, {games} games each, seed {SEED}")
    print(f"  mean error {points(average(gaps))} points; the games' own is {100 * np.mean(noise):.2f}")


def _compared(judge, playing, games, numbered):
    number, state = numbered
    players = solvent(state)
    won, chances = scores(playing, state, games, SEED, number)[:, players], judge.chances(state)[players]
    rates, variances = won.mean(axis=0).clip(0, 1), won.var(axis=0, ddof=1)
    gaps, noise = np.abs(chances - rates), np.sqrt(2 / np.pi * variances / games)
    scaled = gaps / np.sqrt(chances * (1 - chances) + 0.002)
    return gaps.mean(), noise.mean(), (rates * (1 - rates)).sum(), variances.sum(), scaled


def calibration(count=3000, games=2):
    judge, playing = Evaluator(CLASSIC, WEIGHTS), table([EXPERT] * 4, weigh_luck=True)

    def pairs(numbered):
        number, state = numbered
        won = scores(playing, state, games, SEED + 1, number).mean(axis=0)
        return np.column_stack([judge.chances(state), won])[solvent(state)]

    given, won = np.concatenate(list(Threads().map(pairs, positions(CLASSIC, count, SEED + 1)))).T
    print(f"{count} positions, {games} games each, seed {SEED + 1}")
    for tenth in range(10):
        chosen = np.minimum(9, (10 * given).astype(int)) == tenth
        print(f"  given {given[chosen].mean():.1%}: won {points(average(won[chosen]))}, of {chosen.sum()}")


def wins(lone, others, games, seed):
    outcomes = table([lone, *[others] * 3]).play(None, games, seed=seed, threads=None)
    return rate(int((outcomes["winner"] == 0).sum()), games)


def matches(games=10_000):
    print(f"{games:,} games each, seed {SEED}")
    for lone, others in ("expert", "frontier"), ("frontier", "expert"), ("expert", "growth"):
        print(f"  {lone} against three {others}: {points(wins(lone, others, games, SEED))}")
    for name in "expert", "frontier":
        began = time.process_time()
        outcomes = table([name] * 4).play(None, games // 2, seed=SEED, threads=None)
        each = 1000 * (time.process_time() - began) / len(outcomes)
        finished = rate(int(outcomes["finished"].sum()), len(outcomes))
        print(f"  four {name}: {points(finished)} end; {outcomes['rounds'].mean():.1f} rounds, {each:.2f} ms")


def reply(candidates=48):
    """Successive halving among random settings, and then the best on fresh dice."""
    random = np.random.default_rng(SEED)
    choices = {
        "premium": [0, 0.2, 0.5, 1, 2], "least_gain": [0, 0.03, 0.09, 0.3], "holdout": [0, 0.1, 0.25, 0.5, 1],
        "keenness": [0, 0.3, 1], "patience": [1, 3], "jail": ["threat"] * 4 + ["stay", "leave"],
    }  # fmt: skip
    field = [Strategy(strategy="frontier", margin=margin, patience=1) for margin in (0.05, 0.2, 0.5, 1)]
    while len(field) < candidates:
        settings = {key: values[random.integers(len(values))] for key, values in choices.items()}
        field.append(Strategy(strategy="expert", **settings))

    def share(strategy, games, seed):
        outcomes = table([strategy, *[EXPERT] * 3], weigh_luck=True).play(
            None, games, seed=seed, threads=None
        )
        return steadied((outcomes["winner"] == 0) - outcomes["luck"][:, 0].astype(float), doubt=0.3)

    games = 100
    while len(field) > 1:
        field = sorted(field, key=lambda each: -share(each, games, SEED + games).value)[: -(-len(field) // 3)]
        games *= 3
    print(f"The best of {candidates}: {field[0].describe()}")
    print(f"  of 10,000 fresh games, seed {SEED}, it wins {points(wins(field[0], EXPERT, 10_000, SEED))}")


def farming(count=240, games=100):
    """Offers are tried at the best price that `expert` takes, and the maker's best meets fresh dice."""
    playing, rival = table([EXPERT] * 4, weigh_luck=True), Decider(CLASSIC, EXPERT)
    write_weights(rival._game, [WEIGHTS] * 4)
    ahead = table([EXPERT] * 4, weigh_luck=True, max_rounds=3)

    def foreseen(state, trials, seed):
        outcomes = ahead.play(state, trials, seed=seed)
        return (outcomes["chances"] - outcomes["luck"])[:, state.to_move].mean()

    def changes(numbered):
        number, (state, offers) = numbered
        lines = [(taker, state.after(deal, CLASSIC)) for taker, deal in offers]
        for trials, kept in (12, 4), (60, 1):
            lines = sorted(lines, key=lambda line: -foreseen(line[1], trials, SEED + trials))[:kept]
        (taker, after), seed = lines[0], SEED + 1000 + number
        change = (scores(playing, after, games, seed, 0) - scores(playing, state, games, seed, 0)).mean(
            axis=0
        )
        return change[state.to_move], change[taker]

    states = (drawn(playing, SEED + 2, number, range(15, 31)) for number in range(10 * count))
    offered = ((each, list(_accepted(rival, each))) for each in states if len(solvent(each)) > 2)
    cases = list(islice((each for each in offered if each[1]), count))
    maker, taker = zip(*Threads().map(changes, enumerate(cases)), strict=True)
    print(f"{len(cases)} positions from rounds 15 to 30, {games} games each way, seed {SEED + 2}")
    print(
        f"  the maker's chance changes by {points(average(maker))}, and expert's by {points(average(taker))}"
    )


def _accepted(rival, state):
    """Each purchase, sale and swap of shares of sets, at the least that the mover need pay for it."""
    me, sets = state.to_move, [each.positions for each in deed_sets(CLASSIC)]
    bare = [each for each in sets if not any(state.buildings[at] for at in each)]
    for taker in (each for each in solvent(state) if each != me):
        gives, gets = (
            [{at: to for at in each if state.owners[at] == owner} for each in bare]
            for owner, to in ((me, taker), (taker, me))
        )
        for given, got in product([{}, *filter(None, gives)], [{}, *filter(None, gets)]):
            if not (given or got) or any(given.keys() & each and got.keys() & each for each in bare):
                continue
            fees = sum(CLASSIC.deeds()[at].price // 20 + 1 for at in state.mortgaged & {*given, *got})
            prices = range(fees - state.players[taker].cash, state.players[me].cash - fees, 5)
            deals = [Deal(given | got, {me: -price, taker: price}) for price in prices]
            least = bisect_left(deals, True, key=partial(rival.accepts, state, taker))
            if least < len(deals):
                yield taker, deals[least]


if __name__ == "__main__":
    jobs = {each.__name__: each for each in (accuracy, dealt, calibration, matches, reply, farming)}
    jobs.get(sys.argv[1] if len(sys.argv) > 1 else "", partial(sys.exit, __doc__))()
