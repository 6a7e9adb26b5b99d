"""The scene after a throw or a card, before anyone has decided anything about it."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import BANK, POT, Card, Game
from boardmath.monopoly.engine.rules.buildings import repairs
from boardmath.monopoly.evaluator.scene import Scene, look, suppose_bought, suppose_paid


@outlined
def after_throw(game: Game, me: int, total: int, fine: int) -> Scene:
    """The player moves by so much, having paid any fine."""
    scene = look(game)
    scene.seats[me].cash -= fine
    _arrive(game, scene, me, game.players[me].at + total, total, 1)
    return scene


@jitable
def in_jail(game: Game, me: int, misses: int) -> Scene:
    scene = look(game)
    scene.seats[me].state = game.square_count + misses
    return scene


@outlined
def after_card(game: Game, me: int, card: Card) -> Scene:
    scene, at = look(game), game.players[me].at
    if card.action == record.JAIL:
        scene.seats[me].state = game.square_count
    elif card.action == record.JAIL_FREE:
        scene.seats[me].jail_cards += 1
    elif card.action <= record.STEP:
        target = card.target + (at if card.action == record.STEP else 0)
        if card.action == record.NEAREST:
            here = game.squares[at]
            target = here.next_railroad if card.target == record.RAILROAD else here.next_utility
        if target < 0:
            target %= game.square_count
        elif target <= at and (card.action == record.ADVANCE or card.action == record.NEAREST):
            target += game.square_count
        _arrive(game, scene, me, target, game.longest_throw // 2 + 1, card.rent_multiplier)
    elif card.action == record.REPAIRS:
        suppose_paid(game, scene, me, BANK, repairs(game, me, card))
    elif card.action < record.REDRAW:
        each = game.alive - 1 if card.action >= record.PAY_EACH else 1
        collects = card.action == record.COLLECT or card.action == record.COLLECT_EACH
        suppose_paid(game, scene, me, BANK, each * (-card.amount if collects else card.amount))
    return scene


@outlined
def _arrive(game: Game, scene: Scene, me: int, position: int, pips: int, multiplier: int) -> None:
    """A position past the last square is a lap on. A deed that is for sale is bought, if it can be."""
    seat = scene.seats[me]
    while position >= game.square_count:
        position, seat.cash = position - game.square_count, seat.cash + game.rules.salary
    seat.state, square = position, game.squares[position]
    if square.kind <= record.UTILITY and square.owner == BANK:
        if square.price <= seat.cash + game.players[me].collateral // 2:
            suppose_bought(scene, me, position, square.price)
    elif square.kind <= record.UTILITY and square.owner != me:
        if game.rules.rent_in_jail or not game.players[square.owner].in_jail:
            rent = square.rent * multiplier * (pips if square.kind == record.UTILITY else 1)
            suppose_paid(game, scene, me, square.owner, rent)
    elif square.kind == record.TAX:
        suppose_paid(game, scene, me, BANK, square.price)
    elif square.kind == record.GO_TO_JAIL:
        seat.state = game.square_count
    elif square.kind == record.FREE_PARKING:
        seat.cash += game.players[POT].cash
