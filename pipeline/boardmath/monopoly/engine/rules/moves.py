"""Moving a token, and the salary for reaching Go."""

from boardmath.core.compiled import jitable
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.events import note
from boardmath.monopoly.engine.record import BANK, Game
from boardmath.monopoly.engine.rules.deeds import transfer


@jitable
def advance(game: Game, me: int, steps: int) -> None:
    """Go is position 0. A small board can be lapped more than once in a move."""
    position, laps = game.players[me].at + steps, 0
    while position >= game.square_count:
        position, laps = position - game.square_count, laps + 1
    place(game, me, position)
    game.players[me].laps += laps
    salaries = laps + (1 if game.rules.double_salary_on_go and position == 0 else 0)
    transfer(game, BANK, me, salaries * game.rules.salary, events.SALARY)


@jitable
def advance_to(game: Game, me: int, position: int) -> None:
    """Goes forward: all the way round, if the token is already there."""
    steps = position - game.players[me].at
    advance(game, me, steps if steps > 0 else steps + game.square_count)


@jitable
def place(game: Game, me: int, position: int) -> None:
    game.players[me].at = position
    note(game, events.MOVE, me, position, 0)


@jitable
def go_to_jail(game: Game, me: int) -> None:
    player = game.players[me]
    player.at, player.in_jail, player.jail_tries = game.jail, True, 0
    note(game, events.JAILED, me, 0, 0)
