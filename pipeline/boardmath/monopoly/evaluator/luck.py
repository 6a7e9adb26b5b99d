"""Measuring a game's luck, so that it can be taken out of the result.

The luck of a throw or a card is the evaluator's figure after it, less the mean of that figure over all that
could have come up. Its mean is 0 however poor the evaluator, so taking it out adds no bias.
"""

from typing import Annotated

from boardmath.core.compiled import jitable, outlined
from boardmath.core.vectors import add_scaled
from boardmath.monopoly.engine.record import ByPlayer, Deck, Game, Single
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.engine.tally import Outcome
from boardmath.monopoly.evaluator.network import evaluate
from boardmath.monopoly.evaluator.scene import (
    Chances,
    Scene,
    after_card,
    after_throw,
    in_jail,
    look,
    scene_of,
)
from boardmath.monopoly.evaluator.tables import ONLOOKER
from boardmath.monopoly.evaluator.weights import INPUTS

SETTLED = 0.998
"""With a chance above this, there is too little luck left to be worth the measuring."""
MAX_CARDS = 64
"""A deck with more unseen cards than this keeps its luck."""
MAX_MARKS = 1024


class Row:
    softened: Annotated[list[Single], INPUTS]


class Mark:
    """A scene that came about, kept for training."""

    turn: int
    chances: Chances
    luck: Chances
    """Up to and including what led to it."""
    is_in: ByPlayer[int]
    rows: ByPlayer[Row]


class Ledger:
    luck: Chances
    is_settled: bool
    is_marking: bool
    mark_count: int
    marks: Annotated[list[Mark], MAX_MARKS]


ledger_of = scratch(Ledger)


@outlined
def open_ledger(game: Game) -> None:
    ledger = ledger_of(game)
    ledger.is_settled, ledger.mark_count = False, 0
    for me in range(game.player_count):
        ledger.luck[me] = 0.0
    mark_table(game)


@outlined
def chances_between_rounds(game: Game) -> Chances:
    scene = look(game)
    scene.mover = game.order[0]
    evaluate(game, scene, ONLOOKER)
    return scene.chances


@outlined
def close_ledger(game: Game, outcome: Outcome) -> None:
    chances = chances_between_rounds(game)
    for me in range(game.player_count):
        outcome.luck[me], outcome.chances[me] = ledger_of(game).luck[me], chances[me]


@outlined
def mark_table(game: Game) -> None:
    if ledger_of(game).is_marking:
        evaluate(game, look(game), ONLOOKER)
        _mark(game)


@outlined
def weigh_throw(game: Game, me: int, total: int, doubles: bool, throws: int) -> None:
    """Before the player moves by a throw. `throws` counts it and the doubles in a row before it."""
    player, ledger = game.players[me], ledger_of(game)
    is_held = player.in_jail and player.jail_tries < game.rules.jail_turns - 1
    is_speeding = not player.in_jail and throws == game.rules.doubles_to_jail
    fine = game.rules.jail_fine if player.in_jail and not is_held else 0
    misses, to_jail, to_same = player.jail_tries + 1 if is_held else 0, 0.0, 0.0
    is_jailed = not doubles if is_held else doubles and is_speeding
    for each in range(game.dice_count, 0 if ledger.is_settled else game.longest_throw + 1):
        p_any, p_doubles = game.throw_odds[each], game.doubles_odds[each]
        p_jail = p_any - p_doubles if is_held else p_doubles * is_speeding
        to_jail, p_move = to_jail + p_jail, p_any - p_jail
        if each == total and not is_jailed:
            to_same = p_move
        elif p_move > 1e-12:
            _add(game, after_throw(game, me, each, fine), -p_move)
    if is_jailed:
        _add_what_came(game, in_jail(game, me, misses), to_jail)
        return
    if to_jail > 0:
        _add(game, in_jail(game, me, misses), -to_jail)
    _add_what_came(game, after_throw(game, me, total, fine), to_same)


@outlined
def weigh_card(game: Game, me: int, deck: Deck) -> None:
    """Before the top card is drawn. Once a deck has been through, its order is known and holds no luck."""
    if 0 < deck.unseen <= MAX_CARDS and not ledger_of(game).is_settled:
        top, chance = deck.first + deck.top, 1 / deck.unseen
        for place in range(top + 1, top + deck.unseen):
            _add(game, after_card(game, me, game.cards[deck.first + game.piles[place]]), -chance)
        _add_what_came(game, after_card(game, me, game.cards[deck.first + game.piles[top]]), chance)


@outlined
def _add(game: Game, scene: Scene, weight: float) -> None:
    evaluate(game, scene, ONLOOKER)
    for me in range(game.player_count):
        ledger_of(game).luck[me] += weight * scene.chances[me]


@jitable
def _add_what_came(game: Game, scene: Scene, chance: float) -> None:
    ledger = ledger_of(game)
    _add(game, scene, 0.0 if ledger.is_settled else 1 - chance)
    ledger.is_settled = False
    for me in range(game.player_count):
        ledger.is_settled |= scene.chances[me] > SETTLED
    if ledger.is_marking:
        _mark(game)


@outlined
def _mark(game: Game) -> None:
    ledger, scene = ledger_of(game), scene_of(game)
    if ledger.mark_count < MAX_MARKS:
        mark = ledger.marks[ledger.mark_count]
        mark.turn, ledger.mark_count = game.turns, ledger.mark_count + 1
        for me in range(game.player_count):
            seat = scene.seats[me]
            mark.chances[me], mark.luck[me], mark.is_in[me] = scene.chances[me], ledger.luck[me], seat.is_in
            add_scaled(mark.rows[me].softened, seat.softened, seat.softened, 0.0)
