"""Reasons as facts, which compiled code finds. The command and the site put them in the same words."""

import zlib
from typing import Annotated

from boardmath.core.compiled import outlined

FACTS, MAX_REASONS = 5, 20

PHRASES: dict[int, str] = {}


def phrase(words: str) -> int:
    """The kind of reason that has these words. Each pair of braces takes the next fact.

    `{#point}` counts points, `{this|that}` picks one, and any other is the name of a reader, such as
    `{player}`. Words that start with "…" follow the sentence's subject, and with "," the reason before.
    """
    kind = zlib.crc32(words.encode())  # the same whichever module is imported first
    PHRASES[kind] = words
    return kind


ON_BALANCE = phrase("…is worth {less|more} to {player} than it costs")


class Reason:
    kind: int
    facts: Annotated[list[int], FACTS]


class Reasons:
    count: int
    each: Annotated[list[Reason], MAX_REASONS]


@outlined
def give(why: Reasons, kind: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> None:
    if why.count < MAX_REASONS:
        reason, why.count = why.each[why.count], why.count + 1
        reason.kind, reason.facts[0], reason.facts[1] = kind, a, b
        reason.facts[2], reason.facts[3], reason.facts[4] = c, d, e
