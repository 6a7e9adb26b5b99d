"""Judging one trade, searching a four-player position, and the search against trying every trade.

Everyone plays on as `no-trade`. `python benchmarks/trades.py speed` or `quality` runs one part.
The second takes a few minutes.
"""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from exhaustive import try_everything

from boardmath.core.sharing import Threads, all_cores
from boardmath.games import CATALOG
from boardmath.monopoly.advice.appraiser import Appraiser, parties
from boardmath.monopoly.advice.play_outs import MonopolyPlayOuts
from boardmath.monopoly.advice.suggestions import search
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, PlayerState
from boardmath.play.play_outs import GameRange

REPEATS = 3
SEARCH_GAMES = 10_000
SMALL_SEARCH_GAMES = 4000
GAMES_PER_TRIAL = 1000
CHECK_GAMES = 20_000
SMALL_POSITIONS = 8


def appraiser_for(position: Position) -> Appraiser:
    simulator = Simulator(position.board, ["no-trade"] * len(position.players), position.max_rounds)
    return Appraiser(MonopolyPlayOuts(simulator, position.seed, Threads()))


def timed(label: str, position: Position, job: Callable[[Appraiser], object]) -> None:
    walls, cpus = [], []
    for _ in range(REPEATS):
        appraiser, wall, cpu = appraiser_for(position), time.perf_counter(), time.process_time()
        job(appraiser)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    print(f"{label:<52}{min(walls):6.2f} s{min(cpus):7.2f} CPU s{appraiser.play_outs.games_played:10,} games")


def speed() -> None:
    orange, four = CATALOG.builtin("split-orange"), CATALOG.builtin("ventnor-for-water-works")
    search(appraiser_for(orange), orange.state(), 100)  # compiles
    print(f"The best of {REPEATS} runs on {all_cores()} cores")
    for trade in orange.trades:
        after = orange.after(trade.transfers).state()
        label = f"'{trade.name}' to ±0.5 points"
        timed(label, orange, lambda each, after=after: each.play_outs.judge_to(orange.state(), after, 0.005))
    timed("a four-player search", four, lambda each: search(each, four.state(), SEARCH_GAMES))
    stalled = Simulator(four.board, ["no-trade"] * 4).state_after(None, 30, seed=1, game=3)
    timed(
        "a four-player search, from a simulated game", four, lambda each: search(each, stalled, SEARCH_GAMES)
    )


def small_positions(position: Position) -> Iterator[GameState]:
    """Three players. One has a full group, and two more groups are dealt out at random."""
    random, groups = np.random.default_rng(2024), list(position.board.groups().values())
    while True:
        whole, *dealt = (groups[index] for index in random.permutation(len(groups))[:3])
        owners = dict.fromkeys(whole, 0) | {at: int(random.integers(3)) for each in dealt for at in each}
        players = tuple(PlayerState(100 * int(random.integers(5, 15))) for _ in range(3))
        yield GameState(players, tuple(map(owners.get, range(40))), (0,) * 40)


def quality() -> None:
    orange, misses = CATALOG.builtin("split-orange"), 0
    print("\nThe least-gaining party's gain in points, measured again on other dice")
    print("position   search  everything  gap ± 95%   search's games  everything's  ratio")
    states = [orange.state(), *islice(small_positions(orange), SMALL_POSITIONS)]
    for number, state in enumerate(states):
        searching, trying, checking = (appraiser_for(orange) for _ in range(3))
        found = search(searching, state, SMALL_SEARCH_GAMES).suggestions
        best = try_everything(trying, state, GAMES_PER_TRIAL)
        gains, margins = [], []
        for deal in (found[0].deal if found else None, best):
            if deal is None:
                gains.append(0.0)
                continue
            (verdict,) = checking.play_outs.judge(
                state, [checking.after(state, deal)], CHECK_GAMES, GameRange.PRICING
            )
            gains.append(max(0.0, min(verdict.changes[each].value for each in parties(state, deal))))
            margins.append(verdict.margin)
        gap, noise = gains[1] - gains[0], sum(each**2 for each in margins) ** 0.5
        used, needed = searching.play_outs.games_played, trying.play_outs.games_played
        misses += gap > noise
        print(
            f"{number:8}{100 * gains[0]:9.1f}{100 * gains[1]:12.1f}{100 * gap:+6.1f} ±{100 * noise:.1f}"
            f"{used:17,}{needed:14,}{used / needed:7.3f}{'  MISS' if gap > noise else ''}",
            flush=True,
        )
    print(f"{misses} misses in {len(states)} positions. Position 0 is split-orange.")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "quality"]:
        {"speed": speed, "quality": quality}[part]()
