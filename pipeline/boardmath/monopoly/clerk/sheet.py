"""What the clerk is told and what it answers. The position itself is the case's."""

from boardmath.monopoly.engine.record import ByPlayer, BySquare
from boardmath.monopoly.engine.scratch import scratch
from boardmath.play.judge.reasons import Reasons

LOOK, THROW, MOVE_TO, SELL_DEED, DRAW, CHOOSE_TAX, LEAVE_JAIL, GO_TO_JAIL, PASS_GO, END_TURN = range(10)
PAY, SETTLE, WAIVE, GO_BANKRUPT, TRADE, BUILD, SELL, MORTGAGE, LIFT, SET_OWNER, SET_LEVEL = range(10, 21)
"""What can happen. The last two correct the position, and move no money."""
A_THROW, A_BUYER, A_CARD, A_RENT_THROW, A_TAX_CHOICE, NOTHING = range(6)
"""What a turn waits for, once any debts are settled."""
MORTGAGED, CANNOT = -1, -1


class Turn:
    mover: int
    waits_for: int
    doubles: int
    """Thrown in a row, with the last throw. 0 if that was none."""
    pips: int
    """0 if no throw could have brought the token here."""
    deck: int
    rent_multiplier: int
    dice_multiplier: int


class Deed:
    """What can be done with it now. Each sum is CANNOT if the rules forbid that."""

    rent: int
    to_build: int
    for_selling: int
    for_mortgaging: int
    to_lift: int
    is_tradable: bool
    is_in_full_group: bool


class Sheet:
    turn: Turn
    happening: int
    player: int
    subject: int
    """A square, a card, a throw or another player."""
    amount: int

    refusal: Reasons
    """If there is one, nothing has changed."""
    deeds: BySquare[Deed]
    raisable: ByPlayer[int]


sheet_of = scratch(Sheet)
