"""What the network is told about a player. Money and EPT are scaled to the board: see `tables.py`."""

from typing import Annotated

import numpy as np

Single = Annotated[float, np.float32]
PURSES = 4
ByPurse = Annotated[list[Single], PURSES]
"""Over some color groups, the sum of the EPT that four sums, from small to large, would build on each."""


class Assets:
    """More of any of these is better, and the network's weights are held to that. Burdens are negative."""

    cash: Single
    means: Single
    """Cash, and what mortgaging the deeds outside full groups would raise."""
    raisable: Single
    debt: Single
    means_soon: Single
    """After the next few turns' rents and salary, from where the tokens stand."""
    means_later: Single
    """After some rounds in which everyone collects the EPT within their reach."""

    ept: Single
    loose_ept: Single
    """Of the deeds outside full groups, were none mortgaged."""
    reach: Single
    """The EPT that the means could build, from the bank's stock."""
    reach_if_poorer: Single
    reach_if_richer: Single
    reach_soon: Single
    reach_later: Single
    reach_at_last: Single
    ceiling: Single
    houses: Single
    """As a share of all there are. Rivals can't build with these."""
    top_rent: Single
    best_yield: Single

    bills_next: Single
    bills_soon: Single
    takings_next: Single
    takings_soon: Single
    shortfall: Single
    """How much of the bills to come soon would be beyond the means, on average."""
    ruin: Single
    """About the chance that one of them would be beyond all that can be raised."""
    lap: Single
    """The share of the next salary that has been walked for."""
    jail_cards: Single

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
    best_near: Single
    """The best group that one trade could complete, and then what the means could build on it."""
    near_reach: Single
    best_swap: Single
    """The best two groups that are both split with one rival."""
    swap_partners: Single
    loose_sets: Single
    """Railroads and utilities, by the share held."""


class Setting:
    """These may count either way."""

    wait: Single
    """The share of the table that throws before this player."""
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
    assets: Assets
    setting: Setting
