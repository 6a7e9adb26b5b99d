"""What the article measures in a position, beyond the advice. Each is worked out when first asked for."""

from functools import cached_property
from typing import NamedTuple

from boardmath.core.markov import Floats
from boardmath.monopoly.advice.advice import JudgedTrade, MonopolyAdvice
from boardmath.monopoly.studies.trades.acceptance import stakes
from boardmath.monopoly.studies.trades.approaches import Target, targets
from boardmath.monopoly.studies.trades.deeds import DeedValue, deed_values
from boardmath.monopoly.studies.trades.paths import Path, trade_paths
from boardmath.monopoly.studies.trades.trajectory import Projector


class Acceptance(NamedTuple):
    two_player_accepts: bool
    n_body_accepts: bool
    n_body_balance: float


class Measures:
    def __init__(self, advice: MonopolyAdvice) -> None:
        self.advice = advice

    @cached_property
    def projector(self) -> Projector:
        return Projector(self.advice.economy)

    def npv_gains(self, trade: JudgedTrade) -> Floats:
        return self.projector.gains(self.advice.state, trade.deal)

    def acceptance(self, trade: JudgedTrade, party: int) -> Acceptance:
        position, own = self.advice.position, stakes(self.npv_gains(trade), party, trade.traders)
        balance = own.n_body_balance(position.proposer_coupling, position.bystander_coupling)
        return Acceptance(own.two_player_accepts(), balance >= 0, balance)

    @cached_property
    def deeds(self) -> list[DeedValue]:
        advice = self.advice
        advice.progress("Valuing each deed")
        return deed_values(advice.appraiser, advice.state, advice.share_of_games(20))

    @cached_property
    def paths(self) -> dict[int, list[Path]]:
        advice, games = self.advice, self.advice.share_of_games(25)
        advice.progress("Looking up to three trades ahead")
        return {me: trade_paths(advice.appraiser, advice.state, me, games) for me in advice.advised}

    @cached_property
    def targets(self) -> list[Target]:
        advice = self.advice
        advice.progress("Comparing orders of approach")
        games = advice.share_of_games(40 if advice.player is None else 20)
        return [each for me in advice.advised for each in targets(advice.appraiser, advice.state, me, games)]
