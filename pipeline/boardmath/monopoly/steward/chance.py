"""Dice and cards, as the script has them. Each function is given what the game's own stream brought."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import JAIL_FREE, Game
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import FOR_CHANCE, match_of
from boardmath.monopoly.steward.script import answer, pose, settle


@outlined
def as_thrown(game: Game, me: int, total: int, doubles: bool, first: int) -> tuple[int, bool, int]:
    if pose(game, FOR_CHANCE, me, kinds.THROW, 0):
        entry = answer(game, kinds.THROW, total, 2 * first * game.rules.speed_die + doubles)
        told = int(entry.subject), entry.amount & 1 == 1, entry.amount >> 1
        if settle(game, entry, entry.kind == kinds.THROW and _can_be_thrown(game, *told)):
            match_of(game).throws_again = told[1] and not game.players[me].in_jail
            return told
    return total, doubles, first


@jitable
def _can_be_thrown(game: Game, total: int, doubles: bool, first: int) -> bool:
    """The first die is told only where the speed die gives it a meaning."""
    if not 0 < total <= game.longest_throw:
        return False
    if game.rules.speed_die:
        second = total - first
        return 0 < first <= game.faces[0] and 0 < second <= game.faces[1] and doubles == (first == second)
    odds = game.doubles_odds[total] if doubles else game.throw_odds[total] - game.doubles_odds[total]
    return first == 0 and odds > 1e-9 * game.throw_odds[total]


@outlined
def as_shown(game: Game, me: int, face: int) -> int:
    """The speed die's face."""
    if pose(game, FOR_CHANCE, me, kinds.THROW_SPEED_DIE, 0):
        entry = answer(game, kinds.THROW_SPEED_DIE, face, 0)
        if settle(game, entry, entry.kind == kinds.THROW_SPEED_DIE and entry.subject in (1, 2, 3, 4, 6)):
            return int(entry.subject)
    return face


@outlined
def put_on_top(game: Game, me: int, index: int) -> None:
    """Any card that hasn't been seen can come up. Once a deck has been through, only the next one can."""
    deck = game.decks[index]
    top = found = deck.first + deck.top
    if not pose(game, FOR_CHANCE, me, kinds.DRAW, index):
        return
    entry, is_there = answer(game, kinds.DRAW, index, game.piles[top]), False
    if entry.kind == kinds.DRAW and entry.subject == index and 0 <= entry.amount < deck.count:
        is_jail_card = game.cards[deck.first + entry.amount].action == JAIL_FREE
        for place in range(top + max(1, deck.unseen) - 1, top - 1, -1):
            card = game.piles[place]
            if card == entry.amount or (is_jail_card and game.cards[deck.first + card].action == JAIL_FREE):
                found, is_there = place, True
    if settle(game, entry, is_there):
        game.piles[top], game.piles[found] = game.piles[found], game.piles[top]
