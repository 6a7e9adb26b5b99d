"""Keeping moves in the order of their worth."""

from boardmath.catan.engine.chance import any_below, any_fraction
from boardmath.catan.engine.record import Game, Options
from boardmath.core.compiled import jitable, outlined


@outlined
def consider(options: Options, move: int, worth: float, most: int) -> None:
    """Keeps the best few. Of equals, the earlier comes first."""
    place = options.count
    options.count = min(place + 1, most)
    while place and options.worths[place - 1] < worth:
        if place < most:
            options.moves[place], options.worths[place] = options.moves[place - 1], options.worths[place - 1]
        place -= 1
    if place < most:
        options.moves[place], options.worths[place] = move, worth


@jitable
def best_or_whim(game: Game, best: int, among: int) -> int:
    if game.whim and among > 1 and any_fraction(game) < game.whim:
        game.had_whim = True
        return any_below(game, among)
    return best
