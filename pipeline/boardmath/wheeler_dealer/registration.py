"""Wheeler-Dealer: the odds on its commodity exchange."""

from boardmath.core.registration import ConfigType, Game
from boardmath.wheeler_dealer import published
from boardmath.wheeler_dealer.config.exchange import Exchange
from boardmath.wheeler_dealer.printing import analyze
from boardmath.wheeler_dealer.tables import card, plans, profit
from boardmath.wheeler_dealer.tables.views import VIEWS

GAME = Game(
    config_types=[ConfigType(Exchange, Exchange.problems)],
    summaries={Exchange: analyze},
    recipes=[card.RECIPE, profit.RECIPE, plans.RECIPE, published.RECIPE],
    views=VIEWS,
)
