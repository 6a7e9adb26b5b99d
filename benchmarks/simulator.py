"""The simulator in player-turns a second, beside a bare compiled loop: roll, move, buy, pay rent."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import product

import numba
import numpy as np

from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.strategies import NAMES
from boardmath.play.engine import tally

REPEATS = 7
PLAYERS, SQUARES, UNOWNED = 4, 40, -1
TOURNAMENT = ["growth", "npv", "trading", "no-trade"]
BARE_STATE = np.dtype(
    [(name, np.int64, PLAYERS) for name in ("cash", "at")]
    + [(name, np.int64, SQUARES) for name in ("owner", "price", "rent")]
)


def bare_loop(board: Board, throws_again: bool) -> Callable[[], int]:
    """With `throws_again`, doubles earn another throw, so a turn is as long as a real one."""
    states = np.zeros(1, BARE_STATE)
    for position, deed in board.deeds().items():
        states["price"][0, position] = deed.price
        states["rent"][0, position] = 28 if deed.kind == "utility" else deed.rents[0]

    @numba.njit(error_model="numpy")
    def play(states, games, rounds):
        state, stream = states[0], np.uint64(1)
        for _ in range(games):
            state.cash[:], state.at[:], state.owner[:] = 1500, 0, UNOWNED
            for _ in range(rounds):
                for me in range(PLAYERS):
                    while True:
                        stream += np.uint64(0x9E3779B97F4A7C15)
                        first, second = two_dice(stream)
                        move(state, me, first + second)
                        if not throws_again or first != second:
                            break
        return games * rounds * PLAYERS

    return lambda: play(states, 10_000, 500)


@numba.njit(inline="always")
def two_dice(stream):
    bits = (stream ^ (stream >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    high, low = np.int64(bits >> np.uint64(32)), np.int64(bits & np.uint64(0xFFFFFFFF))
    return 1 + (high * 6 >> 32), 1 + (low * 6 >> 32)


@numba.njit(inline="always")
def move(state, me, steps):
    at = state.at[me] + steps
    if at >= SQUARES:
        at -= SQUARES
        state.cash[me] += 200
    state.at[me] = at
    owner = state.owner[at]
    if owner == UNOWNED:
        if 0 < state.price[at] <= state.cash[me]:
            state.cash[me] -= state.price[at]
            state.owner[at] = me
    elif owner != me:
        state.cash[me] -= state.rent[at]
        state.cash[owner] += state.rent[at]


def full_games(board: Board, strategies: list[str], games: int, threads: int = 1) -> Callable[[], int]:
    simulator = Simulator(board, strategies)
    return lambda: tally(simulator, None, games, seed=1, threads=threads).turns


def best_speeds(jobs: dict[str, Callable[[], int]], clock: Callable[[], float]) -> dict[str, float]:
    """Each job's best turns a second, over interleaved repeats. The first also compiles it."""
    speeds = dict.fromkeys(jobs, 0.0)
    for _ in range(REPEATS):
        for name, job in jobs.items():
            began = clock()
            turns = job()
            speeds[name] = max(speeds[name], turns / (clock() - began))
    return speeds


def peak_megabytes(games: int) -> float:
    """The most memory that the whole `simulate` process holds."""
    command = ["-m", "boardmath", "simulate", "four-strategies", f"--games={games}", "--max-rounds=2"]
    process = subprocess.Popen(
        [sys.executable, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def long_board(board: Board, laps: int, scaled: list[str]) -> Board:
    """The squares several times over, with one Go and one jail. These rules grow with them."""
    values, squares = board.model_dump(), []
    for lap, square in product(range(laps), values["squares"]):
        square = square | {key: f"{square[key]} {lap}" for key in ("name", "group") if lap and key in square}
        if lap and square["kind"] in ("go", "jail"):
            square["kind"] = "free_parking"
        elif square["kind"] == "railroad":
            square["rents"] = [25 * (n + 1) for n in range(4 * laps)]
        elif square["kind"] == "utility":
            square["dice_multipliers"] = [4 * (n + 1) for n in range(2 * laps)]
        squares.append(square)
    rules = values["rules"] | {key: laps * values["rules"][key] for key in scaled}
    return Board.model_validate(values | {"squares": squares, "rules": rules})


def ten_times_the_squares(board: Board, title: str, scaled: list[str]) -> None:
    print(f"\n{title:30}{'time a game':>16}{'turns a game':>14}{'time a turn':>14}")
    for name in NAMES:
        few = 10 if name == "frontier" else 100
        jobs = {
            "short": full_games(board, [name] * 4, 10 * few),
            "long": full_games(long_board(board, 10, scaled), [name] * 4, few),
        }
        short, long = best_speeds(jobs, time.process_time).values()
        turns = 10 * jobs["long"]() / jobs["short"]()
        print(f"{name:30}{turns * short / long:15.1f}×{turns:13.1f}×{short / long:13.1f}×")


def main() -> None:
    board = CATALOG.builtin("us-classic")
    jobs = {
        "bare loop": bare_loop(board, throws_again=True),
        "bare loop, one throw a turn": bare_loop(board, throws_again=False),
        "four no-trade players": full_games(board, ["no-trade"] * 4, 5000),
        "four-strategy tournament": full_games(board, TOURNAMENT, 4000),
    }
    speeds = best_speeds(jobs, time.process_time)
    bare, barest = list(speeds.values())[:2]
    print(f"{'one core':30}{'million turns/s':>16}{'of bare':>10}{'of one-throw':>14}")
    for name, speed in speeds.items():
        print(f"{name:30}{speed / 1e6:16.2f}{speed / bare:10.3f}{speed / barest:14.3f}")

    by_threads = {str(threads): full_games(board, TOURNAMENT, 10_000, threads) for threads in (1, 2)}
    one, two = best_speeds(by_threads, time.perf_counter).values()
    print(f"\nTwo threads play the tournament {two / one:.2f} times as fast as one.")

    ten_times_the_squares(board, "ten times the squares", [])
    ten_times_the_squares(
        board, "and the money and buildings", ["starting_cash", "salary", "houses", "hotels"]
    )

    few, many = map(peak_megabytes, (50_000, 500_000))
    print(f"\nThe process peaks at {few:.0f} MB for 50,000 games, and at {many:.0f} MB for 500,000.")


if __name__ == "__main__":
    main()
