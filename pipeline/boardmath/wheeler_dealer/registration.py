"""Wheeler-Dealer: the odds on its commodity exchange."""

from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.wheeler_dealer.config.exchange import Exchange
from boardmath.wheeler_dealer.printing import analyze
from boardmath.wheeler_dealer.published import alameda_figures
from boardmath.wheeler_dealer.tables.card import COMMODITIES, EXCHANGES, LAST_DITCH, SEATS, card, card_rows
from boardmath.wheeler_dealer.tables.plans import BEST_FOR_CASH, BEST_FOR_TARGET, CHOICES, plan_rows, plans
from boardmath.wheeler_dealer.tables.profit import (
    DOMINANCE,
    PROFIT_DISTRIBUTION,
    PROFIT_SUMMARY,
    profit_rows,
    profits,
)
from boardmath.wheeler_dealer.tables.views import VIEWS

GAME = Game(
    config_types=[ConfigType(Exchange, Exchange.problems)],
    summaries={Exchange: analyze},
    recipes=[
        Recipe(Exchange, [EXCHANGES, SEATS, COMMODITIES, LAST_DITCH], card, row_counts=card_rows),
        Recipe(Exchange, [PROFIT_DISTRIBUTION, PROFIT_SUMMARY, DOMINANCE], profits, row_counts=profit_rows),
        Recipe(Exchange, [BEST_FOR_CASH, CHOICES, BEST_FOR_TARGET], plans, row_counts=plan_rows),
        Recipe(
            Exchange,
            [REPRODUCTIONS],
            alameda_figures,
            only="alameda",
            reads=[COMMODITIES, PROFIT_DISTRIBUTION],
        ),
    ],
    views=VIEWS,
)
