"""`growth` values a position by its NPV along the building timeline, given the cash left after a trade."""

import numpy as np

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.play.maths.record import HOTEL, MAX_PLAYERS, Appraisal, Game, Offer, Prospect, Style
from boardmath.monopoly.play.maths.rules.deeds import is_monopoly
from boardmath.monopoly.play.maths.strategies.appraisal import appraise, book_gain, is_unvalued
from boardmath.monopoly.play.maths.strategies.bargaining import haggler, keeps_reserve, suppose, valuer

SPARE = MAX_PLAYERS
"""The prospect that no appraisal uses."""


@outlined
def _survey(game: Game, who: int, prospect: Prospect) -> None:
    ept, loans, count = 0.0, 0.0, 0
    for index in range(game.group_count):
        group = game.groups[index]
        is_full = is_monopoly(group, who)
        loose = group.held[who] * (not is_full)
        ept += is_full * group.built_ept[group.level] + game.epts[group.scale + loose]
        loans += loose * group.mean_price / 2
    for rank in range(game.color_count):
        prospect.groups[count] = game.ranked[rank]
        count += is_monopoly(game.groups[game.ranked[rank]], who)
    prospect.ept, prospect.loans, prospect.count = ept, loans, count


@jitable
def growth_npv(game: Game, style: Style, who: int, cash: int) -> float:
    _survey(game, who, game.prospects[SPARE])
    return _timeline_npv(game, style, game.prospects[SPARE], cash)


@outlined
def _timeline_npv(game: Game, style: Style, prospect: Prospect, cash: int) -> float:
    """Discounted rent less building costs, when each level is bought as soon as the rent has paid for it.

    Groups are built to their best level in order of return, and then on to hotels.
    """
    opponents, annuity = game.alive - 1, style.annuity
    funds = cash - style.reserve + (prospect.loans if style.mortgage_to_build else 0.0)
    income, now = prospect.ept * opponents, 0
    value = income * annuity[style.horizon]
    for stage in range(2):
        for index in range(prospect.count):
            group = game.groups[prospect.groups[index]]
            built = max(group.level, group.best_level if stage else 0)
            for level in range(built, HOTEL if stage else group.best_level):
                if funds < group.level_cost:
                    if group.level_cost - funds >= income * (style.horizon - now):
                        return value
                    wait = np.ceil((group.level_cost - funds) / income)
                    now, funds = min(now + int(wait), style.horizon), funds + wait * income
                extra = (group.built_ept[level + 1] - group.built_ept[level]) * opponents
                discount = annuity[now] - annuity[now - 1] if now else 1.0
                value += extra * (annuity[style.horizon] - annuity[now]) - group.level_cost * discount
                funds, income = funds - group.level_cost, income + extra
    return value


@outlined
def gain(game: Game, me: int, who: int, offer: Offer, appraisal: Appraisal) -> float:
    """What a trade is worth to `who`, as `me` sees it."""
    style, player = game.players[me].style, game.players[who]
    cash = player.cash - player.debt
    # The value without a trade stays the same through a whole negotiation.
    moment = game.changes * MAX_PLAYERS + me
    if player.valued_at != moment or player.valued_with != cash:
        player.valued_at, player.valued_with, player.value = moment, cash, growth_npv(game, style, who, cash)
    if is_unvalued(appraisal, who):
        suppose(game, offer, 1)
        _survey(game, who, game.prospects[who])
        suppose(game, offer, -1)
    after = _timeline_npv(game, style, game.prospects[who], cash + offer.cash[who] - appraisal.debts[who])
    return after - player.value + book_gain(appraisal, who, offer)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """Asks for a share of what each buyer gains. With one opponent left, it must gain more than they do."""
    if not keeps_reserve(game, me, offer):
        return False
    share = game.players[me].style.seller_share if game.alive > 2 else 1.0
    appraisal = appraise(game, me, offer)
    balance = gain(game, me, me, offer, appraisal)
    rivals = appraisal.buyers & ~(1 << me)
    for rival in range(game.player_count if rivals else 0):
        if (balance > 0) & (rivals >> rival & 1):
            balance -= share * max(0.0, gain(game, me, rival, offer, appraisal))
    return balance > 0


propose = haggler(accept)
bid = valuer(accept)
