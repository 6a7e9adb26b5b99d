"""A position's advice as the rows of its tables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from boardmath.core.intervals import cells, rate
from boardmath.core.table import Table
from boardmath.monopoly.advice.advice import Advice, JudgedTrade
from boardmath.monopoly.advice.deeds import DeedValue
from boardmath.monopoly.advice.games import Verdict
from boardmath.monopoly.advice.play_outs import SHORT_ROUNDS
from boardmath.monopoly.advice.printing import phrases
from boardmath.monopoly.advice.reach import is_exact
from boardmath.monopoly.advice.standing import knockout
from boardmath.monopoly.advice.suggestions import Suggestion
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.advice.tables.columns import POSITION
from boardmath.monopoly.advice.ways import Spread
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.studies.tables import ahead
from boardmath.monopoly.studies.trades.approaches import Target
from boardmath.monopoly.studies.trades.paths import DEPTH, FILTERS, envelope

Rows = Iterator[dict[str, Any]]

_MAKERS: dict[Table, Callable[[Advice], Rows]] = {}


def frame(advice: Advice, table: Table) -> pl.DataFrame:
    shared = {POSITION.name: advice.position.name, "seed": advice.position.seed}
    return table.from_rows([shared | row for row in _MAKERS[table](advice)])


def _rows_of(table: Table) -> Callable[[Callable[[Advice], Rows]], Callable[[Advice], Rows]]:
    return lambda maker: _MAKERS.setdefault(table, maker)


@_rows_of(standing.POSITIONS)
def _position(advice: Advice) -> Rows:
    position, (houses, hotels) = advice.position, advice.economy.stock(advice.state)
    yield {
        "title": position.title or position.name,
        "board": position.board.name,
        "currency": advice.currency,
        "players": len(advice.names),
        "to_move": None if advice.state.to_move is None else advice.names[advice.state.to_move],
        "strategies": phrases.strategies(advice.names, position.strategies()),
        "expected_rounds": advice.expected_rounds,
        "houses_left": houses,
        "hotels_left": hotels,
        "unfinished": advice.as_it_stands.unfinished,
        "games": len(advice.as_it_stands),
        "luck_taken_out": advice.to_the_end.weighs_luck,
        "short_rounds": None if advice.play_outs is advice.to_the_end else SHORT_ROUNDS,
        "disagreement": advice.disagreement,
    } | position.model_dump(
        include={"max_rounds", "guess_probability", "proposer_coupling", "bystander_coupling"}
    )


@_rows_of(standing.POSITION_PLAYERS)
def _players(advice: Advice) -> Rows:
    state, reach = advice.state, advice.appraiser.reach
    for me, plan in enumerate(advice.plans):
        yield {
            "player": advice.names[me],
            "seat": me + 1,
            "strategy": advice.position.strategies()[me].describe(),
            "cash": state.players[me].cash,
            "worth": advice.economy.worth(state, me),
            "ept": advice.economy.ept(state, me),
            "frontier_ept": reach.at_cash(state, me),
            "ceiling_ept": reach.ceiling(state, me),
            "frontier_is_exact": is_exact(reach.of(state, me)),
            **cells("win_rate", advice.win_rates[me], "ci"),
            **_range(advice.win_ranges[me]),
            "leave_jail_gain": advice.jail_gains.get(me),
            "race_state": advice.race_states[me],
            "reserve": plan.reserve,
            "p_short": plan.p_short,
            "build_now": phrases.changes_in_words(advice.economy, state, plan.changes) or None,
            "build_cost": plan.cost,
            "built_ept": plan.ept,
            "games": 0 if advice.quick else len(advice.as_it_stands),
        }


def _range(spread: Spread) -> dict[str, Any]:
    return dict(zip(["range_low", "range_high"], spread.range, strict=True))


@_rows_of(standing.POSITION_BIDS)
def _bids(advice: Advice) -> Rows:
    for at, bids in advice.bids.items():
        deed = {
            "position": at,
            "property": advice.economy.deeds[at].name,
            "price": advice.economy.deeds[at].price,
        }
        yield from (deed | {"player": advice.names[me], "bid": bid} for me, bid in bids.items())


def _frontier_points(advice: Advice, state: GameState) -> Rows:
    for me in advice.everyone:
        found = advice.appraiser.reach.of(state, me)
        labels = {"player": advice.names[me], "cash": state.players[me].cash, "positions": [*found.positions]}
        for cost, ept, layout in zip(found.cost.tolist(), found.ept, found.layouts.tolist(), strict=True):
            yield labels | {"cost": cost, "ept": ept, "layout": layout}


@_rows_of(standing.POSITION_FRONTIERS)
def _points_now(advice: Advice) -> Rows:
    return _frontier_points(advice, advice.state)


@_rows_of(standing.TRAJECTORIES)
def _trajectories(advice: Advice) -> Rows:
    path, games = advice.trajectory, len(advice.bankrupt_in)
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


@_rows_of(standing.KNOCKOUTS)
def _knockouts(advice: Advice) -> Rows:
    percentiles = ["rounds_p10", "rounds_median", "median_low", "median_high", "rounds_p90"]
    for me in advice.everyone:
        now, built = advice.economy.ept(advice.state, me), advice.plans[me].ept
        for rival in (each for each in advice.everyone if each != me):
            cash, played = advice.state.players[rival].cash, knockout(advice.bankrupt_in, me, rival)
            yield {
                "player": advice.names[me],
                "opponent": advice.names[rival],
                "estimated_turns": cash / now if now > 1e-9 else None,
                "estimated_turns_built": cash / built if built > 1e-9 else None,
                **cells("p_knockout", played.chance, "ci"),
                **dict(zip(percentiles, played.rounds, strict=False)),
                "games": len(advice.bankrupt_in),
            }


def _deed_labels(advice: Advice, deed: DeedValue) -> dict[str, Any]:
    name = advice.economy.deeds[deed.at].name
    return {"position": deed.at, "property": name, "owner": advice.names[deed.owner]}


@_rows_of(standing.POSITION_DEEDS)
def _deeds(advice: Advice) -> Rows:
    economy, state = advice.economy, advice.state
    for deed in advice.deeds:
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


@_rows_of(standing.DENIAL_VALUES)
def _denial_values(advice: Advice) -> Rows:
    for deed in advice.deeds:
        for rival, ept in deed.denial.items():
            yield _deed_labels(advice, deed) | {"opponent": advice.names[rival], "denial_ept": ept}


def _win_changes(advice: Advice, verdict: Verdict, traders: Sequence[int]) -> Rows:
    for me, win_rate in enumerate(advice.win_rates_after(verdict)):
        yield {
            "player": advice.names[me],
            "is_party": me in traders,
            "win_rate": win_rate,
            **cells("win_change", verdict.changes[me], "ci"),
            "games": verdict.games,
            "unfinished": verdict.unfinished,
        }


def _with_ranges(advice: Advice, trade: JudgedTrade | Suggestion) -> Rows:
    rows = _win_changes(advice, trade.verdict, trade.traders)
    for row, spread in zip(rows, advice.ranges(trade.deal, trade.verdict), strict=True):
        yield row | _range(spread) | {"verdict": spread.ruling if row["is_party"] else None}


@_rows_of(trades.TRADES)
def _trades(advice: Advice) -> Rows:
    for each in advice.trades:
        yield {
            "trade": each.trade.name,
            "terms": phrases.deal_in_words(advice.position, advice.state, each.deal)
            or "nothing changes hands",
            "all_gain": all(each.verdict.changes[me].low > 0 for me in each.traders),
            "games": each.verdict.games,
            "unfinished": each.verdict.unfinished,
        }


@_rows_of(trades.TRADE_EFFECTS)
def _effects(advice: Advice) -> Rows:
    couplings = advice.position.proposer_coupling, advice.position.bystander_coupling
    for each in advice.trades:
        for me, row in enumerate(_with_ranges(advice, each)):
            if me in each.traders:
                stakes = each.stakes(me)
                balance = stakes.n_body_balance(*couplings)
                row |= {"n_body_balance": balance, "n_body_accepts": balance >= 0}
                row["two_player_accepts"] = stakes.two_player_accepts()
            yield row | {"trade": each.trade.name, "npv_gain": each.npv_gains[me]}


@_rows_of(trades.TRADE_FRONTIERS)
def _points_after(advice: Advice) -> Rows:
    for each in advice.trades:
        yield from (row | {"trade": each.trade.name} for row in _frontier_points(advice, each.after))


@_rows_of(trades.TRADE_PRICES)
def _prices(advice: Advice) -> Rows:
    for each in advice.prices:
        sale, found = each.sale, each.pricing
        yield {
            "trade": each.trade,
            "seller": advice.names[sale.seller],
            "buyer": advice.names[sale.buyer],
            "stated_price": each.stated,
            "lowest_price": sale.lowest,
            "highest_price": sale.highest,
            "npv_fair": each.npv_fair,
            **cells("seller_break_even", found.seller_break_even, "seller_break_even"),
            **cells("buyer_break_even", found.buyer_break_even, "buyer_break_even"),
            **cells("nash", found.nash, "nash"),
            "tax": each.tax,
            "games": found.curve[sale.lowest].games,
        }


@_rows_of(trades.TRADE_PRICE_CURVES)
def _price_curves(advice: Advice) -> Rows:
    traders = {each.trade.name: each.traders for each in advice.trades}
    for each in advice.prices:
        for price, verdict in each.pricing.curve.items():
            labels = {"trade": each.trade, "seller": advice.names[each.sale.seller], "price": price}
            yield from (labels | row for row in _win_changes(advice, verdict, traders[each.trade]))


@_rows_of(trades.TRADE_SEARCHES)
def _search(advice: Advice) -> Rows:
    yield vars(advice.search) | {"suggestions": None, "suggested": len(advice.search.suggestions)}


@_rows_of(trades.SUGGESTED_TRADES)
def _suggestions(advice: Advice) -> Rows:
    for rank, each in enumerate(advice.search.suggestions, 1):
        terms = phrases.deal_in_words(advice.position, advice.state, each.deal)
        for row in _with_ranges(advice, each):
            yield row | {"rank": rank, "kind": each.kind, "terms": terms}


@_rows_of(ahead.TRADE_PATHS)
def _paths(advice: Advice) -> Rows:
    economy, reach = advice.economy, advice.appraiser.reach
    for me, paths in advice.paths.items():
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


@_rows_of(ahead.DEPTH_FRONTIERS)
def _depth_frontiers(advice: Advice) -> Rows:
    for me, paths in advice.paths.items():
        for name in FILTERS:
            for depth in range(1, DEPTH + 1):
                allowed = [path for path in paths if len(path.steps()) <= depth and path.passes(name, me)]
                points = (each.tolist() for each in envelope(advice.appraiser, advice.state, me, allowed))
                labels = {"player": advice.names[me], "paths_allowed": name, "depth": depth}
                for cost, ept, source in zip(*points, strict=True):
                    number = paths.index(allowed[source]) + 1 if source >= 0 else None
                    dead_end = source >= 0 and allowed[source].dead_end
                    yield labels | {"cost": cost, "ept": ept, "path": number, "dead_end": dead_end}


def _target_labels(advice: Advice, target: Target) -> dict[str, Any]:
    name = advice.economy.sets[target.set_index].name
    return {"buyer": advice.names[target.buyer], "color_group": name, "games": target.games}


@_rows_of(ahead.APPROACH_SELLERS)
def _sellers(advice: Advice) -> Rows:
    for target in advice.targets:
        for seller in target.sellers:
            yield {
                **_target_labels(advice, target),
                "seller": advice.names[seller.player],
                "properties": [advice.economy.deeds[at].name for at in seller.deeds],
                "list_price": seller.list_price,
                **cells("knowing_price", seller.knowing_price, "ci"),
                "has_nash_price": seller.has_nash_price,
            }


@_rows_of(ahead.APPROACH_ORDERS)
def _orders(advice: Advice) -> Rows:
    for target in advice.targets:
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
