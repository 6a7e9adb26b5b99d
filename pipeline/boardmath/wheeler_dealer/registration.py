"""Wheeler-Dealer: the odds on its commodity exchange."""

from boardmath.core.registration import Game
from boardmath.inputs.sheets.sheet_type import SheetType
from boardmath.wheeler_dealer import published
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.printing import analyze
from boardmath.wheeler_dealer.sheet import COMMODITY_HEADINGS, exchange_keys
from boardmath.wheeler_dealer.tables import card, plans, profit
from boardmath.wheeler_dealer.tables.views import VIEWS

GAME = Game(
    config_types=[
        SheetType(
            Exchange,
            Exchange.problems,
            key="commodities",
            headings=COMMODITY_HEADINGS,
            keys_from=exchange_keys,
        )
    ],
    summaries={Exchange: analyze},
    recipes=[card.RECIPE, profit.RECIPE, plans.RECIPE, published.RECIPE],
    views=VIEWS,
)
