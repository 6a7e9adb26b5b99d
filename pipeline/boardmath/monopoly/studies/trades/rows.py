"""The article's measures of a position as the rows of its tables, and in the JSON of its advice."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from boardmath.core.intervals import cells, rate
from boardmath.core.table import Table, tables_in
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.printing import as_json, phrases
from boardmath.monopoly.advice.tables import rows, trades
from boardmath.monopoly.advice.tables.rows import Row, Rows
from boardmath.monopoly.studies.tables import ahead
from boardmath.monopoly.studies.tables import measures as tables
from boardmath.monopoly.studies.trades.acceptance import npv_fair
from boardmath.monopoly.studies.trades.approaches import Target
from boardmath.monopoly.studies.trades.deeds import DeedValue
from boardmath.monopoly.studies.trades.measures import Measures
from boardmath.monopoly.studies.trades.paths import DEPTH, FILTERS, envelope


def frame(measures: Measures, table: Table) -> pl.DataFrame:
    """Any table of the position, the advice's own too."""
    made = _MAKERS[table](measures) if table in _MAKERS else rows.MAKERS[table](measures.advice)
    return rows.filled(measures.advice, table, made)


def full_json(advice: MonopolyAdvice, *, brief: bool, searched: bool) -> dict[str, Any]:
    report, measures = as_json.as_json(advice, brief=brief, searched=searched), Measures(advice)
    widened = {"effects": tables.TRADE_EFFECTS} | ({} if brief else {"prices": tables.TRADE_PRICES})
    for key, table in widened.items():
        found = frame(measures, table)
        for trade in report["trades"]:
            trade[key] = as_json.records(found.filter(trade=trade["name"]).drop("trade"))
    added = [tables.TRAJECTORIES, trades.TRADE_FRONTIERS, tables.POSITION_DEEDS, tables.DENIAL_VALUES]
    for table in [] if brief else added + tables_in(ahead):
        report[table.short_name] = as_json.records(frame(measures, table))
    return report


def _effects(measures: Measures) -> Rows:
    for each in measures.advice.trades:
        gains = measures.npv_gains(each)
        for me, row in enumerate(rows.effects(measures.advice, each)):
            rules = measures.acceptance(each, me)._asdict() if me in each.traders else {}
            yield row | rules | {"trade": each.trade.name, "npv_gain": gains[me]}


def _prices(measures: Measures) -> Rows:
    for each in measures.advice.prices:
        fair, floor = npv_fair(measures.projector, each.sale), each.pricing.seller_break_even
        tax = None if floor is None or fair is None else floor.value - fair
        yield rows.price(measures.advice, each) | {"trade": each.trade, "npv_fair": fair, "tax": tax}


def _trajectories(measures: Measures) -> Rows:
    advice = measures.advice
    path, games = measures.projector.trajectory(advice.state, advice.expected_rounds), len(advice.bankrupt_in)
    for me in advice.everyone:
        by_round = np.bincount(advice.bankrupt_in[:, me], minlength=len(path.cash))
        out = by_round.cumsum() - by_round[0]
        for t in range(len(path.cash)):
            yield {
                "player": advice.names[me],
                "round": t,
                "cash": path.cash[t, me],
                "buildings": int(path.buildings[t, me]),
                "ept": max(0.0, path.ept[t, me]),
                "worth": path.worth[t, me],
                "is_bankrupt": not path.is_in[t, me],
                **cells("p_bankrupt", rate(int(out[t]), games), "ci"),
                "games": games,
            }


def _deed_labels(advice: MonopolyAdvice, deed: DeedValue) -> Row:
    name = advice.economy.deeds[deed.at].name
    return {"position": deed.at, "property": name, "owner": advice.names[deed.owner]}


def _deeds(measures: Measures) -> Rows:
    advice = measures.advice
    economy, state = advice.economy, advice.state
    for deed in measures.deeds:
        yield {
            **_deed_labels(advice, deed),
            "color_group": economy.sets[economy.set_of[deed.at]].name,
            "buildings": state.buildings[deed.at],
            "mortgaged": deed.at in state.mortgaged,
            "denial_ept": max(deed.denial.values()),
            "advice": deed.advice,
            "buyer": None if deed.buyer is None else advice.names[deed.buyer],
            "price": deed.price,
            "funded_ept": deed.funded_ept,
            **cells("win_change", deed.verdict.changes[deed.owner] if deed.verdict else None, "ci"),
            "games": deed.verdict and deed.verdict.games,
        }


