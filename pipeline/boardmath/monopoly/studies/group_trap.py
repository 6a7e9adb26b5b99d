"""The brown trap: whether owning one more group lowers a player's chance of winning."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from boardmath.core.intervals import Estimate, cells, paired_change, rate
from boardmath.core.workers import Workers
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.state import Deal, GameState, PlayerState
from boardmath.monopoly.studies.config import GroupTrap, Study
from boardmath.monopoly.studies.tables.tournaments import GROUP_TRAP
from boardmath.play.engine import Block, blocks
from boardmath.play.tally import Counts

_RESERVES = {"fixed": None, "threat": "threat"}


def holdings(board: Board, trap: GroupTrap) -> dict[str, GameState]:
    """Player 0 without the group, with it as a gift, and with it at its printed price."""
    groups, size = board.groups(), len(board.squares)
    owners = {at: player for player, group in enumerate([trap.beside, *trap.rivals]) for at in groups[group]}
    players = (PlayerState(trap.cash),) * (1 + len(trap.rivals))
    without = GameState(players, tuple(map(owners.get, range(size))), (0,) * size)
    given = without.after(Deal(dict.fromkeys(groups[trap.group], 0)), board)
    price = sum(board.deeds()[at].price for at in groups[trap.group])
    bought = replace(given, players=(PlayerState(trap.cash - price), *players[1:]))
    return {"without": without, "given": given, "bought": bought}


def trap_frame(study: Study, *, workers: Workers) -> pl.DataFrame:
    """Only the player in question changes reserve, so that the rivals are the same in every row."""
    if (trap := study.group_trap) is None:
        return GROUP_TRAP.empty()
    from boardmath.monopoly.engine.simulator import Simulator  # numba is slow to load

    states, rows = holdings(study.board, trap), []
    count_wins = partial(_count_wins, list(states.values()))
    for reserve, setting in _RESERVES.items():
        own = trap.strategy.model_copy(update={"reserve": setting})
        simulator = Simulator(study.board, [own, *[trap.strategy] * len(trap.rivals)], study.max_rounds)
        pieces = blocks(simulator, trap.games, study.seed, workers)
        counts = sum(workers.map(count_wins, pieces), np.zeros((len(states), 3), np.int64)).tolist()
        for holding, (wins, changed, unfinished) in zip(states, counts, strict=True):
            gained = (changed + wins - counts[0][0]) // 2
            change = paired_change(gained, changed - gained, trap.games)
            if holding == "without":  # it is what the others are compared with, so this is exact
                change = Estimate(0.0, 0.0, 0.0)
            rows.append({
                "study": study.name, "reserve": reserve, "holding": holding, "board": study.board.name,
                "color_group": trap.group, "beside": trap.beside, "rivals": ", ".join(trap.rivals),
                "cash": states[holding].players[0].cash, "wins": wins, "unfinished": unfinished,
                "games": trap.games, "seed": study.seed, "strategy": trap.strategy.describe(),
                **cells("win_rate", rate(wins, trap.games), "ci"),
                **cells("win_change", change, "win_change_ci"),
            })  # fmt: skip
    return GROUP_TRAP.from_rows(rows)


def _count_wins(states: list[GameState], block: Block[GameState | None, Any]) -> Counts:
    """For each state: player 0's wins, games that went otherwise than in the first state, and unfinished."""
    outcomes = np.stack([block.play(state) for state in states])
    wins = outcomes["winner"] == 0
    return np.column_stack([wins.sum(1), (wins != wins[0]).sum(1), (~outcomes["finished"]).sum(1)])
