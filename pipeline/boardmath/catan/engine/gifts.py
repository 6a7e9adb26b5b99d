"""Things that a player can be given, to find out what they cause."""

import numpy as np

from boardmath.catan.board.components import DEVELOPMENT_CARDS, SHORTEST_LONGEST_ROAD, SMALLEST_LARGEST_ARMY
from boardmath.catan.board.island import rates_with
from boardmath.catan.board.terrain import ANY, RESOURCES
from boardmath.catan.engine.cards import KNIGHT, common, count, nth, one, packed, size
from boardmath.catan.engine.setups import members
from boardmath.catan.engine.umpire import Umpire

_CARDS = {f"{card.replace('_', ' ')} card": kind for kind, card in enumerate(DEVELOPMENT_CARDS)}
_HARBORS = {"3:1 harbor": ANY} | {f"{resource} harbor": resource for resource in RESOURCES}
_RESOURCES = {f"2 {resource}": kind for kind, resource in enumerate(RESOURCES)}
ANY_CARD, LONGEST_ROAD, LARGEST_ARMY = "development card", "Longest Road", "Largest Army"
THINGS = (*_RESOURCES, *_HARBORS, ANY_CARD, *_CARDS, LONGEST_ROAD, LARGEST_ARMY)


def give(table: Umpire, thing: str, seat: int, random: np.random.Generator) -> bool:
    """Changes the game as it stands. False if the thing can't be had.

    Longest Road comes with the roads that it takes, and Largest Army with its knights, already played.
    """
    state = table.now
    player, deck = state["players"][seat], int(state["deck"])
    if thing in _HARBORS:
        player["rates"] = common(int(player["rates"]), packed(rates_with([_HARBORS[thing]])))
    elif thing in _RESOURCES:
        cards = common(int(state["bank"]), 2 * one(_RESOURCES[thing]))
        state["bank"] -= cards
        player["hand"] += cards
    elif thing == LONGEST_ROAD:
        return _lengthen(table, seat, random)
    elif thing == LARGEST_ARMY:
        if state["largest_army"] >= 0 or count(deck, KNIGHT) < SMALLEST_LARGEST_ARMY:
            return False
        knights = SMALLEST_LARGEST_ARMY - int(player["knights"])
        state["deck"], state["largest_army"] = deck - knights * one(KNIGHT), seat
        player["knights"], player["points"] = SMALLEST_LARGEST_ARMY, player["points"] + 2
    else:
        is_drawn = thing == ANY_CARD and deck
        kind = nth(deck, int(random.integers(size(deck)))) if is_drawn else _CARDS.get(thing, 0)
        if not count(deck, kind):
            return False
        state["deck"] -= one(kind)
        player["cards"] += one(kind)
    return True


def _lengthen(table: Umpire, seat: int, random: np.random.Generator) -> bool:
    """Lays roads at random, each of which adds to the player's longest."""
    state = table.now
    player, start = state["players"][seat], state.copy()
    while state["longest_road"] != seat:
        before, length = state.copy(), player["road_length"]
        paths = members(player["leads"] & ~state["laid"]) if player["roads_left"] else []
        for path in random.permutation(paths) if length < 2 * SHORTEST_LONGEST_ROAD else ():
            table.lay_road(int(path), seat)
            if player["road_length"] > length:
                break
            table.game["now"] = before
        else:
            table.game["now"] = start
            return False
    return True
