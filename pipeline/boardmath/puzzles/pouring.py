"""Pouring from a stirred cup, in exact fractions: each liquid moves in proportion to its share."""

from fractions import Fraction

Cups = dict[str, dict[str, Fraction]]
"""How much of each liquid is in each cup."""


def poured(cups: Cups, origin: str, to: str, volume: Fraction) -> Cups:
    source = cups[origin]
    part = volume and volume / sum(source.values())
    return cups | {
        origin: {liquid: held * (1 - part) for liquid, held in source.items()},
        to: {liquid: held + source[liquid] * part for liquid, held in cups[to].items()},
    }