def _denial_values(measures: Measures) -> Rows:
    advice = measures.advice
    for deed in measures.deeds:
        for rival, ept in deed.denial.items():
            yield _deed_labels(advice, deed) | {"opponent": advice.names[rival], "denial_ept": ept}


def _paths(measures: Measures) -> Rows:
    advice = measures.advice
    economy, reach = advice.economy, advice.reach
    for me, paths in measures.paths.items():
        for number, path in enumerate(paths, 1):
            assert path.parent and path.verdict
            completed = economy.completed(advice.state, path.state)
            won = [economy.sets[index].name for index, owner in completed if owner == me]
            yield {
                "player": advice.names[me],
                "path": number,
                "follows": paths.index(path.parent) + 1 if path.parent.parent else None,
                "depth": len(path.steps()),
                "terms": phrases.deal_in_words(advice.position, path.parent.state, path.deal),
                "groups_completed": "+".join(won) or None,
                "agreed": path.agreed,
                "cash": path.state.players[me].cash,
                "frontier_ept": reach.at_cash(path.state, me),
                "ceiling_ept": reach.ceiling(path.state, me),
                **cells("impact_share", path.impact(me), "ci"),
                "worthwhile": path.passes("worthwhile", me),
                "dead_end": path.dead_end,
                "games": path.verdict.games,
            }


def _depth_frontiers(measures: Measures) -> Rows:
    advice = measures.advice
    for me, paths in measures.paths.items():
        for name in FILTERS:
            for depth in range(1, DEPTH + 1):
                allowed = [path for path in paths if len(path.steps()) <= depth and path.passes(name, me)]
                points = (each.tolist() for each in envelope(advice.appraiser, advice.state, me, allowed))
                labels = {"player": advice.names[me], "paths_allowed": name, "depth": depth}
                for cost, ept, source in zip(*points, strict=True):
                    number = paths.index(allowed[source]) + 1 if source >= 0 else None
                    dead_end = source >= 0 and allowed[source].dead_end
                    yield labels | {"cost": cost, "ept": ept, "path": number, "dead_end": dead_end}


def _target_labels(advice: MonopolyAdvice, target: Target) -> Row:
    name = advice.economy.sets[target.set_index].name
    return {"buyer": advice.names[target.buyer], "color_group": name, "games": target.games}


def _sellers(measures: Measures) -> Rows:
    advice = measures.advice
    for target in measures.targets:
        for seller in target.sellers:
            yield {
                **_target_labels(advice, target),
                "seller": advice.names[seller.player],
                "properties": [advice.economy.deeds[at].name for at in seller.deeds],
                "list_price": seller.list_price,
                **cells("knowing_price", seller.knowing_price, "ci"),
                "has_nash_price": seller.has_nash_price,
            }


def _orders(measures: Measures) -> Rows:
    advice = measures.advice
    for target in measures.targets:
        for rank, order in enumerate(target.orders(advice.position.guess_probability), 1):
            yield {
                **_target_labels(advice, target),
                "rank": rank,
                "sellers": [advice.names[each.player] for each in order.sellers],
                "simultaneous": order.at_once,
                "expected_price": target.list_price + order.information_cost[0],
                **cells("information_cost", order.information_cost, "ci"),
                "p_refused": order.p_refused,
                **cells("impact_share", target.verdict.changes[target.buyer], "impact"),
            }


_MAKERS: dict[Table, Callable[[Measures], Rows]] = {
    tables.TRAJECTORIES: _trajectories,
    tables.POSITION_DEEDS: _deeds,
    tables.DENIAL_VALUES: _denial_values,
    tables.TRADE_EFFECTS: _effects,
    tables.TRADE_PRICES: _prices,
    ahead.TRADE_PATHS: _paths,
    ahead.DEPTH_FRONTIERS: _depth_frontiers,
    ahead.APPROACH_SELLERS: _sellers,
    ahead.APPROACH_ORDERS: _orders,
}
