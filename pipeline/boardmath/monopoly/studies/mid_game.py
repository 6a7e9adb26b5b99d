"""Positions from games among experts: what the judge says of each, and how its games go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.simulator import Simulator, can_weigh_luck
from boardmath.monopoly.engine.state import GameState, solvent
from boardmath.monopoly.exact.income import deed_sets
from boardmath.monopoly.studies.config import RIVALS_HOUSES, Stage, Study, WinChances
from boardmath.monopoly.studies.tables.rows import Row

LAST_ROUND = 40
NUMBERS_APART = 1 << 20
"""Between the first positions of two table sizes."""
ATTEMPTS = 100
GIFTS_IN = 4
"""Deeds are valued in one position out of so many, as that takes many looks."""
GIFT_EFFORT, JAIL_EFFORT, ROUNDS = 1, 24, 2
"""A figure is a mean over many positions, so each needs few games."""
_PLAYING_ON, _GAMES_APART = 1 << 48, 1 << 12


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
    drawing, judge = (
        Simulator(board, [EXPERT] * players),
        MonopolyJudge(board, [EXPERT] * players, study.max_rounds),
    )
    playing = Simulator(board, [EXPERT] * players, study.max_rounds, weigh_luck=can_weigh_luck(board))
    for number in numbers:
        if state := drawn(drawing, study.seed, number, range(1, LAST_ROUND + 1)):
            label, still_in = {"number": number, "stage": stage_of(board, state)}, solvent(state)
            put = partial(judge.put, seed=study.seed, first_game=number * _GAMES_APART)
            if number % NUMBERS_APART < (part.tested or part.positions):
                chances, seated = put(state).weigh_chances().main, label | {"players": players}
                won = scores(playing, state, part.games, study.seed, number).mean(axis=0)
                found.forecasts.extend(
                    seated | {"forecast": chances[me].value, "won": won[me]} for me in still_in
                )
            if not part.deeds_and_jail:
                continue
            random = np.random.default_rng([study.seed, number, 1])
            if number % GIFTS_IN == 0:
                found.gifts.extend(label | row for row in _gifts(put(state), random))
            if jailed := _jailed(board, state, random):
                found.jail.append(label | _jail_choice(put(jailed)))
    return found


def _gifts(judge: MonopolyJudge, random: np.random.Generator) -> Iterator[Row]:
    """Each unbuilt set, and each of its deeds, goes free of any mortgage to a random player who lacks it."""
    state, gifts, afters = judge.state, [], []
    for each in deed_sets(judge.board):
        if not any(state.buildings[at] for at in each.positions):
            for kind, lot in [("set", each.positions), *(("deed", (at,)) for at in each.positions)]:
                lacking = [me for me in solvent(state) if any(state.owners[at] != me for at in lot)]
                me = lacking[random.integers(len(lacking))]
                owners = tuple(me if at in lot else owner for at, owner in enumerate(state.owners))
                afters.append(replace(state, owners=owners, mortgaged=state.mortgaged.difference(lot)))
                gifts.append((kind, lot[0], me))
    for (kind, at, me), changes in zip(gifts, judge.compare(afters, GIFT_EFFORT, rounds=ROUNDS), strict=True):
        yield {"kind": kind, "position": at, "gain": changes[me].value}


def _jailed(board: Board, state: GameState, random: np.random.Generator) -> GameState | None:
    """A random player who could pay the fine is supposed to have just been jailed, and to be next."""
    payers = [me for me in solvent(state) if state.players[me].cash >= board.rules.jail_fine]
    if not (payers and board.jail is not None and board.rules.jail_turns):
        return None
    me, players = payers[random.integers(len(payers))], list(state.players)
    players[me] = replace(players[me], at=board.jail, jail_tries=0, jail_cards=(), misses_turn=False)
    return replace(state, players=tuple(players), to_move=me)


def _jail_choice(judge: MonopolyJudge) -> Row:
    state, me = judge.state, judge.state.to_move or 0
    houses = sum(count for count, owner in zip(state.buildings, state.owners, strict=True) if owner != me)
    return {
        "rivals_houses": max(least for least in RIVALS_HOUSES if least <= houses),
        "gain": judge.gain_by_leaving(me, JAIL_EFFORT, ROUNDS).value,
    }
