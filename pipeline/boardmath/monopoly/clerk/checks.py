"""Why a position can't be. Its numbers must be in range already."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import BANK, GO_TO_JAIL, HOTEL, STREET, Game, Start
from boardmath.monopoly.engine.rules.deeds import places_of
from boardmath.play.judge.reasons import Reasons, give, phrase

_CANT_STAND = phrase("{player} can't stand on {square}")
_NOT_AT_JAIL = phrase("{player} is a prisoner, but isn't at the jail")
_TOO_LONG = phrase("{player} can't still be in jail, as prisoners leave after {#throw}")
_UNOWNED = phrase("nobody owns {square}")
_INCOMPLETE = phrase("{square} has buildings, but is in no full color group")
_BOTH = phrase("{group} can't have both buildings and a mortgage")
_UNEVEN = phrase("{group} is built unevenly")
_TOO_MANY = phrase("the bank has only {number} {houses|hotels} in all")


@outlined
def check_position(game: Game, start: Start, refusal: Reasons) -> None:
    for me in range(game.player_count):
        if game.squares[start.at[me]].kind == GO_TO_JAIL:
            give(refusal, _CANT_STAND, me, start.at[me])
        if start.jail_tries[me] >= 0 and start.at[me] != game.jail:
            give(refusal, _NOT_AT_JAIL, me)
        if start.jail_tries[me] >= game.rules.jail_turns:
            give(refusal, _TOO_LONG, me, game.rules.jail_turns)
    houses = hotels = 0
    for index in range(game.group_count):
        _check_group(game, start, index, refusal)
        for place in places_of(game.groups[index]):
            built = start.houses[game.deeds[place]]
            houses, hotels = houses + built % HOTEL, hotels + built // HOTEL
    if houses > game.rules.houses:
        give(refusal, _TOO_MANY, game.rules.houses, 0)
    if hotels > game.rules.hotels:
        give(refusal, _TOO_MANY, game.rules.hotels, 1)


@jitable
def _check_group(game: Game, start: Start, index: int, refusal: Reasons) -> None:
    group = game.groups[index]
    tallest = int(game.deeds[group.first])
    owner, is_full, lowest, mortgages = start.owners[tallest], group.kind == STREET, HOTEL, 0
    for place in places_of(group):
        at = int(game.deeds[place])
        if start.owners[at] == BANK and (start.houses[at] or start.mortgaged[at]):
            give(refusal, _UNOWNED, at)
        is_full &= start.owners[at] == owner
        tallest = at if start.houses[at] > start.houses[tallest] else tallest
        lowest, mortgages = min(lowest, start.houses[at]), mortgages + start.mortgaged[at]
    if start.houses[tallest] and not is_full:
        give(refusal, _INCOMPLETE, tallest)
    elif start.houses[tallest] and mortgages:
        give(refusal, _BOTH, index)
    elif start.houses[tallest] - lowest > 1:
        give(refusal, _UNEVEN, index)
