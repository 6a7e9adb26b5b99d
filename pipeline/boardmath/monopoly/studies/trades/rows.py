"""The article's measures of a position as the rows of its tables, and in the JSON of its advice."""

from itertools import product

import numpy as np

from boardmath.core.intervals import cells, rate
from boardmath.core.recipe import Frames
from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.printing.as_json import as_json, records
from boardmath.monopoly.advice.tables import rows, trades
from boardmath.monopoly.studies.tables import measures as tables
from boardmath.monopoly.studies.tables.rows import Row, TableRows, frames_of
from boardmath.monopoly.studies.trades.measures import Measures
from boardmath.monopoly.studies.trades.paths import DEPTH, FILTERS, Path, envelope
from boardmath.monopoly.studies.trades.trajectory import stakes


def position_frames(advice: MonopolyAdvice, *own: Table, brief: bool = False) -> Frames:
    """The measures, and these of the advice's own tables. `brief` measures only the trades' effects."""
    advised = ((table, row) for table in own for row in rows.MAKERS[table](advice))
    makers = [_effects] if brief else [_effects, _prices, _trajectories, _deeds, _paths, _approaches]
    measures = Measures(advice)
    labels = {"game_position": advice.position.name, "seed": advice.position.seed}
    return frames_of(tables.POSITION_TABLES, advised, *(make(measures) for make in makers), **labels)


def full_json(advice: MonopolyAdvice, *, brief: bool) -> Row:
    report = as_json(advice, brief=brief)
    found = position_frames(advice, brief=True) if brief else position_frames(advice, trades.TRADE_FRONTIERS)
    added_to_trades = {"effects": tables.TRADE_EFFECTS} | ({} if brief else {"prices": tables.TRADE_PRICES})
    for trade, (key, table) in product(report["trades"], added_to_trades.items()):
        trade[key] = records(found[table].filter(trade=trade["name"]).drop("trade"))
    added = [tables.TRAJECTORIES, trades.TRADE_FRONTIERS, tables.POSITION_DEEDS, tables.DENIAL_VALUES]
    return report | {table.short_name: records(found[table]) for table in added + tables.AHEAD if not brief}


def _effects(measures: Measures) -> TableRows:
    advice = measures.advice
    for each in advice.trades:
        gains = measures.projector.gains(advice.state, each.deal)
        for me, row in enumerate(rows.effects(advice, each.changes)):
            rulings = stakes(gains, me, each.traders).rulings(advice.position) if me in each.traders else {}
            yield tables.TRADE_EFFECTS, row | rulings | {"trade": each.name, "npv_gain": gains[me]}


def _prices(measures: Measures) -> TableRows:
    advice = measures.advice
    for trade in advice.trades:
        for each in trade.prices:
            fair, floor = measures.npv_fair(trade, each), each.seller_break_even
            tax = None if floor is None or fair is None else floor.value - fair
            yield (
                tables.TRADE_PRICES,
                rows.price(advice, each) | {"trade": trade.name, "npv_fair": fair, "tax": tax},
            )


def _trajectories(measures: Measures) -> TableRows:
    advice = measures.advice
    path = measures.projector.trajectory(advice.state, advice.expected_rounds)
    games = len(advice.bankrupt_in)
    for me in advice.everyone:
        by_round = np.bincount(advice.bankrupt_in[:, me], minlength=len(path.cash))
        out = by_round.cumsum() - by_round[0]
        for t in range(len(path.cash)):
            row = {
                "player": advice.names[me],
                "round": t,
                "cash": path.cash[t, me],
                "buildings": int(path.buildings[t, me]),
                "ept": max(0.0, path.ept[t, me]),
                "worth": path.worth[t, me],
                "is_bankrupt": not path.is_in[t, me],
                "games": games,
            }
            yield tables.TRAJECTORIES, row | cells("p_bankrupt", rate(int(out[t]), games), "ci")


def _deeds(measures: Measures) -> TableRows:
    advice = measures.advice
    economy, names = advice.economy, advice.names
    for deed in measures.deeds:
        row = {
            "position": deed.at,
            "property": economy.deeds[deed.at].name,
            "owner": names[deed.owner],
            "color_group": economy.set_with(deed.at).name,
            "buildings": advice.state.buildings[deed.at],
            "mortgaged": deed.at in advice.state.mortgaged,
            "denial_ept": max(deed.denial.values()),
            "advice": deed.advice,
            "buyer": None if deed.buyer is None else names[deed.buyer],
            "price": deed.price,
            "funded_ept": deed.funded_ept,
            "games": deed.games,
        }
        yield tables.POSITION_DEEDS, row | cells("win_change", deed.change, "ci")
        for rival, ept in deed.denial.items():
            yield tables.DENIAL_VALUES, row | {"opponent": names[rival], "denial_ept": ept}


def _paths(measures: Measures) -> TableRows:
    advice = measures.advice
    economy, reach = advice.economy, advice.reach
    for me, paths in measures.paths.items():
        numbers: dict[Path | None, int] = {path: number for number, path in enumerate(paths, 1)}
        for path in paths:
            completed = economy.completed(advice.state, path.state)
            won = [economy.sets[index].name for index, owner in completed if owner == me]
            row = {
                "player": advice.names[me],
                "path": numbers[path],
                "follows": numbers.get(path.parent),
                "depth": len(path.steps()),
                "terms": path.terms(advice.position),
                "groups_completed": "+".join(won) or None,
                "agreed": path.agreed,
                "cash": path.state.players[me].cash,
                "frontier_ept": reach.at_cash(path.state, me),
                "ceiling_ept": reach.ceiling(path.state, me),
                "worthwhile": path.passes("worthwhile"),
                "dead_end": path.dead_end,
                "games": path.games,
            }
            yield tables.TRADE_PATHS, row | cells("impact_share", path.impact, "ci")
        for name, depth in product(FILTERS, range(1, DEPTH + 1)):
            allowed = [path for path in paths if len(path.steps()) <= depth and path.passes(name)]
            points = (each.tolist() for each in envelope(measures.appraiser, advice.state, me, allowed))
            for cost, ept, source in zip(*points, strict=True):
                row = {"player": advice.names[me], "paths_allowed": name, "depth": depth, "cost": cost}
                number = numbers[allowed[source]] if source >= 0 else None
                dead_end = source >= 0 and allowed[source].dead_end
                yield tables.DEPTH_FRONTIERS, row | {"ept": ept, "path": number, "dead_end": dead_end}


def _approaches(measures: Measures) -> TableRows:
    advice = measures.advice
    for target in measures.targets:
        labels = {
            "buyer": advice.names[target.buyer],
            "color_group": target.color_group,
            "games": target.games,
        }
        for seller in target.sellers:
            row = {
                "seller": advice.names[seller.player],
                "properties": [advice.economy.deeds[at].name for at in seller.deeds],
                "list_price": seller.list_price,
                "has_nash_price": seller.has_nash_price,
            }
            yield tables.APPROACH_SELLERS, labels | row | cells("knowing_price", seller.knowing_price, "ci")
        for rank, order in enumerate(target.orders(advice.position.guess_probability), 1):
            row = {
                "rank": rank,
                "sellers": [advice.names[each.player] for each in order.sellers],
                "simultaneous": order.at_once,
                "expected_price": target.list_price + order.information_cost.value,
                **cells("information_cost", order.information_cost, "ci"),
                "p_refused": order.p_refused,
            }
            yield tables.APPROACH_ORDERS, labels | row | cells("impact_share", target.impact, "impact")
