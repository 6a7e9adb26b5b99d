"""A position put to the judge, its workings and its answer: one record, with no pointers and no names."""

from typing import Annotated

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.engine.record import BySeat, Entrant
from boardmath.catan.engine.state import State
from boardmath.catan.steward.match import Script
from boardmath.play.judge.docket import MAX_CHOICES, MAX_LINES, MAX_WAYS, Docket, Judged, Ranking
from boardmath.play.judge.reasons import Reasons

CHANCES, TRADES, MOVES, OFFERS, COMPARE, LOSS, GLANCE = range(7)
"""The matters. The whole answer takes those up to OFFERS in turn."""
MAX_TRADES, MAX_DECLINED, MAX_OFFERS = 20 + MAX_SEATS, 64, 8

ROUNDS, LONG_FROM = 8, 300
"""For the chances: how far the judge looks ahead, and `Hearing.all_long_from`."""
MOVE_ROUNDS, SELDOM_LONG = 2, 100_000
"""The same for a change. Two games drift apart quickly, and after that they add more noise than news."""
FINAL_ROUNDS, OPENING_ROUNDS, CARD_ROUNDS = 3, 6, 6
"""In a final. An opening takes longer to show what it does. So does a development card: one that is kept is
played later, and only then do the two lines compare."""
AIM, CHANGE_AIM = 0.75, 0.2
"""See `hearings.insist`."""


class Line:
    start: State
    script: Script
    merit: float
    """For a candidate move, the evaluator's figure in log odds."""
    is_made: bool
    """Whether `start` is after the script's moves. If not, they come first in each game."""
    asker: int
    trade: int
    """An offer whose cards both sides are taken to hold, or 0."""
    is_traded: bool


class Decision:
    ranking: Ranking
    scripts: Annotated[list[Script], MAX_CHOICES]
    """In the draft, each has all the player's placings that are still to come."""
    whys: Annotated[list[Reasons], MAX_CHOICES]


class Trade:
    asker: int
    offer: int
    judged: Judged
    why: Reasons


class Seating:
    entrants: Annotated[list[Entrant], MAX_SEATS]
    weighs_luck: bool


class Case:
    docket: Docket
    # What is asked. The island is in the game's own record.
    position: State
    unknown_cards: BySeat
    unknown_development: BySeat
    pool: int
    hides_hands: bool
    """Whether the judge must first turn face down all that `player` can't know."""
    seatings: Annotated[list[Seating], MAX_WAYS]
    player: int
    """Whom the advice is for. With NOBODY, whoever is to act, and in the draft every seat."""
    searches: bool
    trade_count: int
    trades: Annotated[list[Trade], MAX_TRADES]
    waiting: int
    """So many of the first trades are on the table, and the actor is to take one or none."""
    widest_gap: float
    """Unless it is 0, a move isn't judged if the evaluator puts it this far behind, in log odds."""
    barred_hexes: int
    barred_cards: int
    declined_count: int
    declined: Annotated[list[int], MAX_DECLINED]
    """Offers that everyone has refused, with no partner in them."""
    compared: int
    """For COMPARE: so many lines are filled in. Each is set against the first."""
    compare_effort: float
    played: Script
    better: Script
    """For LOSS: `player`'s moves, and the best. `searches` lets that be an offer."""
    # The workings.
    lines: Annotated[list[Line], MAX_LINES]
    draft: State
    way: int
    # The rest of the answer.
    decisions: Annotated[list[Decision], MAX_SEATS]
    why: Reasons
    """For `better`."""
    offer_count: int
    offers: Annotated[list[Trade], MAX_OFFERS + 1]
    """The best first. The last is spare."""
