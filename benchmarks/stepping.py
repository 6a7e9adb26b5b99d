"""Random games of Catan from Python, a decision at a time, here and in Catanatron, which must be importable.

python benchmarks/stepping.py
"""

import random
import statistics
import time

from catanatron import Color, Game, RandomPlayer

import boardmath

GAMES, RUNS = 40, 5


def ours(seed: int, rng: random.Random) -> tuple[int, int]:
    """Returns the steps, and those with a choice. Our forced moves are within a step, and don't count."""
    game, steps = boardmath.Game("catan-random", seed=seed), 0
    while game.player:
        game.play(rng.choice(game.moves()))
        steps += 1
    return steps, steps


def theirs(seed: int, rng: random.Random) -> tuple[int, int]:
    game, steps, choices = Game([RandomPlayer(color) for color in Color], seed=seed), 0, 0
    while game.winning_color() is None and game.state.num_turns < 1000:
        moves = game.playable_actions
        game.execute(rng.choice(moves))
        steps, choices = steps + 1, choices + (len(moves) > 1)
    return steps, choices


def main() -> None:
    ours(1, random.Random(1))  # it may compile
    runs = []
    for run in range(RUNS):
        rates = []
        for play in ours, theirs:
            start, rng = time.process_time(), random.Random(run)
            counts = [play(1 + run * GAMES + game, rng) for game in range(GAMES)]
            seconds = time.process_time() - start
            rates.append([total / seconds for total in (*map(sum, zip(*counts, strict=True)), GAMES)])
        runs.append(rates)
    for place, unit in enumerate(("steps", "steps with a choice", "games")):
        ratios = sorted(here[place] / there[place] for here, there in runs)
        rate = statistics.median(here[place] for here, _ in runs)
        print(
            f"{rate:,.0f} {unit} a second: {statistics.median(ratios):.1f} times Catanatron's "
            f"({ratios[0]:.1f} to {ratios[-1]:.1f})"
        )


if __name__ == "__main__":
    main()
