"""Terrains, number tokens, and how a config writes them."""

from functools import lru_cache
from typing import NamedTuple

from boardmath.core.dice import ways_by_total
from boardmath.core.words import quoted, suggestion

RESOURCES = ("lumber", "brick", "wool", "grain", "ore")
DESERT = "desert"
SEA = "sea"
ANY = "any"
"""What a 3:1 harbor takes."""

NUMBERS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)
RED_NUMBERS = (6, 8)
THROWS = 36
# The dots on a token count the throws that give its number. A desert has no token.
PIPS: dict[int | None, int] = {None: 0} | {number: ways_by_total((6, 6))[number] for number in NUMBERS}

# In the order of the letters on their backs: from rulebook copies and hobbyists' implementations.
LETTERED_TOKENS = {
    "base": (5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11),
    "5-6": (2, 5, 4, 6, 3, 9, 8, 11, 11, 10, 6, 3, 8, 4, 8, 10, 11, 12, 10, 5, 4, 9, 5, 9, 12, 3, 2, 6),
}

_OTHER_NAMES = {
    "lumber": ("wood", "woods", "timber", "forest", "forests"),
    "brick": ("bricks", "clay", "hill", "hills"),
    "wool": ("sheep", "pasture", "pastures"),
    "grain": ("wheat", "corn", "field", "fields"),
    "ore": ("stone", "rock", "mountain", "mountains"),
    DESERT: (),
    SEA: ("water", "ocean"),
}
_TERRAIN_CALLED = {name: terrain for terrain, names in _OTHER_NAMES.items() for name in (terrain, *names)}
_NOT_MODELLED = {"gold", "goldfield", "fish", "lake", "fog", "oasis", "swamp", "volcano"}
_NOT_MODELLED |= {"coin", "paper", "cloth"}


class Tile(NamedTuple):
    terrain: str
    number: int | None

    def __str__(self) -> str:
        return self.terrain if self.number is None else f"{self.terrain} {self.number}"


def resource_called(name: str) -> str:
    """A ValueError says what is wrong with any other word."""
    if (resource := _TERRAIN_CALLED.get(word := name.strip().casefold())) in RESOURCES:
        return resource
    resources = f"; the resources are {', '.join(RESOURCES)}"
    if word in _NOT_MODELLED:
        raise ValueError(f"{word} isn't modelled{resources}")
    known = [each for each, terrain in _TERRAIN_CALLED.items() if terrain in RESOURCES]
    raise ValueError(f"{quoted(name)} is no resource{suggestion(name, known) or resources}")


@lru_cache(maxsize=256)
def read_tile(text: str) -> Tile:
    """Reads "ore 10", "Mountains 10" or "desert". A ValueError says what is wrong with anything else."""
    words, terrains = text.casefold().split(), f"; the terrains are {', '.join(_OTHER_NAMES)}"
    if words and words[0] in _NOT_MODELLED:
        raise ValueError(f"{words[0]} isn't modelled{terrains}")
    if not 1 <= len(words) <= 2 or not words[0].isalpha():
        raise ValueError("write a terrain, a space and a number, such as 'ore 10'")
    name, *token = words
    if name not in _TERRAIN_CALLED:
        raise ValueError(f"unknown terrain '{name}'{suggestion(name, _TERRAIN_CALLED) or terrains}")
    terrain = _TERRAIN_CALLED[name]
    if not token:
        return Tile(terrain, None)
    if terrain not in RESOURCES:
        raise ValueError(f"the {terrain} takes no number token")
    if not token[0].isdecimal() or int(token[0]) not in NUMBERS:
        raise ValueError(f"there is no token {token[0]}: tokens run from 2 to 12, without 7")
    return Tile(terrain, int(token[0]))
