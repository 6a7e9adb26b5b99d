"""A position put to the judge, its workings and its answer: one record, with no pointers and no names."""

from typing import Annotated

import numpy as np

from boardmath.monopoly.engine.record import ByPlayer, BySquare, Int8, Refusals, Start, Style
from boardmath.monopoly.steward.match import MAX_STEPS, Script
from boardmath.play.judge.docket import MAX_CHOICES, MAX_LINES, MAX_WAYS, Docket, Finding, Judged, Ranking
from boardmath.play.judge.prices import Ladder
from boardmath.play.judge.reasons import Reasons

CHANCES, TRADES, PRICES, MOVES, BIDS, TRADES_AFTER_PLAN, PRICES_AFTER_PLAN, OFFERS = range(8)
EXCHANGES, COMPARE, JAIL, LOSS, GLANCE = range(8, 13)
"""The matters. The whole answer takes those up to OFFERS in turn, and the rest are asked for singly."""
AS_STATED, AFTER_PLAN = range(2)
UNTOUCHED, STILL_OPEN, RULED_OUT = range(3)
"""What the advised plan does to a trade. Only one that is still open is judged again."""
SALE, SWAP, PACKAGE, GATHERING, CYCLE = range(5)
MAX_TRADES, MAX_TRANSFERS = 50, 100
MAX_EXCHANGES, MAX_LOTS, RACERS, MAX_SCRIPTS = 4000, 2000, 8, 8

ROUNDS, REFUSED_FOR = 6, 8
"""How far the judge looks ahead, and for how many rounds a refusal stands."""
TRADE_ROUNDS = 8
"""A trade takes longer to show what it does."""
LONG_FROM, SELDOM_LONG = 600, 20_000
"""See `Hearing.all_long_from`: for what is reported, and for what only narrows a search."""
AIM = 0.4
"""See `hearings.insist`."""

Place = Annotated[int, np.int16]


class Terms:
    """A trade: each deed goes to its taker, and cash and jail cards change hands."""

    kind: int
    count: int
    deeds: Annotated[list[Place], MAX_TRANSFERS]
    takers: Annotated[list[Int8], MAX_TRANSFERS]
    cash: ByPlayer[int]
    jail_cards: ByPlayer[int]


class Step:
    action: Place
    position: Place


class Move:
    """A player's dealings with the bank before the next throw, and a prisoner's choice."""

    jail: int
    count: int
    steps: Annotated[list[Step], MAX_STEPS]


class Line:
    start: Start
    refused: Refusals
    builder: int
    """Who has made `move`, or NOBODY."""
    has_built: bool
    """If so, they build no more before the next throw."""
    move: Move
    merit: float
    layout: int
    """Two lines with the same buildings and mortgages have the same number."""


class Seat:
    strategy: int
    hears_offers: bool
    makes_offers: bool
    style: Style


class Seating:
    seats: ByPlayer[Seat]
    experts: int
    weighs_luck: bool


class Decision:
    ranking: Ranking
    moves: Annotated[list[Move], MAX_CHOICES]
    has_jail_choice: bool
    gain_by_leaving: float
    why: Reasons
    """For the best move."""


class Appraisal:
    judged: Judged
    ladders: ByPlayer[Ladder]
    """By seller. One with no rungs stands for no sale."""


class Trade:
    terms: Terms
    named: int
    """A bit for each player who is to have a verdict even if they end up giving and getting nothing."""
    why: Reasons
    fate: int
    appraisals: Annotated[list[Appraisal], 2]


class Lot:
    """All that one player has of a set, going to another."""

    group: int
    giver: int
    taker: int
    adds: bool
    completes: bool


class Racer:
    terms: Terms
    offerer: int
    idea: int
    """Exchanges with the same idea have the same parties, and complete the same groups."""
    promise: float
    completes: bool
    judged: Judged


class Search:
    lot_count: int
    lots: Annotated[list[Lot], MAX_LOTS]
    considered: int
    is_complete: bool
    exchanges: Annotated[list[Terms], MAX_EXCHANGES]
    dominated: int
    raced: int
    racers: Annotated[list[Racer], RACERS + 1]
    """The best first. The last is spare."""
    left: int
    finalists: int
    stage: int
    way: int
    seller: int
    games: int
    ladder: Ladder
    has_offer: bool
    """If so, it is the first racer."""
    from_now: Finding
    """Its change from the position. `Racer.judged` has its change from a refusal."""
    is_expected: bool
    """Whether the offerer's chance as things stand already counts on some such deal."""
    why: Reasons


class Bids:
    by_player: ByPlayer[int]


class Case:
    docket: Docket
    # What is asked.
    position: Start
    seatings: Annotated[list[Seating], MAX_WAYS]
    max_rounds: int
    price_step: int
    player: int
    """Whom the advice is for. With NOBODY, the mover or else the favorite, and offers are for anyone."""
    searches: bool
    trade_count: int
    trades: Annotated[list[Trade], MAX_TRADES]
    compared: int
    """For COMPARE: so many lines after the first have their `start` filled in."""
    compare_effort: float
    compare_rounds: int
    """For COMPARE and JAIL, which serve studies."""
    scripts: Annotated[list[Script], MAX_SCRIPTS]
    """For LOSS: what `player` played, and then what is set against it. `searches` lets that be an offer."""
    # The workings.
    lines: Annotated[list[Line], MAX_LINES]
    draft: Move
    terms: Terms
    ladder: Ladder
    rents: BySquare[int]
    planned: Start
    planned_chances: Finding
    # The rest of the answer.
    advised: int
    decisions: ByPlayer[Decision]
    bids: BySquare[Bids]
    search: Search
    why: Reasons
    """For the best of the scripts."""
