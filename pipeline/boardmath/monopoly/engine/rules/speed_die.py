"""The speed die: a third die, whose faces are 1, 2, 3, Mr. Monopoly twice and a bus."""

from boardmath.core.compiled import jitable
from boardmath.core.streams import below
from boardmath.monopoly.engine import decisions, events
from boardmath.monopoly.engine.record import BANK, NOWHERE, UTILITY, Game
from boardmath.monopoly.engine.rules.luck import next_bits
from boardmath.monopoly.steward.chance import as_shown
from boardmath.monopoly.steward.questions import ask_for_steps

MR_MONOPOLY, BUS = 4, 6


@jitable
def throw(game: Game, me: int) -> int:
    face = 1 + below(next_bits(game.players[me]), 6)
    face = MR_MONOPOLY if face == 5 else face
    if game.is_stepped:
        face = as_shown(game, me, face)
    events.note(game, events.SPEED_DIE, me, face, 0)
    return face


@jitable
def steps_with(game: Game, me: int, face: int, total: int, first: int, triples: bool) -> int:
    """Triples go anywhere else. The bus goes by either white die, or by both."""
    if not triples and face != BUS:
        return total if face == MR_MONOPOLY else total + face
    at, best_steps, best_appeal = game.players[me].at, 0, 0.0
    for choice in range(max(1, game.square_count - 1) if triples else 3):
        steps = choice + 1 if triples else (total, first, total - first)[choice]
        appeal = decisions.appeal(game, me, steps)
        if choice == 0 or appeal > best_appeal:
            best_steps, best_appeal = steps, appeal
    if game.is_stepped:
        best_steps = ask_for_steps(game, me, total, first, triples, best_steps)
    events.note(game, events.CHOSE_SQUARE, me, (at + best_steps) % game.square_count, best_steps)
    return best_steps


@jitable
def mr_monopolys_square(game: Game, me: int) -> int:
    """The next unowned deed or, if there is none, the next rival's deed that isn't mortgaged."""
    position, found = game.players[me].at, NOWHERE
    for _ in range(game.square_count - 1):
        position = position + 1 if position + 1 < game.square_count else 0
        square = game.squares[position]
        if square.kind <= UTILITY:
            if square.owner == BANK:
                return position
            if found == NOWHERE and square.owner != me and not square.mortgaged:
                found = position
    return found
