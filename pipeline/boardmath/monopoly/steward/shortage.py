"""The questions about the bank's last buildings. They are put only if there might not be enough for all."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import HOTEL, NEVER, NOWHERE, Game
from boardmath.monopoly.engine.rules.buildings import can_build
from boardmath.monopoly.engine.rules.deeds import is_monopoly, raisable
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import match_of
from boardmath.monopoly.steward.script import allow, choice, pose


@outlined
def _most_wanted(game: Game, me: int, hotels: bool) -> int:
    """As many as the player has room for, and might pay for."""
    room, cheapest = 0, NEVER
    for place in range(game.deed_count):
        square = game.squares[game.deeds[place]]
        if is_monopoly(game.groups[square.group], me):
            room += int(square.houses < HOTEL) if hotels else max(0, HOTEL - 1 - square.houses)
            cheapest = min(cheapest, max(1, square.house_cost))
    return min(room, raisable(game, me) // cheapest)


@jitable
def _stock(game: Game, hotels: bool) -> int:
    return game.hotels if hotels else game.houses


@outlined
def ask_for_claim(game: Game, me: int, hotels: bool, suggested: int) -> int:
    """A rival is buying such a building. The street on which the player wants one too, or NOWHERE."""
    match, wanted = match_of(game), 0
    for each in range(game.player_count):
        wanted += _most_wanted(game, each, hotels)
    if wanted <= _stock(game, hotels) or not pose(game, kinds.FOR_CLAIM, me, int(hotels), 0):
        return NOWHERE
    allow(match, kinds.PASS, NOWHERE, 0)
    for place in range(game.deed_count):
        square = game.squares[game.deeds[place]]
        is_affordable = square.house_cost <= game.players[me].cash
        if can_build(game, me, square) and is_affordable and hotels == (square.houses == HOTEL - 1):
            allow(match, kinds.CLAIM, int(game.deeds[place]), 0)
    if match.menu_count == 1:
        return NOWHERE
    return int(choice(game, kinds.PASS if suggested == NOWHERE else kinds.CLAIM, suggested, 0).subject)


@outlined
def ask_for_count(game: Game, me: int, hotels: bool, suggested: int) -> int:
    most = min(_most_wanted(game, me, hotels), _stock(game, hotels))
    if most <= 1 or not pose(game, kinds.FOR_COUNT, me, int(hotels), 0):
        return 1
    for count in range(1, most + 1):
        allow(match_of(game), kinds.WANT, count, 0)
    return int(choice(game, kinds.WANT, min(most, suggested), 0).subject)
