"""Positions from games among experts: what the evaluator says of each, and how its games go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.simulator import Simulator, can_weigh_luck
from boardmath.monopoly.engine.state import GameState, solvent
from boardmath.monopoly.evaluator.estimates import Evaluator
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.studies.config import RIVALS_HOUSES, Stage, Study, WinChances
from boardmath.monopoly.studies.tables.rows import Row

LAST_ROUND = 40
ATTEMPTS = 100
GIFTS_IN = 4
"""Deeds are valued in one position out of so many, as that takes many looks."""
_PLAYING_ON = 1 << 40


@dataclass(frozen=True)
class Findings:
    forecasts: list[Row]
    gifts: list[Row]
    jail: list[Row]


def stage_of(board: Board, state: GameState) -> Stage:
    if sum(state.buildings) >= max(1, len(board.streets())):
        return "late"
    unsold = sum(state.owners[at] is None for at in board.deeds())
    return "early" if 4 * unsold > len(board.deeds()) else "middle"


def drawn(table: Simulator, seed: int, number: int, rounds: range) -> GameState | None:
    """After a random round, in the first of the number's games that is still going then."""
    random = np.random.default_rng([seed, number])
    for game in range(number * ATTEMPTS, (number + 1) * ATTEMPTS):
        state = table.state_after(None, int(random.choice(rounds)), seed=seed, game=game)
        if len(solvent(state)) > 1:
            return state
    return None


def scores(table: Simulator, state: GameState, games: int, seed: int, number: int) -> Floats:
    """A row for each game played on: each player's win, less their luck if the table weighs it."""
    outcomes = table.play(state, games, seed=seed, first=_PLAYING_ON + number * games)
    players = np.arange(len(state.players))
    won: Floats = (outcomes["winner"][:, None] == players) - outcomes["luck"][:, players].astype(float)
    return won


def findings(piece: tuple[Study, WinChances, int, range]) -> Findings:
    """For some numbered positions of one table size."""
    study, part, players, numbers = piece
    board, found = study.board, Findings([], [], [])
    drawing, evaluator = Simulator(board, [EXPERT] * players), Evaluator(board)
    playing = Simulator(board, [EXPERT] * players, study.max_rounds, weigh_luck=can_weigh_luck(board))
    for number in numbers:
        if state := drawn(drawing, study.seed, number, range(1, LAST_ROUND + 1)):
            label, still_in = {"number": number, "stage": stage_of(board, state)}, solvent(state)
            chances = evaluator.chances(state)
            won = scores(playing, state, part.games, study.seed, number).mean(axis=0)
            found.forecasts.extend(
                label | {"players": players, "forecast": chances[me], "won": won[me]} for me in still_in
            )
            random = np.random.default_rng([study.seed, number, 1])
            found.jail.extend(label | row for row in _in_jail(board, evaluator, state, random))
            if number % GIFTS_IN == 0:
                found.gifts.extend(label | row for row in _gifts(board, evaluator, state, random))
    return found


def _gifts(
    board: Board, evaluator: Evaluator, state: GameState, random: np.random.Generator
) -> Iterator[Row]:
    """Each unbuilt set, and each of its deeds, goes free of any mortgage to a random player who lacks it."""
    before, still_in = evaluator.chances(state), solvent(state)
    for each in deed_sets(board):
        if not any(state.buildings[at] for at in each.positions):
            for kind, lot in [("set", each.positions), *(("deed", (at,)) for at in each.positions)]:
                lacking = [me for me in still_in if any(state.owners[at] != me for at in lot)]
                me = lacking[random.integers(len(lacking))]
                owners = tuple(me if at in lot else owner for at, owner in enumerate(state.owners))
                after = replace(state, owners=owners, mortgaged=state.mortgaged.difference(lot))
                yield {"kind": kind, "position": lot[0], "gain": evaluator.chances(after)[me] - before[me]}


def _in_jail(
    board: Board, evaluator: Evaluator, state: GameState, random: np.random.Generator
) -> Iterator[Row]:
    """A random player who could pay the fine is supposed to have just been jailed."""
    payers = [me for me in solvent(state) if state.players[me].cash >= board.rules.jail_fine]
    if payers and board.jail is not None and board.rules.jail_turns:
        me, players = payers[random.integers(len(payers))], list(state.players)
        players[me] = replace(players[me], at=board.jail, jail_tries=0, jail_cards=(), misses_turn=False)
        houses = sum(count for count, owner in zip(state.buildings, state.owners, strict=True) if owner != me)
        yield {
            "rivals_houses": max(least for least in RIVALS_HOUSES if least <= houses),
            "gain": evaluator.gain_by_leaving(replace(state, players=tuple(players), to_move=me), me),
        }
