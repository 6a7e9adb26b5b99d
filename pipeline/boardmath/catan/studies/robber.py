"""The robber article's formula, against the hex that does most for the mover's chance of winning."""

from itertools import count, product

import numpy as np

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.board.position import SEATS, Position
from boardmath.catan.board.settings import RobberRules
from boardmath.catan.engine import moves
from boardmath.catan.engine.asking import Robbery, robberies
from boardmath.catan.engine.setups import Setup, players_in
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.state import MOVING_ROBBER, NOWHERE
from boardmath.catan.engine.umpire import Umpire
from boardmath.catan.exact.robber import robber_moves
from boardmath.catan.studies.config import CatanStudy
from boardmath.catan.studies.games import DRAFT_NOISE

VARIANTS = list(
    product(("tiles", "unoccupied_tiles", "none"), ("1", "players_without_income"), ("equal", "points"))
)
"""Scarcity, self weight and threat."""
LATEST_ROUND = 20
TRIALS = 8
"""Each hex is played on so many times, for a few rounds. The robber has seldom stayed longer."""


def judge_position(piece: tuple[CatanStudy, int]) -> list[tuple[bool, float, float]]:
    """For each variant: whether it agrees, and what it loses by the evaluator and by playing on."""
    study, number = piece
    seats, random = study.players, np.random.default_rng([study.seed, 0, number])
    table = Umpire(dealt_setup(study.board, number % study.boards + 1, seats), draft_noise=DRAFT_NOISE)
    games, start = count((1 << 40) + (number << 8)), None
    while not start:
        turn = int(random.integers(LATEST_ROUND * seats))
        start = table.play_until(MOVING_ROBBER, turn, study.seed, next(games))
    by_hex = {each.hex: each for each in robberies(table, SEATS)}
    best, picks = next(iter(by_hex.values())), [by_hex[_pick(start, *variant)] for variant in VARIANTS]
    losses = {best: 0.0}
    if misses := [each for each in dict.fromkeys(picks) if each != best]:
        losses |= dict(zip(misses, _losses(start, best, misses, study.seed, number), strict=True))
    return [(each.chance == best.chance, best.chance - each.chance, losses[each]) for each in picks]


def _pick(start: Setup, scarcity: str, self_weight: str, threat: str) -> int:
    players, robber = players_in(start, SEATS[: start.seats]), int(start.state["robber"])
    mean = np.mean([each.points for each in players])
    rules = RobberRules.model_validate({
        "scarcity": scarcity, "self_weight": 1 if self_weight == "1" else self_weight,
        "threat": {each.name: each.points / mean for each in players} if threat == "points" else {},
        "friendly": bool(start.layout["is_friendly"][0]),
    })  # fmt: skip
    position = Position(start.island, players, None if robber == NOWHERE else robber, rules)
    return robber_moves(position, players[start.state["mover"]])[0].hex


def _losses(start: Setup, best: Robbery, misses: list[Robbery], seed: int, number: int) -> list[float]:
    """By the judge. The engine's expert picks the same victim."""
    lines = [(start, [moves.move_of(moves.MOVE_ROBBER, each.hex, 0)]) for each in (best, *misses)]
    changes = CatanJudge(start, seed=seed, first_game=number << 8).compare(lines, TRIALS)
    return [-each[int(start.state["mover"])].value for each in changes]
