"""One record holds all that a game needs, so that compiled code allocates nothing."""

from typing import Annotated

import numpy as np

from boardmath.catan.board.components import MAX_POINTS_TO_WIN, MAX_SEATS, MAX_SITES
from boardmath.catan.clerk.ledger import Ledger
from boardmath.catan.engine.rules.building import Trail
from boardmath.catan.engine.rules.legal import Moves
from boardmath.catan.engine.sheet import Sheet
from boardmath.catan.engine.state import Map, Paths, Sites, State
from boardmath.catan.evaluator.weights import ByKind, Narrow, Network, Row, Wide
from boardmath.catan.steward.match import MAX_PLAN, Match
from boardmath.catan.strategies.sites import Needs
from boardmath.core.compiled import outlined

RANDOM, GREEDY, EXPERT = range(3)
MAX_NODES, MAX_STEPS = 160, 8
MAX_OPTIONS, REMEMBERED, REACHES_REMEMBERED, SCORES_REMEMBERED = 384, 64, 2048, 1024
MAX_MARKS, MAX_LOG = 400, 20_000

Chances = Annotated[list[float], MAX_SEATS]
BySeat = Annotated[list[int], MAX_SEATS]
Reach = Annotated[list[int], 4]
"""The longest road with 0 to 3 more."""


class Seat:
    """A player as the evaluator sees them."""

    sums: Wide
    """The first layer, from the estate alone."""
    row: Row
    stamp: int
    """Each description of an estate has its own."""
    setting: Annotated[int, np.uint64]
    """The key of the setting in which the row was last written."""
    needs: Needs
    here: Sites
    near: Sites
    far: Sites
    """The sites that are within 0, 1 and 2 roads."""
    reach: Reach
    settlements: int
    roads_needed: int
    """For Longest Road. -1 if the player has it, or can't get it."""
    point_costs: Annotated[list[int], MAX_POINTS_TO_WIN + 1]
    prices: ByKind
    exchange: ByKind
    score: float


class Scene:
    seats: Annotated[list[Seat], MAX_SEATS]
    chances: Chances


class Surveyed:
    """The estates of a state that was met lately. Most states in a search differ only in the cards."""

    key: Annotated[int, np.uint64]
    scene: Scene


class Reached:
    key: Annotated[int, np.uint64]
    reach: Reach
    near: Sites
    far: Sites
    paths: Paths
    """Those at the far sites, and at all that are nearer."""


class Scored:
    key: Annotated[int, np.uint64]
    score: float


class Node:
    """A state that the mover can reach this turn."""

    state: State
    worth: float
    """The mover's chance if the turn ends here."""
    promise: float
    """A guess at their chance if it goes on. Below 0 if it can't, or has been searched."""
    parent: int
    step_count: int
    steps: Annotated[list[int], MAX_STEPS]


class Options:
    """Moves that `expert` has weighed, best first."""

    count: int
    moves: Annotated[list[int], MAX_OPTIONS]
    worths: Annotated[list[float], MAX_OPTIONS]


@outlined
def consider(options: Options, move: int, worth: float, most: int) -> None:
    """Keeps the best few. Of equals, the earlier comes first."""
    place = options.count
    options.count = min(place + 1, most)
    while place and options.worths[place - 1] < worth:
        if place < most:
            options.moves[place], options.worths[place] = options.moves[place - 1], options.worths[place - 1]
        place -= 1
    if place < most:
        options.moves[place], options.worths[place] = move, worth


class Mind:
    """Room to think in."""

    wide: Wide
    narrow: Narrow
    scene: Scene
    trial: Scene
    seen: State
    """The game as the player who is to decide sees it."""
    tried: State
    ahead: State
    answered: State
    answers: Options
    needs: Needs
    found: Moves
    options: Options
    shortlist: Options
    offers: Options
    offers_are_fresh: bool
    vetted: int
    worth_alone: float
    spare_cards: int
    """Near the goal: how many offers have been set against the plan with no trade, and what that leaves."""
    tails: Annotated[list[int], MAX_SITES]
    """For each of a player's open ends, the longest trail that stops there."""
    epoch: int
    """Changing it forgets all that was surveyed."""
    surveyed: Annotated[list[Surveyed], REMEMBERED]
    reached: Annotated[list[Reached], REACHES_REMEMBERED]
    scored: Annotated[list[Scored], SCORES_REMEMBERED]
    stamps: int
    judge: int
    """Whose network is in use."""
    changes: Annotated[list[float], 3 * MAX_SEATS]
    payment: Node
    node_count: int
    nodes: Annotated[list[Node], MAX_NODES]
    plan_worth: float
    plan_length: int
    plan: Annotated[list[int], MAX_PLAN]
    """The moves still to make, the last first."""


class Entrant:
    strategy: int
    trades: bool
    network: int


class Mark:
    """A moment before a roll, kept for training."""

    state: State
    chances: Chances
    luck: Chances
    follows_whim: bool
    rows: Annotated[list[Row], MAX_SEATS]


class Outcome:
    """Players are given by their seats."""

    winner: int
    finished: bool
    turns: int
    moves: int
    trades: int
    longest_road: int
    largest_army: int
    entrant: BySeat
    points: BySeat
    knights: BySeat
    monopolies: BySeat
    luck: Chances


class Game:
    networks: Annotated[list[Network], 2]
    """First, so that their rows start on cache lines."""
    mind: Mind
    island: Map
    sheet: Sheet
    ledger: Ledger
    start: State
    now: State
    unknown_cards: BySeat
    unknown_development: BySeat
    """Cards that the start doesn't name. Each game deals them afresh."""
    pool: int
    """The resource cards among those, if it is known which they are in all. Otherwise 0."""
    asked: int
    """An offer by the mover, if there is one. It says something of the cards that they hide."""
    entrants: Annotated[list[Entrant], MAX_SEATS]
    seated: Annotated[list[Entrant], MAX_SEATS]
    shuffles_seats: bool
    max_turns: int
    stop_phase: int
    stop_turn: int
    """A game is left as it is on reaching that phase, in that turn or a later one."""
    weighs_luck: bool
    is_auditing: bool
    is_logging: bool
    is_marking: bool
    draft_noise: float
    """How far, in win chance, `expert` may misjudge a site. It gives variety."""
    whim: float
    """In training, the chance that `expert` takes any plan that it has weighed."""
    had_whim: bool
    script_length: int
    script: Annotated[list[int], MAX_PLAN]
    """Moves that are to be made before anyone thinks, the last first."""
    is_under_way: bool
    key: Annotated[int, np.uint64]
    choices: int
    """Random choices made so far."""
    cards_played: int
    outcome: Outcome
    legal: Moves
    trail: Trail
    log_count: int
    mark_count: int
    marks: Annotated[list[Mark], MAX_MARKS]
    log: Annotated[list[int], MAX_LOG]
    match: Match
