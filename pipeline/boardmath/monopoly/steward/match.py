"""A game that is played a decision at a time: all that must be kept of it, and what it is waiting for."""

from typing import Annotated

import numpy as np

from boardmath.monopoly.engine.record import (
    MAX_CARDS,
    MAX_DECKS,
    MAX_SQUARES,
    ByPlayer,
    Deck,
    Event,
    Offer,
    Player,
    Start,
)
from boardmath.monopoly.engine.scratch import scratch

# What a script holds, each as an `Event`. A throw's amount is twice its first die, plus 1 for doubles.
THROW, THROW_SPEED_DIE, DRAW = range(3)
BUILD, SELL, MORTGAGE, LIFT, DONE, OFFER, ACCEPT, DECLINE = range(3, 11)
BUY, PASS, BID, LEAVE_JAIL, STAY_IN_JAIL, PAY_FLAT_TAX, PAY_PERCENT, MOVE, CLAIM, WANT = range(11, 21)
# The questions. Those from FOR_MOVE on are never judged.
FOR_CHANCE, FOR_BUSINESS, FOR_CASH, FOR_TRADE, FOR_PURCHASE, FOR_AUCTION, FOR_JAIL, FOR_TAX = range(8)
FOR_MOVE, FOR_CLAIM, FOR_COUNT, FOR_BUILDING_AUCTION = range(8, 12)
RUNNING, WAITING, TURN_OVER, GAME_OVER, REFUSED = range(5)

MAX_SCRIPT, MAX_STEPS = 4096, 512
MOST_OFFERS, MOST_DRAFTS, MOST_ON_MENU = 10, 3, 8
"""In one turn: made, put forward by a strategy, and listed."""
DRAFTS, ON_MENU = MOST_OFFERS, MOST_OFFERS + MOST_DRAFTS
"""Where those come in `Match.offers`."""


class Script:
    """One player's moves at one decision. Any that it stops short of are left to `expert`."""

    count: int
    each: Annotated[list[Event], MAX_STEPS]
    offer: Offer
    """The one that it makes or answers."""
    reluctant: int
    """A bit for each player who has refused what `expert` would take. Nobody misses a trade with them."""


class Dilemma:
    number: int
    """How many moves of the game came before it."""
    last: int
    """And before its latest move."""
    player: int
    may_offer: bool
    position: Start
    """A debt has been paid in it, so the cash that is still to be raised is below 0."""
    script: Script


class Saved:
    """The game between two turns."""

    start: Start
    players: ByPlayer[Player]
    """With the strategy that suggests each one's moves."""
    order: ByPlayer[int]
    decks: Annotated[list[Deck], MAX_DECKS]
    piles: Annotated[list[Annotated[int, np.int16]], MAX_CARDS]
    has_begun: bool
    """A position stands before any building, and that comes before the first turn."""
    mover: int
    rounds: int
    turns: int
    last_deal: int
    careless: int
    reluctant: int
    luck: ByPlayer[float]
    moves: int


class Match:
    player_count: int
    max_rounds: int
    is_live: bool
    """Whether the steward throws the dice and draws the cards. If not, it asks what came up."""
    weighs_luck: bool
    autopilot: int
    """A bit for each player whose strategy answers for them."""
    opens_at: int
    """No dilemma goes on across the move of this number."""
    saved: Saved
    count: int
    script: Annotated[list[Event], MAX_SCRIPT]
    offers: Annotated[list[Offer], ON_MENU + MOST_ON_MENU]
    """The subject of a move that makes one is its place here. A new one goes at `offers_made`."""

    status: int
    question: int
    asked: Event
    """Who is asked, and about what: a square, a creditor and a debt, an offer, or a kind of chance."""
    suggested: Event
    menu_count: int
    menu: Annotated[list[Event], 3 * MAX_SQUARES]
    """The amount for lifting a mortgage is what that costs."""
    position: Start
    luck: ByPlayer[float]
    told: int
    """How many of the game's events have really happened."""
    offers_made: int
    may_offer: bool
    winner: int
    dilemma: Dilemma
    """The latest, as far as it has been answered."""

    # The workings of one turn.
    cursor: int
    last_step: int
    throws_again: bool
    reluctant: int
    drafts_made: int
    draft_count: int


match_of = scratch(Match)
