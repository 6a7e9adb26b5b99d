"""Examples to learn from: moments of games among experts, each labelled by how the game went on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.dealing import Apart, deal
from boardmath.catan.engine import gifts
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import Rules, empty_island
from boardmath.catan.engine.record import MAX_MARKS
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.simulator import change_from
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import EXPERT, GREEDY, SHY_EXPERT, Umpire, steady_wins
from boardmath.catan.evaluator.training.looking_ahead import FADING, found_in, labels_of, marks_of, probe
from boardmath.core.intervals import Estimate
from boardmath.core.sharing import Threads
from boardmath.play.weights import Examples, Weights

TABLE_SIZES = {2: 0.1, 3: 0.12, 4: 0.73, 5: 0.025, 6: 0.025}
GAMES_ON_A_BOARD = 25
KEPT = 0.4
WHIM = 0.02
DUEL = Rules(is_friendly=True, points_to_win=15, hand_limit=9)
_BASE = ["ore 10", "wool 2", "lumber 9", "grain 12", "brick 6", "wool 4", "brick 10"]
_BASE += ["grain 9", "lumber 11", "desert", "lumber 3", "ore 8", "lumber 8", "ore 3"]
_BASE += ["grain 4", "wool 5", "brick 5", "grain 6", "wool 11"]
_MORE = ["desert", "ore 2", "ore 5", "brick 3", "brick 11", "wool 6", "wool 9"]
_MORE += ["grain 8", "grain 10", "lumber 4", "lumber 12"]
_USUAL, _LARGE = (3, 4, 5, 4, 3), (3, 4, 5, 6, 5, 4, 3)
_OTHER_SHAPES = [(4, 5, 4, 3), _USUAL, (4, 5, 6, 5, 4), (6, 7, 6), (4, 5, 6, 7, 6, 5, 4), _LARGE]

Random = np.random.Generator


def random_setup(seats: int, random: Random) -> Setup:
    """Most are a box's island, shuffled. The rest have another shape and mix, and may lack harbors."""
    shape: tuple[int, ...]
    shape, tiles = (_USUAL, _BASE) if seats < 5 else (_LARGE, _BASE + _MORE)
    if random.random() < 0.1:
        shape = _OTHER_SHAPES[random.integers(len(_OTHER_SHAPES))] if seats < 5 else shape
        tiles = random.permutation(2 * _BASE).tolist()
    laid = iter(tiles)
    board = CatanBoard(rows=tuple(tuple(next(laid) for _ in range(length)) for length in shape))
    apart = Apart(red_numbers=tiles[:19] == _BASE and random.random() < 0.7)
    island, _ = deal(board.island(), apart, int(random.integers(2**62)), 0)
    return empty_island(island, seats, board.pieces, _any_rules(seats, random))


def _any_rules(seats: int, random: Random) -> Rules:
    if seats == 2 and random.random() < 0.6:
        return DUEL
    if random.random() < 0.05:
        return Rules(False, int(random.integers(8, 15)), int(random.integers(6, 11)))
    return Rules(random.random() < 0.05)


def examples_from(weights: Weights, seed: tuple[int, int, int]) -> Examples:
    """With nothing learnt yet, `greedy` plays, and only the winner is a label."""
    random, is_first = np.random.default_rng(seed), seed[1] == 0
    seats = int(random.choice([*TABLE_SIZES], p=[*TABLE_SIZES.values()]))
    setup, key = random_setup(seats, random), int(random.integers(2**62))
    playing = [GREEDY if is_first else SHY_EXPERT if random.random() < 0.4 else EXPERT] * seats
    table = Umpire(setup, playing, [weights], weighs_luck=not is_first, is_marking=True, whim=WHIM)
    table.game["max_turns"] = MAX_MARKS - 100
    opener, found = Umpire(setup, weights=[weights]), []
    for game in range(GAMES_ON_A_BOARD * (4 if is_first else 1)):
        table.start_from(_opening(opener, setup, playing, random, key + 1, game))
        if not is_first and random.random() < 0.1:
            table.seat([SHY_EXPERT, *playing[1:]] if random.random() < 0.5 else playing)
        outcome = table.play(1, key, game)
        marks = marks_of(table)
        if outcome["finished"][0] and len(marks):
            labels = labels_of(marks, steady_wins(outcome, seats)[0], 1.0 if is_first else FADING)
            kept = random.random(len(marks)) < KEPT * (0.25 if is_first else 1)
            kept[0] = True
            found.append(found_in(table, labels, kept))
            if not is_first:
                found += probe(table, labels, key + 2, game)
        table.seat(playing)
    if not found:
        return {}
    rows, labels = map(np.concatenate, zip(*found, strict=True))
    return {seats: (rows, labels)}


def _opening(
    opener: Umpire, empty: Setup, playing: Sequence[Strategy], random: Random, seed: int, game: int
) -> Setup:
    """Drafts of every quality, and some starts from other play, as people will bring."""
    names = random.choice(["random", "greedy", "greedy", "expert"], empty.seats)
    kind = random.random()
    is_mixed = kind < 0.25 and (playing[0] != GREEDY or "expert" not in names)
    opener.seat([Strategy(strategy=name) for name in names] if is_mixed else playing)
    opener.game["draft_noise"] = random.choice([0.004, 0.012, 0.04])
    opener.start_from(empty)
    turn = int(random.integers(60)) if kind < 0.15 else 0
    if not opener.play_until(BEFORE_ROLL, turn, seed, game):
        return empty
    for seat in range(empty.seats if random.random() < 0.2 else 0):
        gifts.give(opener, str(random.choice(gifts.THINGS)), seat, random)
    return opener.snapshot()


def match(new: Weights, old: Weights, games: int, seed: int) -> Estimate:
    def shares(number: int) -> Any:
        setup = random_setup(4, np.random.default_rng([seed, number]))
        table = Umpire(setup, weights=[new, old], weighs_luck=True, shuffles_seats=True)
        outcomes = table.play(10, seed, 10 * number)
        return steady_wins(outcomes, 4)[outcomes["entrant"][:, :4] == 0]

    return change_from(np.concatenate(list(Threads().map(shares, range(max(1, games // 10))))))
