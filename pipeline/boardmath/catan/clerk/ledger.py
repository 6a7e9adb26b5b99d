"""What the clerk is told and what it answers. The position itself is the game's sheet."""

from typing import Annotated

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.engine.cards import KINDS
from boardmath.catan.engine.state import MAX_HEXES, Paths
from boardmath.play.judge.reasons import Reasons

LOOK, FOLLOW, CHECK_TRADE, SHUFFLE, FORETELL = range(5)
MAX_MOVES = 160
UNSEEN = KINDS
"""In place of the card that was drawn, stolen or discarded."""


class Ledger:
    task: int
    seed: int
    move_count: int
    moves: Annotated[list[int], MAX_MOVES]
    """An offer among them is a trade that was made. `CHECK_TRADE` takes the first as one of `asker`'s."""
    asker: int
    untold: int
    """While moves are followed, a bit for each player whose hand isn't given."""

    refusal: Reasons
    """If there is one, the sheet is to be thrown away."""
    lack: Reasons
    """What is still to be entered before the position can be judged."""
    open_paths: Annotated[list[Paths], MAX_SEATS]
    """Where each player could have one more road."""
    foretold: Annotated[list[float], MAX_SEATS]
    """The evaluator's guess at each seat's chance, once experts have finished the draft."""
    robber_hexes: int
    victims: Annotated[list[int], MAX_HEXES]
