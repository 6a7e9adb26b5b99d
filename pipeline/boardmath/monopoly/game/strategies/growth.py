"""`growth` values a position by its NPV along the building timeline, given the cash left after a trade."""

import math

from boardmath.compiled import jitable, outlined
from boardmath.monopoly.game.layout import HOTEL, MAX_PLAYERS, Game, Offer, Style
from boardmath.monopoly.game.rules.deeds import is_monopoly
from boardmath.monopoly.game.strategies.bargaining import (
    book_gain,
    deeds_gained,
    haggler,
    keeps_reserve,
    suppose,
    takes_deeds,
    valuer,
)


@jitable
def _income_and_loans(game: Game, who: int) -> tuple[float, float, int]:
    """EPT, what mortgaging everything outside full groups would raise, and the number of full groups."""
    ept, loans, monopolies = 0.0, 0.0, 0
    for index in range(game.group_count):
        group = game.groups[index]
        if is_monopoly(group, who):
            ept += group.built_ept[group.houses // group.count if group.houses else 0]
            monopolies += 1
        elif group.held[who]:
            ept += game.epts[group.scale + group.held[who]]
            loans += group.held[who] * group.mean_price / 2
    return ept, loans, monopolies


@outlined
def growth_npv(game: Game, style: Style, who: int, cash: int) -> float:
    """Discounted rent less building costs, when each level is bought as soon as the rent has paid for it.

    Groups are built to their best level in order of return, and then on to hotels.
    """
    opponents, annuity = game.alive - 1, style.annuity
    ept, loans, monopolies = _income_and_loans(game, who)
    funds = cash - style.reserve + (loans if style.mortgage_to_build else 0.0)
    income, now = ept * opponents, 0
    value = income * annuity[style.horizon]
    for stage in range(2 if monopolies else 0):
        for rank in range(game.color_count):
            group = game.groups[game.ranked[rank]]
            if group.held[who] < group.count:
                continue
            built = max(group.houses // group.count, group.best_level if stage else 0)
            for level in range(built, HOTEL if stage else group.best_level):
                if funds < group.level_cost:
                    if group.level_cost - funds >= income * (style.horizon - now):
                        return value
                    wait = min(math.ceil((group.level_cost - funds) / income), style.horizon - now)
                    now, funds = now + wait, funds + wait * income
                extra = (group.built_ept[level + 1] - group.built_ept[level]) * opponents
                discount = annuity[now] - annuity[now - 1] if now else 1.0
                value += extra * (annuity[style.horizon] - annuity[now]) - group.level_cost * discount
                funds, income = funds - group.level_cost, income + extra
    return value


@jitable
def gain(game: Game, me: int, who: int, offer: Offer) -> float:
    """What a trade is worth to `who`, as `me` sees it."""
    style, player = game.players[me].style, game.players[who]
    cash = player.cash - player.debt
    # The value without a trade stays the same through a whole negotiation.
    moment = game.changes * MAX_PLAYERS + me
    if player.valued_at != moment or player.valued_with != cash:
        player.valued_at, player.valued_with, player.value = moment, cash, growth_npv(game, style, who, cash)
    suppose(game, offer, 1)
    after = growth_npv(game, style, who, cash + offer.cash[who] - deeds_gained(game, who, offer)[1])
    suppose(game, offer, -1)
    return after - player.value + book_gain(game, who, offer)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """Asks for a share of what each buyer gains. With one opponent left, it must gain more than they do."""
    share = game.players[me].style.seller_share if game.alive > 2 else 1.0
    balance = gain(game, me, me, offer)
    for rival in range(game.player_count):
        if balance > 0 and rival != me and takes_deeds(rival, offer):
            balance -= share * max(0.0, gain(game, me, rival, offer))
    return balance > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
bid = valuer(accept)
