"""A study's games on one board. Each opening is played twice on the same dice, once with gifts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.position import SEATS, Position, snake_draft
from boardmath.catan.board.terrain import ANY, RESOURCES
from boardmath.catan.engine import gifts
from boardmath.catan.engine.setups import Setup, players_in
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import EXPERT, SHY_EXPERT, Umpire, steady_wins
from boardmath.catan.exact.balance import balance
from boardmath.catan.studies.config import CatanStudy
from boardmath.play.tally import Outcomes

DRAFT_NOISE = 0.012
"""So that openings vary, as they do among people."""
NO_TRADING = "a ban on trading"
TREATMENTS = (*gifts.THINGS, NO_TRADING)
UNTREATED = 0.2
"""The share of players who get nothing."""
ONE_GAME_IN = 8
"""So many are also played with no trading at all."""
FEATURES = (
    *(f"a pip of {resource}" for resource in RESOURCES), "one more resource", "a 3:1 harbor",
    *(f"the {resource} harbor" for resource in RESOURCES),
)  # fmt: skip

Figures = NDArray[np.float64]


@dataclass(frozen=True)
class BoardGames:
    """Figures are by game and seat."""

    imbalance: float
    features: Figures
    expected: Figures
    """The evaluator's chances after the draft."""
    outcomes: Outcomes
    wins: Figures
    """With the luck out."""
    treated: Figures
    expected_with_gifts: Figures
    wins_with_gifts: Figures
    turns_with_no_trading: NDArray[np.int64]


def play_board(piece: tuple[CatanStudy, int]) -> BoardGames:
    study, number = piece
    seats, random = study.players, np.random.default_rng([study.seed, number])
    empty = dealt_setup(study.board, number, seats)
    opener, table = Umpire(empty, draft_noise=DRAFT_NOISE), Umpire(empty, weighs_luck=True)
    games: list[tuple[Any, ...]] = []
    quiet = []
    for game in range(number << 20, (number << 20) + study.games):
        start = opener.play_until(BEFORE_ROLL, 0, study.seed, game)
        assert start is not None
        if game % ONE_GAME_IN == 0:
            quiet.append(Umpire(start, [SHY_EXPERT] * seats).play(1, study.seed, game)["turns"][0])
        table.seat([EXPERT] * seats)
        table.start_from(start)
        expected, outcome = _face_up(table), table.play(1, study.seed, game)[0]
        treated = _treat(table, start, random)
        again = _face_up(table), steady_wins(table.play(1, study.seed, game), seats)[0]
        games.append((_features(start), expected, outcome, treated, *again))
    features, expected, outcomes, treated, *with_gifts = map(np.array, zip(*games, strict=True))
    island = empty.island
    imbalance = balance(Position(island, snake_draft(island, study.board.draft), None))["imbalance"]
    wins = steady_wins(outcomes, seats)
    return BoardGames(imbalance, features, expected, outcomes, wins, treated, *with_gifts, np.array(quiet))  # type: ignore[call-arg]


def _face_up(table: Umpire) -> Figures:
    table.now["players"]["shows_cards"] = True
    return table.chances_now()


def _treat(table: Umpire, start: Setup, random: np.random.Generator) -> Figures:
    """Each player is given something at random, or nothing. The table then starts from there."""
    table.start_from(start)
    treated = np.zeros((start.seats, len(TREATMENTS)))
    for seat in random.permutation(start.seats).tolist():
        thing = int(random.integers(len(TREATMENTS)))
        name = TREATMENTS[thing]
        is_taken = name in (gifts.LONGEST_ROAD, gifts.LARGEST_ARMY) and treated[:, thing].any()
        if random.random() >= UNTREATED and not is_taken:
            treated[seat, thing] = name == NO_TRADING or gifts.give(table, name, seat, random)
    table.seat([SHY_EXPERT if is_banned else EXPERT for is_banned in treated[:, -1]])
    table.start_from(table.snapshot())
    return treated


def _features(start: Setup) -> Figures:
    rows, island = [], start.island
    for player in players_in(start, SEATS[: start.seats]):
        pips, harbors = [player.pips_of(island, each) for each in RESOURCES], player.harbors(island)
        rows.append([*pips, np.count_nonzero(pips), *(each in harbors for each in (ANY, *RESOURCES))])
    return np.array(rows, dtype=float)
