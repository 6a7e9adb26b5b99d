"""What each deed denies to the opponents, and whether it would do more as cash for building."""

from dataclasses import dataclass, field, replace
from typing import Literal

from boardmath.core.intervals import Estimate
from boardmath.monopoly.advice.economy import Holding
from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.studies.trades.appraiser import Appraiser
from boardmath.monopoly.studies.trades.trajectory import Projector, npv_fair, projector_of

MOST_SALES_PLAYED = 40
SHARE = 0.05
"""Of the position's effort, for each sale."""

DeedAdvice = Literal["sell", "keep", "unclear", "nothing to fund", "no buyer", "built"]


@dataclass
class DeedValue:
    at: int
    owner: int
    denial: dict[int, float]
    """By opponent: their frontier EPT at their cash with the deed, minus without it. It is 0 for one who
    has no other deed of its set, as nothing is denied to them but a lone deed's rent."""
    advice: DeedAdvice
    sale: Deal = field(default_factory=Deal)
    buyer: int | None = None
    price: int | None = None
    funded_ept: float | None = None
    """What the sale would add to the owner's frontier EPT at their cash."""
    change: Estimate | None = None
    """In the owner's win chance, if the sale was played out."""
    games: int | None = None


def deed_values(appraiser: Appraiser, state: GameState) -> list[DeedValue]:
    """A sale is played out if the owner has another group to spend the money on."""
    projector = projector_of(appraiser.economy)
    owned = ((at, owner) for at, owner in enumerate(state.owners) if owner is not None)
    values = [_valued(appraiser, projector, state, at, owner) for at, owner in owned]
    open_cases = sorted((v for v in values if v.advice == "unclear"), key=lambda v: -(v.funded_ept or 0))
    sales = (each.sale for each in open_cases[:MOST_SALES_PLAYED])
    for value, changes in zip(open_cases, appraiser.changes(sales, appraiser.effort(SHARE)), strict=False):
        value.change, value.games = changes[value.owner], changes.games
        value.advice = "sell" if value.change.low > 0 else "keep" if value.change.high < 0 else "unclear"
    return values


def _valued(appraiser: Appraiser, projector: Projector, state: GameState, at: int, owner: int) -> DeedValue:
    """The buyer is whoever it adds most to, and pays the NPV-fair price or the list price if that is more."""
    economy, reach = appraiser.economy, appraiser.reach
    deed_set = economy.set_with(at)
    # A deed can change hands only once its group's buildings are gone.
    razed = tuple(0 if i in deed_set.positions else n for i, n in enumerate(state.buildings))
    bare = replace(state, buildings=razed)
    holders = {state.owners[i] for i in deed_set.positions}
    denial = {rival: 0.0 for rival in solvent(state) if rival != owner}
    for rival in denial:
        if rival in holders or len(deed_set.positions) == 1:
            given = replace(bare, owners=(*bare.owners[:at], rival, *bare.owners[at + 1 :]))
            denial[rival] = max(0.0, reach.at_cash(given, rival) - reach.at_cash(bare, rival))
    if razed != state.buildings:
        return DeedValue(at, owner, denial, "built")
    list_price = economy.list_price([at], state)
    for buyer in sorted(denial, key=lambda rival: (-round(denial[rival], 9), -state.players[rival].cash)):
        sale = appraiser.open_sale(state, Deal({at: buyer}), buyer, owner)
        if sale.highest >= list_price:
            price = min(sale.highest, max(list_price, economy.rounded(npv_fair(projector, sale) or 0)))
            funded = reach.at_cash(sale.after(price), owner) - reach.at_cash(state, owner)
            advice = _first_look(economy.full_groups(state, owner), at, funded)
            return DeedValue(at, owner, denial, advice, sale.at(price), buyer, price, funded)
    return DeedValue(at, owner, denial, "no buyer")


def _first_look(groups: list[Holding], at: int, funded: float) -> DeedAdvice:
    """By the owner's full groups. `unclear` is for games to settle."""
    if funded <= 0 and any(at in each.positions for each in groups):
        return "keep"
    can_grow = any(min(each.levels) < HOTEL for each in groups if at not in each.positions)
    return "unclear" if can_grow else "nothing to fund"
