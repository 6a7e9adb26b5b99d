"""The commonest turn, written a second time for speed.

It is for a free player with two dice, no house rule on moving, no card that gives or takes a turn, and no
log. It must do exactly what `turn.py` does, and the tests compare the two game for game. Arithmetic and `|`
stand in for branches that the processor would often guess wrong, and unsigned indexes spare numba's test for
negative ones.
"""

import numpy as np

from boardmath.core.compiled import inlined, jitable
from boardmath.core.streams import GAMMA, HALF, below, mix
from boardmath.monopoly.engine.record import BANK, DRAW, ROUNDS_AHEAD, UTILITY, Game, Player, Square
from boardmath.monopoly.engine.rules.landing import go_to_jail, land
from boardmath.monopoly.engine.rules.luck import ROUND_STRIDE, dice_for_round


@jitable
def has_ordinary_turns(game: Game) -> bool:
    rules = game.rules
    plain_dice = game.dice_count == 2 and rules.doubles_to_jail > 1 and not rules.speed_die
    return plain_dice and not (
        rules.double_salary_on_go
        or rules.replace_cards
        or game.has_turn_cards
        or game.logging
        or game.weighs_luck
    )


@inlined
def _two_dice(bits: np.uint64, faces: int, other_faces: int) -> int:
    """Twice the total, plus 1 for doubles."""
    first, second = below(bits, faces), below(bits << HALF, other_faces)
    return 2 * (first + second + 2) + (first == second)


@jitable
def throw_ahead(game: Game) -> None:
    """Everyone's first throw in each round of this block of rounds. The processor makes several at once."""
    first_round = game.rounds & -ROUNDS_AHEAD
    faces, other_faces = game.faces[0] & 0xFFFF, game.faces[1] & 0xFFFF
    for me in range(game.player_count):
        player = game.players[me]
        if not player.bankrupt:
            stream, throws = dice_for_round(player, first_round) + GAMMA, player.first_throws
            for ahead in range(ROUNDS_AHEAD):
                throws[ahead] = _two_dice(mix(stream + np.uint64(ahead) * ROUND_STRIDE), faces, other_faces)


@inlined
def take_ordinary_turn(game: Game, me: int) -> None:
    player = game.players[np.uint64(me)]
    throw, throws = player.first_throws[game.rounds & (ROUNDS_AHEAD - 1)], 1
    drawn = GAMMA  # how far along the round's stream the dice are
    while True:
        pips = throw >> 1
        arrival = game.arrivals[np.uint64(player.at + pips)]
        square, cash = game.squares[arrival.position], player.cash + arrival.salary
        game.players[BANK].cash -= arrival.salary
        player.at, player.laps = arrival.position, player.laps + arrival.laps
        rent = square.rent * (pips if square.kind == UTILITY else 1)
        if not square.eventful and rent <= cash:
            _pay_rent(game, player, square, cash, rent)
        else:
            player.cash = cash
            if square.kind != DRAW or not _obeys_plain_card(game, player, square, pips):
                player.dice = dice_for_round(player, game.rounds) + drawn
                land(game, me, pips)
                if player.in_jail | player.bankrupt | (game.alive == 1):
                    return
                drawn = player.dice - dice_for_round(player, game.rounds)
        if not throw & 1:
            return
        drawn += GAMMA
        bits = mix(dice_for_round(player, game.rounds) + drawn)
        throw, throws = _two_dice(bits, game.faces[0], game.faces[1]), throws + 1
        if (throws == game.rules.doubles_to_jail) & (throw & 1):
            go_to_jail(game, me)
            return


@inlined
def _pay_rent(game: Game, player: Player, square: Square, cash: int, rent: int) -> None:
    """An owner pays themselves, and a tax is rent to the bank."""
    player.cash, owner = cash - rent, game.players[np.uint64(square.owner)]
    owner.cash += rent
    if owner.cash >= owner.idle_below:
        game.stirred = True


@inlined
def _obeys_plain_card(game: Game, player: Player, here: Square, pips: int) -> bool:
    """Draws the top card only if it leads to nothing more than payments from cash in hand."""
    deck = game.decks[np.uint64(here.deck)]
    if deck.left == 0:
        return False
    number = game.piles[np.uint64(deck.first + deck.top)]
    card = game.cards[np.uint64(deck.first + number)]
    plain = card.plain
    position = plain.offset + plain.from_here * player.at + plain.from_railroad * here.next_railroad
    square, laps = game.squares[np.uint64(position)], plain.goes_forward & (position <= player.at)
    income = plain.income + game.rules.salary * laps
    rent = square.rent * card.rent_multiplier * (pips if square.kind == UTILITY else 1)
    if (not plain.applies) | (plain.moves & square.eventful) | (rent > player.cash + income):
        return False
    bottom = deck.top + deck.left
    game.piles[np.uint64(deck.first + (bottom if bottom < deck.count else bottom - deck.count))] = number
    deck.top = deck.top + 1 if deck.top + 1 < deck.count else 0
    game.players[BANK].cash -= income
    player.at, player.laps = position, player.laps + laps
    _pay_rent(game, player, square, player.cash + income, rent)
    return True
