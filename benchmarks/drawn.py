"""Positions drawn at random, on which to test the judge."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import EXPERT, GREEDY, Umpire
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, PlayerState, solvent

SOURCES = ("dealt", "expert", "dealt", "growth", "dealt", "no-trade")


def dealt(board: Board, players: int, random: np.random.Generator) -> GameState:
    """Most deeds go to anyone, and now and then a whole group to one player."""
    size, share = len(board.squares), random.uniform(0.6, 1.2)
    owners = {at: int(random.integers(players)) for at in board.deeds() if random.random() < share}
    for streets in board.groups().values():
        if random.random() < 0.1:
            owners |= dict.fromkeys(streets, int(random.integers(players)))
    places = [at for at, square in enumerate(board.squares) if square.kind != "go_to_jail"]
    cash = (random.uniform(0.1, 1, players) * board.rules.starting_cash).astype(int).tolist()
    seated = tuple(PlayerState(each, int(random.choice(places))) for each in cash)
    to_move = int(random.integers(players))
    return GameState(seated, tuple(map(owners.get, range(size))), (0,) * size, to_move=to_move)


def monopoly_positions(board: Board, seed: int) -> Iterator[tuple[str, GameState]]:
    """Of three or four players. Half have their deeds dealt at random, and the rest come from games."""
    for number in count():
        random, source = np.random.default_rng([seed, number]), SOURCES[number % len(SOURCES)]
        players = int(random.integers(3, 5))
        if source == "dealt":
            yield source, dealt(board, players, random)
            continue
        table = Simulator(board, [source] * players)
        state = table.state_after(None, int(random.integers(4, 31)), seed=seed, game=number)
        if len(solvent(state)) > 1:
            yield source, state


def catan_positions(
    boards: GeneratedBoards,
    seed: int,
    phases: Sequence[int] = (BEFORE_ROLL,),
    seats: Sequence[int] = (4, 4, 3),
) -> Iterator[Setup]:
    """From any turn of a game, with every card face up. One game in five is among `greedy` players."""
    boards = boards.model_copy(update={"seed": seed})
    for number in count(1):
        random, players = np.random.default_rng([seed, number]), seats[number % len(seats)]
        strategies = [EXPERT if number % 5 else GREEDY] * players
        table = Umpire(dealt_setup(boards, number, players), strategies, draft_noise=0.01)
        if table.play_until(int(random.choice(phases)), int(random.integers(18 * players)), seed, number):
            table.now["players"]["hidden"], table.now["players"]["shows_cards"] = 0, True
            yield table.snapshot()
