"""Moving a token, and the salary for reaching Go."""

from boardmath.compiled import jitable
from boardmath.monopoly.game import events
from boardmath.monopoly.game.events import note
from boardmath.monopoly.game.layout import BANK, Game
from boardmath.monopoly.game.rules.deeds import transfer


@jitable
def advance(game: Game, me: int, steps: int) -> None:
    player = game.players[me]
    beyond_go = steps - game.squares[player.at].to_go
    position = player.at + steps
    while position >= game.square_count:
        position -= game.square_count
    place(game, me, position)
    if beyond_go >= 0:
        _collect_salary(game, me, beyond_go)


@jitable
def _collect_salary(game: Game, me: int, beyond_go: int) -> None:
    salaries = 1
    while beyond_go >= game.square_count:  # a small board can be lapped in one move
        salaries, beyond_go = salaries + 1, beyond_go - game.square_count
    if game.rules.double_salary_on_go and beyond_go == 0:
        salaries += 1
    game.players[me].has_passed_go = True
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
