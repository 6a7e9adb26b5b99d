"""The commonest turn, written a second time for speed.

It is for a free player with two dice, no house rule on moving, and no log. It must do exactly what
`turn.py` does, and the tests compare the two game for game. Arithmetic and `|` stand in for branches that
the processor would often guess wrong, and unsigned indexes spare numba's test for negative ones.
"""

import numpy as np

from boardmath.core.compiled import inlined, jitable
from boardmath.monopoly.play.maths.record import BANK, UTILITY, Game
from boardmath.monopoly.play.maths.rules.landing import land
from boardmath.monopoly.play.maths.rules.luck import GAMMA, mix, two_dice
from boardmath.monopoly.play.maths.rules.moves import go_to_jail


@jitable
def has_ordinary_turns(game: Game) -> bool:
    rules = game.rules
    plain_dice = game.dice_count == 2 and game.longest_throw <= game.square_count and not rules.speed_die
    return plain_dice and rules.doubles_to_jail > 0 and not rules.double_salary_on_go and not game.logging


@inlined
def take_ordinary_turn(game: Game, me: int) -> None:
    player = game.players[np.uint64(me)]
    dice, bits, throws = player.dice + GAMMA, player.first_throw, 1
    while True:
        first, second = two_dice(game, bits)
        if (throws == game.rules.doubles_to_jail) & (first == second):
            go_to_jail(game, me)
            return
        laps = int(player.at + first + second >= game.square_count)
        position = player.at + first + second - laps * game.square_count
        square = game.squares[np.uint64(position)]
        cash = player.cash + laps * game.rules.salary
        rent = square.rent * (first + second if square.kind == UTILITY else 1)
        game.players[BANK].cash -= laps * game.rules.salary
        player.at, player.laps = position, player.laps + laps
        if square.eventful | (rent > cash):
            player.cash, player.dice = cash, dice
            land(game, me, first + second)
            if player.in_jail | player.bankrupt | (game.alive == 1):
                return
            dice = player.dice
        else:
            # An owner pays themselves, and a tax is rent to the bank.
            player.cash = cash - rent
            owner = game.players[np.uint64(square.owner)]
            owner.cash += rent
            game.stirred |= owner.cash >= owner.idle_below
        if first != second:
            return
        dice, throws = dice + GAMMA, throws + 1
        bits = mix(dice)
