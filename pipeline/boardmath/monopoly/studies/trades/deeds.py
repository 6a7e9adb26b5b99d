"""What each deed denies to the opponents, and whether it would do more as cash for building."""

from dataclasses import dataclass, replace
from typing import Literal

from boardmath.monopoly.advice.appraiser import Appraiser
from boardmath.monopoly.advice.prices import open_sale
from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.studies.trades.acceptance import npv_fair
from boardmath.monopoly.studies.trades.trajectory import Projector
from boardmath.play.games import Verdict

MOST_SALES_PLAYED = 40

DeedAdvice = Literal["sell", "keep", "unclear", "nothing to fund", "no buyer", "built"]


@dataclass(frozen=True)
class DeedValue:
    at: int
    owner: int
    denial: dict[int, float]
    """By opponent: their frontier EPT at their cash with the deed, minus without it. It is 0 for one who
    has no other deed of its set, as nothing is denied to them but a lone deed's rent."""
    advice: DeedAdvice
    buyer: int | None = None
    price: int | None = None
    funded_ept: float | None = None
    """What the sale would add to the owner's frontier EPT at their cash."""
    verdict: Verdict | None = None


def deed_values(appraiser: Appraiser, state: GameState, games: int) -> list[DeedValue]:
    """A sale is played out if the owner has another group to spend the money on."""
    projector = Projector(appraiser.economy)
    values = [
        _valued(appraiser, projector, state, at, owner)
        for at, owner in enumerate(state.owners)
        if owner is not None
    ]
    open_cases = sorted((v for v in values if v.advice == "unclear"), key=lambda v: -(v.funded_ept or 0))
    sales = {
        v.at: Deal({v.at: v.buyer}, {v.buyer: -v.price, v.owner: v.price})
        for v in open_cases[:MOST_SALES_PLAYED]
        if v.buyer is not None and v.price is not None
    }
    verdicts = dict(zip(sales, appraiser.judge(state, sales.values(), games), strict=True))
    return [_decided(value, verdicts[value.at]) if value.at in verdicts else value for value in values]


def _valued(appraiser: Appraiser, projector: Projector, state: GameState, at: int, owner: int) -> DeedValue:
    """The buyer is whoever it adds most to, and pays the NPV-fair price or the list price if that is more."""
    economy, reach = appraiser.economy, appraiser.reach
    deed_set = economy.sets[economy.set_of[at]]
    # A deed can change hands only once its group's buildings are gone.
    razed = tuple(0 if i in deed_set.positions else n for i, n in enumerate(state.buildings))
    bare, denial = replace(state, buildings=razed), {}
    for rival in solvent(state):
        if rival != owner:
            given = replace(bare, owners=(*bare.owners[:at], rival, *bare.owners[at + 1 :]))
            collects = len(deed_set.positions) == 1 or any(
                state.owners[i] == rival for i in deed_set.positions
            )
            denial[rival] = (
                max(0.0, reach.at_cash(given, rival) - reach.at_cash(bare, rival)) if collects else 0.0
            )
    if economy.is_built(state, deed_set):
        return DeedValue(at, owner, denial, "built")
    list_price = economy.list_price([at], state)
    for buyer in sorted(denial, key=lambda rival: (-round(denial[rival], 9), -state.players[rival].cash)):
        sale = open_sale(appraiser, state, Deal({at: buyer}), buyer, owner)
        if sale.highest >= list_price:
            price = min(sale.highest, max(list_price, economy.rounded(npv_fair(projector, sale) or 0)))
            funded = reach.at_cash(appraiser.after(state, sale.at(price)), owner) - reach.at_cash(
                state, owner
            )
            advice = _first_look(appraiser, state, at, owner, funded)
            return DeedValue(at, owner, denial, advice, buyer, price, funded)
    return DeedValue(at, owner, denial, "no buyer")


def _first_look(appraiser: Appraiser, state: GameState, at: int, owner: int, funded: float) -> DeedAdvice:
    """`unclear` is for games to settle."""
    economy = appraiser.economy
    groups = [each for each in economy.holdings(state, owner) if economy.can_build(each)]
    if funded <= 0 and any(at in each.positions for each in groups):
        return "keep"
    can_grow = any(min(each.levels) < HOTEL for each in groups if at not in each.positions)
    return "unclear" if can_grow else "nothing to fund"


def _decided(value: DeedValue, verdict: Verdict) -> DeedValue:
    change = verdict.changes[value.owner]
    advice: DeedAdvice = "sell" if change.low > 0 else "keep" if change.high < 0 else "unclear"
    return replace(value, advice=advice, verdict=verdict)
