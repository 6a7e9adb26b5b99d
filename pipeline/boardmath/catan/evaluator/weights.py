"""The network's inputs, its shape, and the weights that come with the package.

The inputs describe one player. Most of them lie between 0 and about 2.
"""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.engine.cards import KINDS
from boardmath.catan.engine.state import Single
from boardmath.core.layers import Layer, layer_of, write_layer
from boardmath.core.records import dtype_of
from boardmath.play.weights import Weights, read_weights

ByKind = Annotated[list[Single], KINDS]
ByRoads = Annotated[list[Single], 3]
"""For the free sites that are 0, 1 and 2 roads away."""
ByPurchase = Annotated[list[Single], 4]
"""For a road, a settlement, a city and a development card."""


class Estate:
    """What changes only when someone builds or plays a knight."""

    pips: ByKind
    root_pips: ByKind
    discount: ByKind
    """What harbors take off the bank's rate."""
    exports: ByKind
    """Production over that rate."""
    all_pips: Single
    variety: Single
    coverage: Single
    """The chance that a roll pays."""
    rare_pips: Single
    richest_hex: Single
    pace: ByPurchase
    """The production of the scarcest thing that each purchase needs."""
    points: Single
    settlements_left: Single
    cities_left: Single
    roads_left: Single
    can_settle: Single
    can_upgrade: Single
    best_upgrade: Single
    best_site: ByRoads
    sites: ByRoads
    second_site: Single
    best_safe_site: Single
    """A site is safe if no rival is as near to it."""
    safe_sites: Single
    road_length: Single
    road_lead: Single
    has_longest_road: Single
    open_paths: Single
    road_in_reach: Single
    knights: Single
    knight_lead: Single
    has_largest_army: Single
    rival_army: Single
    top_rival_points: Single
    rival_points: Single
    rival_pips: Single
    point_lead: Single
    seats: Single
    trades: Single
    market: ByKind
    """The player's share of the table's production."""
    next_pips: ByKind
    """Those of the best site in reach."""
    further_sites: Single
    """Three roads away, and beyond every rival's two."""
    reach_lead: ByRoads
    """The lead over every rival's road that 1, 2 and 3 more roads could give."""
    road_threat: Single
    rival_wins_road: Single
    rival_road_pace: Single
    """Of the rival whose road could grow longest."""
    rival_card_pace: Single
    room_to_win: Single
    """The points that could still be built, less those that are needed."""
    supply: ByKind
    """What a rival produces, on average."""


class Hand:
    """What a search changes most often: cards, the robber, and whose turn it is."""

    held: ByKind
    has_any: ByKind
    unknown: Single
    cards: Single
    is_over_limit: Single
    risk: Single
    """The cards that a 7 would take, times the rolls before the player can spend."""
    short: ByPurchase
    can_buy: ByPurchase
    development: ByKind
    unknown_development: Single
    points: Single
    needs_two: Single
    needs_one: Single
    wins_in_hand: Single
    army_in_reach: Single
    deck: Single
    wait: Single
    is_next: Single
    has_played_card: Single
    blocked: ByKind
    blocked_share: Single
    time_to_win: Single
    wins_soon: Single
    takes_road: Single
    reaches_site: Single
    buys_two_cities: Single
    point_odds: Single
    knight_odds: Single
    """Of the next development card, by the cards that are face up."""
    points_in_deck: Single
    likely_points: Single
    """Among the player's cards that are face down."""
    army_lead: Single
    """With the knights that everyone holds, or is likely to."""
    haul: Single
    """What the player's Monopoly card would take."""
    finish: Single
    quick_finish: Single
    sure_finish: Single
    wins_on_a_roll: Single


class Row:
    estate: Estate
    hand: Hand


ESTATE, HAND = (dtype_of(each).itemsize // 4 for each in (Estate, Hand))
WIDE, NARROW = 64, 16
"""Any larger, and the weights no longer fit a core's fastest cache."""
Wide = Annotated[list[Single], WIDE]
Narrow = Annotated[list[Single], NARROW]
SHAPES = {
    "first": (ESTATE + HAND, WIDE), "first_bias": (WIDE,), "second": (WIDE, NARROW),
    "second_bias": (NARROW,), "last": (NARROW,),
}  # fmt: skip
LARGEST_INPUT, LARGEST_UNIT = 8.0, 32.0
SHIPPED = Path(__file__).with_name("weights.json")


class Network:
    """Two layers give each player a score. Chances are in proportion to e to the scores."""

    by_estate: Annotated[Layer, layer_of(ESTATE, WIDE, MAX_SEATS)]
    by_hand: Annotated[Layer, layer_of(HAND, WIDE, MAX_SEATS)]
    second: Annotated[Layer, layer_of(WIDE, NARROW, MAX_SEATS)]
    first_bias: Wide
    second_bias: Narrow
    last: Narrow
    zero: Wide
    ceiling: Wide


def write_network(network: Any, weights: Weights) -> None:
    layers = {name: weights.layers[name].reshape(shape) for name, shape in SHAPES.items()}
    write_layer(network["by_estate"], layers["first"][:ESTATE], LARGEST_INPUT)
    write_layer(network["by_hand"], layers["first"][ESTATE:], LARGEST_INPUT)
    write_layer(network["second"], layers["second"], LARGEST_UNIT)
    for name in "first_bias", "second_bias", "last":
        network[name] = layers[name]
    network["ceiling"] = LARGEST_UNIT


@cache
def shipped_weights() -> Weights:
    return read_weights(SHIPPED, SHAPES)
