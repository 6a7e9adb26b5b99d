"""What a saved game says of Catanatron's own ways, where they aren't those of the printed rules."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from boardmath.catan.board.components import POINTS_TO_WIN, SAFE_HAND
from boardmath.catan.board.hands import Development, Resources
from boardmath.core.config import Model, Name, Problem
from boardmath.core.words import listed, quoted


class TableOffer(Model):
    """An offer to everyone at once."""

    give: Resources
    get: Resources


class CatanatronWays(Model):
    can_trade: bool = True
    """Whether players can trade with each other, which they can't in 3.2.1."""
    declined: Annotated[tuple[TableOffer, ...], Field(max_length=1000)] = ()
    """The offers of this turn that came to nothing."""
    asks_the_mover: bool = False
    """Whether it waits for the mover to answer their own offer."""
    barred_cards: Development = Field(default={})
    """The mover's development cards that it won't let them play at this moment."""
    barred_hexes: tuple[tuple[int, int], ...] = ()
    """Where it won't let the robber go now. Its friendly robber, unlike ours, may be kept off the desert."""
    other_points_to_win: bool = False
    """Whether the save shows that the game isn't played to 10 points."""
    other_discard_limit: bool = False
    """Whether the save shows that a 7 doesn't take from just those hands that are over 7 cards."""
    unknown_keys: tuple[Name, ...] = ()
    """Those that no version known to boardmath writes."""

    def notices(self) -> Iterator[Problem]:
        usual = f"{POINTS_TO_WIN} points win, a hand of {SAFE_HAND} is safe"
        robber = "the robber is friendly only if the listed moves show it"
        yield Problem((), f"Catanatron doesn't save its settings, so {usual}, and {robber}", "notice")
        if self.unknown_keys:
            keys = listed(map(quoted, self.unknown_keys))
            yield Problem((), f"passed over {keys}, which no known version of Catanatron writes", "warning")
