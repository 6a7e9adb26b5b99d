"""The article's measures of an advised position. Each is worked out when it is first asked for."""

from functools import cached_property

from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.advice.judge import Pricing
from boardmath.monopoly.studies.trades.appraiser import Appraiser, paying
from boardmath.monopoly.studies.trades.approaches import Target, targets
from boardmath.monopoly.studies.trades.deeds import DeedValue, deed_values
from boardmath.monopoly.studies.trades.paths import Path, trade_paths
from boardmath.monopoly.studies.trades.trajectory import npv_fair, projector_of


class Measures:
    def __init__(self, advice: MonopolyAdvice) -> None:
        self.advice, self.appraiser = advice, Appraiser(advice.judge, advice.reach)
        self.projector = projector_of(advice.economy)

    def npv_fair(self, trade: JudgedTrade, sale: Pricing) -> int | None:
        terms = paying(trade.deal, sale.buyer, sale.seller, -sale.stated)
        return npv_fair(
            self.projector, self.appraiser.open_sale(self.advice.state, terms, sale.buyer, sale.seller)
        )

    @cached_property
    def deeds(self) -> list[DeedValue]:
        return deed_values(self.appraiser, self.advice.state)

    @cached_property
    def paths(self) -> dict[int, list[Path]]:
        return {me: trade_paths(self.appraiser, self.advice.state, me) for me in self.advice.advised}

    @cached_property
    def targets(self) -> list[Target]:
        return [each for me in self.advice.advised for each in targets(self.appraiser, self.advice.state, me)]
