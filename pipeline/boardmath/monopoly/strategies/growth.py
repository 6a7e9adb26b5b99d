"""`growth` values a position by its NPV along the building timeline, given the cash left after a trade."""

import numpy as np

from boardmath.core.compiled import outlined
from boardmath.monopoly.engine.record import HOTEL, MAX_PLAYERS, ByPlayer, Game, Offer, Style
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.strategies.appraisal import (
    Appraisal,
    Holdings,
    appraise,
    book_gain,
    holdings_of,
    is_unvalued,
    work_out_holdings,
)
from boardmath.monopoly.strategies.bargaining import haggler, keeps_reserve, valuer


class Valuation:
    """A player's NPV without a trade, when and for what cash it was found, and their holdings with one."""

    npv: float
    moment: int
    cash: int
    after: Holdings


class Valuations:
    by_player: ByPlayer[Valuation]


_valuations = scratch(Valuations)


@outlined
def _timeline_npv(game: Game, style: Style, holdings: Holdings, cash: int) -> float:
    """Discounted rent less building costs, when each level is bought as soon as the rent has paid for it.

    Groups are built to their best level in order of return, and then on to hotels. Unlike the
    article's `growth_npv`, this takes a whole estate as it stands, and builds before the first round too.
    """
    opponents, annuity = game.alive - 1, style.annuity
    funds = cash - style.reserve + (holdings.loans if style.mortgage_to_build else 0.0)
    ept = holdings.ept
    for index in range(holdings.count):
        group = game.groups[holdings.groups[index]]
        ept += group.built_ept[group.level]
    income, now = ept * opponents, 0
    value = income * annuity[style.horizon]
    for stage in range(2):
        for index in range(holdings.count):
            group = game.groups[holdings.groups[index]]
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
def _gain(game: Game, me: int, who: int, offer: Offer, appraisal: Appraisal) -> float:
    """What a trade is worth to `who`, as `me` sees it."""
    style, known = game.players[me].style, _valuations(game).by_player[who]
    cash = game.players[who].cash - game.players[who].debt
    # The value without a trade stays the same through a whole negotiation.
    moment = game.changes * MAX_PLAYERS + me
    if known.moment != moment or known.cash != cash:
        known.moment, known.cash = moment, cash
        known.npv = _timeline_npv(game, style, holdings_of(game, who), cash)
    if is_unvalued(appraisal, who):
        work_out_holdings(game, who, offer, appraisal, known.after)
    after = _timeline_npv(game, style, known.after, cash + offer.cash[who] - appraisal.debts[who])
    return after - known.npv + book_gain(appraisal, who, offer)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """Asks for a share of what each buyer gains. With one opponent left, it must gain more than they do."""
    if not keeps_reserve(game, me, offer):
        return False
    share = game.players[me].style.seller_share if game.alive > 2 else 1.0
    appraisal = appraise(game, me, offer)
    balance = _gain(game, me, me, offer, appraisal)
    rivals = appraisal.buyers & ~(1 << me)
    for rival in range(game.player_count if rivals else 0):
        if (balance > 0) & (rivals >> rival & 1):
            balance -= share * max(0.0, _gain(game, me, rival, offer, appraisal))
    return balance > 0


propose = haggler(accept)
bid = valuer(accept)
