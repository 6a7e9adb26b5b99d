"""The network's inputs and shape, and the weights that come with the package."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from boardmath.core.layers import Layer, layer_of, write_layer
from boardmath.core.records import dtype_of
from boardmath.core.vectors import SOFTNESS
from boardmath.monopoly.engine.record import MAX_PLAYERS, Single
from boardmath.play.weights import Weights, read_weights

PURSES = 4
ByPurse = Annotated[list[Single], PURSES]
"""Over some color groups, the sum of the EPT that four sums, from small to large, would build on each."""


class Means:
    """None falls when the player gets cash, or rises when a rival does. The network's weights are held to
    that. Burdens are negative."""

    cash: Single
    loanable: Single
    """Cash, and what mortgaging the deeds outside full groups would raise."""
    raisable: Single
    loanable_soon: Single
    """After the next few turns' rents and salary, from where the tokens stand."""
    loanable_later: Single
    """After some rounds in which everyone collects the EPT within their reach."""

    reach: Single
    """The EPT that could be built with loans, from the bank's stock."""
    reach_if_poorer: Single
    reach_if_richer: Single
    reach_soon: Single
    reach_later: Single
    reach_at_last: Single
    near_reach: Single
    """What could be built on the best group that one trade would complete."""
    shares_in_reach: Single
    two_way_in_reach: Single
    one_short_in_reach: Single
    """Three rows of `Prospects`, at the player's own purse."""
    swap_reach: Single
    """What the player could build after their best swap, which completes a group for each side."""
    swap_threat: Single
    """And what their partner in it could."""

    bills_soon: Single
    takings_soon: Single
    shortfall: Single
    """How much of the bills to come soon would be beyond cash and loans, on average."""
    ruin: Single
    """About the chance that one of them would be beyond all that can be raised."""
    peril: Single
    """The same for any turn, wherever the token stands."""
    menace: Single
    """The peril that the player's own groups put rivals in."""


class Prospects:
    shares: ByPurse
    blocked: ByPurse
    """Groups in which the player has any street."""
    open_groups: ByPurse
    """Groups in which no rival has any, by the chance of getting the rest from the bank."""
    two_way: ByPurse
    """Shares of groups that one trade could complete."""
    one_short: ByPurse
    """Groups that lack one street at most."""
    full: ByPurse


class Deeds:
    debt: Single
    ept: Single
    loose_ept: Single
    """Of the deeds outside full groups, were none mortgaged."""
    ceiling: Single
    houses: Single
    """As a share of all there are. Rivals can't build with these."""
    top_rent: Single
    best_yield: Single
    bills_next: Single
    takings_next: Single

    prospects: Prospects
    best_near: Single
    """The best group that one trade could complete."""
    best_full: Single
    best_swap: Single
    """The best two groups that are both split with one rival."""
    swap_partners: Single
    swap_soon: Single
    """The best swap, by how soon either side has a turn to offer it."""
    swap_mine: Single
    """The same, if this player's turn to offer it comes first."""
    railroads: Single
    utilities: Single


class Setting:
    is_expert: Single
    """A model that knew only experts would count on rivals who always deal fairly, and lose to the others."""
    lap: Single
    """The share of the next salary that has been walked for."""
    jail_cards: Single
    wait: Single
    """The share of the table that throws before this player."""
    is_dealing: Single
    """Whether the player is in the middle of a turn, and so may trade before anyone throws."""
    in_jail: Single
    unsold: Single
    even_share: Single
    is_duel: Single
    wage: Single
    rent_level: Single
    houses_per_street: Single
    houses_left: Single
    groups_each: Single
    no_auctions: Single
    no_rent_in_jail: Single


class Inputs:
    """What the network is told about a player. Money and EPT are scaled to the board: see `tables.py`."""

    means: Means
    deeds: Deeds
    setting: Setting


INPUTS, MEANS = (dtype_of(each).itemsize // 4 for each in (Inputs, Means))
WIDE, NARROW = 64, 32
Wide = Annotated[list[Single], WIDE]
Narrow = Annotated[list[Single], NARROW]
SHIPPED = Path(__file__).with_name("weights.json")

# Convex, concave and S-shaped units together can fit any rising function.
LOW = np.resize(np.array([0, -np.inf, 0, -np.inf, -1], np.float32), WIDE)
HIGH = np.resize(np.array([np.inf, 0, np.inf, 0, 1], np.float32), WIDE)


SHAPES = {
    "first": (INPUTS, WIDE), "first_bias": (WIDE,), "own": (WIDE, NARROW), "rivals": (WIDE, NARROW),
    "second_bias": (NARROW,), "last": (NARROW,),
}  # fmt: skip
LARGEST_TRAIT = 16.0


class Network:
    """A player's inputs give their traits. Those and the mean of their rivals' give their score."""

    first: Annotated[Layer, layer_of(INPUTS, WIDE, MAX_PLAYERS)]
    own: Annotated[list[Annotated[Layer, layer_of(WIDE, NARROW, MAX_PLAYERS)]], MAX_PLAYERS + 1]
    """By the players who are in: less what a player's own traits add through `everyone`."""
    everyone: Annotated[Layer, layer_of(WIDE, NARROW, 1)]
    first_bias: Wide
    second_bias: Narrow
    last: Narrow


def write_network(network: Any, weights: Weights) -> None:
    layers = {name: weights.layers[name].reshape(shape) for name, shape in SHAPES.items()}
    write_layer(network["first"], layers["first"], SOFTNESS)
    write_layer(network["everyone"], layers["rivals"], 2 * LARGEST_TRAIT)
    for players, own in enumerate(network["own"]):
        write_layer(own, layers["own"] - layers["rivals"] / max(1, players - 1), LARGEST_TRAIT)
    for name in "first_bias", "second_bias", "last":
        network[name] = layers[name]


def weights_in(file: Path) -> Weights:
    return read_weights(file, SHAPES)


@cache
def shipped_weights() -> Weights:
    return weights_in(SHIPPED)
